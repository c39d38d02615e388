/* aim and solutions, of projectiles and of turrets. */
#include "../objects/launcher.h"
#include "../support/classes.h"
#include "../support/errors.h"
#include "areas.h"

typedef struct request {
    lsl_call call;
    lsl_launcher from;
    lsl_target target;
    lsl_options options;
} request;

/* The arguments after the launcher's. */
LSI_INLINE void read_request(request *r, int takes) {
    lsl_read_target(&r->call, 3, "target", &r->target);
    lsl_read_options(&r->call, 4, r->from.projectile, takes | r->from.takes, &r->options);
    lsl_take_hitbox(&r->call, 3, "target", &r->options);
    lsl_tell_casts(&r->options, r->from.index, 3);
}

/* Everything was checked as it was read, but for what the shooter's own speed adds at launch. */
static void check_status(request *r, ls_status status) {
    if (status != LS_INVALID) {
        return;
    }
    if (lsi_can_be_unstable(r->from.projectile)) {
        lsl_fail(&r->call, "quadratic_drag is unstable at this step and the shooter's velocity: "
                           "step * quadratic_drag * airspeed must be under 0.5");
    }
    lsl_refuse(&r->call, status);
}

LSI_INLINE int give_shot(request *r) {
    read_request(r, LSL_TAKES_INTO | LSL_TAKES_BEST_EFFORT);
    const lsl_launcher *from = &r->from;
    const ls_aim_options *options = &r->options.core;
    if (r->options.into) {
        lsl_check_into(&r->call, r->options.into, "into");
    }
    if (r->call.callbacks) {
        lsl_rebind(&r->call);
    }
    ls_shot shot;
    ls_status status =
        from->turret
            ? ls_turret_aim(from->turret, from->projectile, &r->target.core, options, &shot)
            : lsi_aim_checked(from->projectile, &from->shooter, &r->target.core, options, &shot);
    check_status(r, status);
    return lsl_push_outcome(&r->call, status, &shot, options->best_effort, from->extras,
                            r->options.into);
}

static int give_solutions(request *r) {
    read_request(r, 0);
    const lsl_launcher *from = &r->from;
    lua_State *L = r->call.L;
    const ls_aim_options *options = &r->options.core;
    ls_shots found;
    lsl_rebind(&r->call);
    ls_status status =
        from->turret
            ? ls_turret_solutions(from->turret, from->projectile, &r->target.core, options, &found)
            : ls_solutions(from->projectile, &from->shooter, &r->target.core, options, &found);
    check_status(r, status);
    int count = status == LS_OK ? found.count : 0;
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lsl_push_shot(L, &found.shots[i], r->call.dimension, from->extras, 0);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int projectile_aim(lua_State *L) {
    request r;
    r.call = lsl_begin(L, "projectile:aim", 4);
    lsl_read_body_launcher(&r.call, &r.from);
    return give_shot(&r);
}

static int projectile_solutions(lua_State *L) {
    request r;
    r.call = lsl_begin(L, "projectile:solutions", 4);
    lsl_read_body_launcher(&r.call, &r.from);
    return give_solutions(&r);
}

static int turret_aim(lua_State *L) {
    request r;
    r.call = lsl_begin(L, "turret:aim", 4);
    lsl_read_turret_launcher(&r.call, &r.from);
    return give_shot(&r);
}

static int turret_solutions(lua_State *L) {
    request r;
    r.call = lsl_begin(L, "turret:solutions", 4);
    lsl_read_turret_launcher(&r.call, &r.from);
    return give_solutions(&r);
}

void lsl_open_aim(lua_State *L) {
    static const luaL_Reg of_projectiles[] = {
        {"aim", projectile_aim}, {"solutions", projectile_solutions}, {NULL, NULL}};
    static const luaL_Reg of_turrets[] = {
        {"aim", turret_aim}, {"solutions", turret_solutions}, {NULL, NULL}};
    lsl_add_methods(L, LSL_PROJECTILE, of_projectiles);
    lsl_add_methods(L, LSL_TURRET, of_turrets);
}
