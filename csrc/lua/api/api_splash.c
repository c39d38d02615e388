/* splash, of projectiles and of turrets. */
#include "../objects/body_pack.h"
#include "../objects/options_argument.h"
#include "../objects/projectile_object.h"
#include "../objects/shot_table.h"
#include "../objects/turret_object.h"
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/classes.h"
#include "areas.h"

typedef struct splash_call {
    lsl_call call;
    const ls_projectile *projectile;
    lsl_projectile_room room;
    const ls_turret *turret; /* or NULL, for a shooter */
    ls_body shooter;
    lsl_side side;
    lsl_options options;
} splash_call;

static const double *read_weights(splash_call *s, double *weights) {
    lua_State *L = s->call.L;
    int key = s->options.weight;
    if (!key) {
        return NULL;
    }
    if (lua_type(L, key) != LUA_TSTRING) {
        lsl_reject(&s->call, key, "weight", "the name of a field of the targets");
    }
    for (int i = 0; i < s->side.pack->count; i++) {
        lsl_push_entry(L, &s->side, i + 1);
        int entry = lua_gettop(L), type = lsl_named_field(&s->call, entry, key);
        weights[i] = type == LUA_TNIL ? 1 : lua_tonumber(L, entry + 1);
        if (type != LUA_TNIL && !(type == LUA_TNUMBER && is_sane(weights[i]))) {
            s->call.items[0] = i + 1;
            const char *given = lsl_describe(&s->call, entry + 1);
            lsl_fail(&s->call, "%s must be a finite number, got %s",
                     lsl_spell(&s->call, "targets[%d]", lua_tostring(L, key)), given);
        }
        lua_pop(L, 2);
    }
    return weights;
}

static void push_indices(lua_State *L, const size_t *caught, size_t count) {
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushinteger(L, (lua_Integer)caught[i] + 1);
        lua_rawseti(L, -2, (int)i + 1);
    }
}

/* The targets and the options are arguments 3 and 4. */
static int give_burst(splash_call *s, int shooter, int takes) {
    lsl_call *call = &s->call;
    lua_State *L = call->L;
    s->side = lsl_read_targets(call, 3);
    lsl_read_options(call, 4, s->projectile, takes | LSL_TAKES_INTO | LSL_TAKES_BLAST, &s->options);
    if (s->options.into) {
        lsl_check_into(call, s->options.into, "into");
    }
    if (!s->options.blast) {
        lsl_fail(call, "blast is required: the radius of the burst");
    }
    ls_blast blast = {lsl_number(call, s->options.blast, "blast", LSI_POSITIVE), NULL};
    luaL_checkstack(L, LUA_MINSTACK, call->function);
    /* Casting functions are told the shooter, and no one target. */
    lua_pushnil(L);
    lsl_tell_casts(&s->options, shooter, lua_gettop(L));

    size_t count = (size_t)s->side.pack->count;
    double *weights =
        lsl_borrow_scratch(L, LSL_SCRATCH_PICKS, count * (sizeof(double) + sizeof(size_t)));
    int memory = lua_gettop(L);
    size_t *caught = (size_t *)(void *)(weights + count);
    blast.weights = read_weights(s, weights);
    ls_targets targets = lsl_all_targets(call, &s->side);
    lsl_rebind(call);
    ls_burst burst;
    const ls_aim_options *options = &s->options.core;
    ls_status status =
        s->turret
            ? ls_turret_splash(s->turret, s->projectile, targets, blast, options, &burst, caught)
            : ls_splash(s->projectile, &s->shooter, targets, blast, options, &burst, caught);
    lsl_release(L, &s->side);
    unsigned extras = s->turret ? lsl_turret_extras(call->dimension) : 0;
    int results = lsl_push_outcome(call, status, &burst.shot, false, extras, s->options.into);
    if (status == LS_OK) {
        lua_pushnumber(L, burst.total);
        push_indices(L, caught, burst.count);
        results += 2;
    }
    lsl_return_scratch(L, LSL_SCRATCH_PICKS, memory);
    return results;
}

static int projectile_splash(lua_State *L) {
    splash_call s;
    s.call = lsl_begin(L, "projectile:splash", 4);
    s.turret = NULL;
    s.projectile = lsl_read_projectile(&s.call, 1, "self", &s.room);
    s.shooter = lsl_body(&s.call, 2, "from");
    return give_burst(&s, 2, 0);
}

static int turret_splash(lua_State *L) {
    splash_call s;
    s.call = lsl_begin(L, "turret:splash", 4);
    ls_turret turret = *lsl_read_turret(&s.call, "self");
    s.turret = &turret;
    s.projectile = lsl_read_projectile(&s.call, 2, "projectile", &s.room);
    return give_burst(&s, 1, LSL_TAKES_SLEW);
}

void lsl_open_splash(lua_State *L) {
    static const luaL_Reg of_projectiles[] = {{"splash", projectile_splash}, {NULL, NULL}};
    static const luaL_Reg of_turrets[] = {{"splash", turret_splash}, {NULL, NULL}};
    lsl_add_methods(L, LSL_PROJECTILE, of_projectiles);
    lsl_add_methods(L, LSL_TURRET, of_turrets);
}
