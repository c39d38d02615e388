/* splash, of projectiles and of turrets. */
#include "../objects/batch_side.h"
#include "../objects/launcher.h"
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/classes.h"
#include "areas.h"

typedef struct splash_call {
    lsl_call call;
    lsl_launcher from;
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
static int give_burst(splash_call *s) {
    const lsl_launcher *from = &s->from;
    lsl_call *call = &s->call;
    lua_State *L = call->L;
    s->side = lsl_read_targets(call, 3);
    lsl_read_options(call, 4, from->projectile, from->takes | LSL_TAKES_INTO | LSL_TAKES_BLAST,
                     &s->options);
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
    lsl_tell_casts(&s->options, from->index, lua_gettop(L));

    size_t count = (size_t)s->side.pack->count;
    double *weights = lsl_borrow(L, LSL_SCRATCH_HOLDER, LSL_SCRATCH_RESULTS,
                                 count * (sizeof(double) + sizeof(size_t)));
    int memory = lua_gettop(L);
    size_t *caught = (size_t *)(void *)(weights + count);
    blast.weights = read_weights(s, weights);
    ls_targets targets = lsl_all_targets(call, &s->side);
    lsl_rebind(call);
    ls_burst burst;
    const ls_aim_options *options = &s->options.core;
    ls_status status = from->turret ? ls_turret_splash(from->turret, from->projectile, targets,
                                                       blast, options, &burst, caught)
                                    : ls_splash(from->projectile, &from->shooter, targets, blast,
                                                options, &burst, caught);
    lsl_release(L, &s->side);
    int results = lsl_push_outcome(call, status, &burst.shot, false, from->extras, s->options.into);
    if (status == LS_OK) {
        lua_pushnumber(L, burst.total);
        push_indices(L, caught, burst.count);
        results += 2;
    }
    lsl_return_scratch(L, LSL_SCRATCH_RESULTS, memory);
    return results;
}

static int projectile_splash(lua_State *L) {
    splash_call s;
    s.call = lsl_begin(L, "projectile:splash", 4);
    lsl_read_body_launcher(&s.call, &s.from);
    return give_burst(&s);
}

static int turret_splash(lua_State *L) {
    splash_call s;
    s.call = lsl_begin(L, "turret:splash", 4);
    lsl_read_turret_launcher(&s.call, &s.from);
    return give_burst(&s);
}

void lsl_open_splash(lua_State *L) {
    static const luaL_Reg of_projectiles[] = {{"splash", projectile_splash}, {NULL, NULL}};
    static const luaL_Reg of_turrets[] = {{"splash", turret_splash}, {NULL, NULL}};
    lsl_add_methods(L, LSL_PROJECTILE, of_projectiles);
    lsl_add_methods(L, LSL_TURRET, of_turrets);
}
