/* ls.pool, and its methods but for `update`. */
#include "../objects/bounce_argument.h"
#include "../objects/hitbox_argument.h"
#include "../objects/pool_object.h"
#include "../objects/projectile_object.h"
#include "../objects/shot_table.h"
#include "../read/read_keys.h"
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/classes.h"
#include "../support/types.h"
#include "areas.h"

enum {
    POOL_PROJECTILE,
    POOL_SURFACE,
    POOL_BOUNCE,
    POOL_HITBOX,
    POOL_PIERCE,
    POOL_HOMING,
    POOL_HOOKS
};

static const char *const pool_keys[] = {"projectile", "surface", "bounce", "hitbox",
                                        "pierce",     "homing",  "hooks",  NULL};

/* Puts an empty pool at 1, in place of the definition, whose values are on the stack. */
static lsl_pool *start_pool(lua_State *L) {
    lsl_pool *pool = lsl_new_object(L, LSL_POOL, sizeof *pool);
    *pool = (lsl_pool){.core.lanes = LSI_WIDEST, .bounce = ls_bounce_defaults()};
    lua_replace(L, 1);
    lua_createtable(L, LSL_POOL_ITEMS, 0);
    lsl_set_anchor(L, 1);
    lsl_push_weak_table(L, "k");
    lsl_set_pool_item(L, LSL_POOL_KEYS);
    lsl_push_weak_table(L, "v");
    lsl_set_pool_item(L, LSL_POOL_FORCES);
    for (int item = LSL_POOL_EVENT_LIST; item <= LSL_POOL_ITEMS; item++) {
        lua_newtable(L);
        lsl_set_pool_item(L, item);
    }
    return pool;
}

static void read_pool_hitbox(lsl_call *call, lsl_pool *pool, int index) {
    lua_State *L = call->L;
    pool->has_hitbox = true;
    if (lua_type(L, index) == LUA_TSTRING) {
        lua_pushvalue(L, index);
        lsl_set_pool_item(L, LSL_POOL_HITBOX);
        return;
    }
    const ls_surface *hitbox = lsl_read_hitbox(call, index, "hitbox", &pool->hitbox);
    if (hitbox != &pool->hitbox) {
        pool->hitbox = *hitbox;
        lsl_set_pool_item(L, LSL_POOL_HITBOX);
    }
}

static void read_pool_hooks(lsl_call *call, int index) {
    lua_State *L = call->L;
    if (lsl_rawgeti(L, LSL_METATABLE(LSL_POOL), LSL_POOL_REPORTER_MAKER) == LUA_TFUNCTION) {
        lua_pushvalue(L, index);
        lua_call(L, 1, 1);
    }
    if (!lua_isfunction(L, -1)) {
        lsl_reject(call, index, "hooks", "from ls.hooks");
    }
    lsl_set_pool_item(L, LSL_POOL_REPORTER);
}

/* Infinity is for a shot that nothing stops. */
static int read_pierce(lsl_call *call, int index) {
    bool is_endless =
        lua_type(call->L, index) == LUA_TNUMBER && lua_tonumber(call->L, index) == LSI_INFINITY;
    return is_endless ? INT32_MAX : lsl_integer(call, index, "pierce", 0, INT32_MAX);
}

static ls_pool_def read_pool_def(lsl_call *call, const lsl_keys *keys, lsl_pool *pool) {
    lua_State *L = call->L;
    const int *at = keys->at;
    ls_pool_def def = ls_pool_defaults();
    int projectile = lsl_required(call, keys, POOL_PROJECTILE);
    def.projectile = lsl_push_flown(call, pool, projectile, "projectile");
    lsl_set_pool_item(L, LSL_POOL_FLOWN);
    lua_pushvalue(L, projectile);
    lsl_set_pool_item(L, LSL_POOL_PROJECTILE);
    if (at[POOL_SURFACE]) {
        const lsl_surface *kept = lsl_keep_surface(call, at[POOL_SURFACE], "surface");
        lsl_set_pool_item(L, LSL_POOL_SURFACE);
        lsl_check_surface(call, "surface", &kept->core, gravity_of(def.projectile));
        def.surface = &kept->core;
        pool->casts = kept->casts;
    }
    if (at[POOL_BOUNCE]) {
        lsl_read_bounce(call, at[POOL_BOUNCE], &pool->bounce, NULL);
        def.bounce = &pool->bounce;
    }
    if (at[POOL_HOMING]) {
        def.homing = lsl_test_object(L, at[POOL_HOMING], LSL_HOMING);
        if (!def.homing) {
            lsl_reject(call, at[POOL_HOMING], "homing", "from ls.homing");
        }
        lua_pushvalue(L, at[POOL_HOMING]);
        lsl_set_pool_item(L, LSL_POOL_HOMING);
    }
    def.pierce = at[POOL_PIERCE] ? read_pierce(call, at[POOL_PIERCE]) : 0;
    return def;
}

static int new_pool(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.pool", 1);
    lsl_keys keys = LSL_KEYS_OF(pool_keys);
    lsl_read_keys(&call, 1, "the definition", &keys);
    luaL_checkstack(L, 2 * LUA_MINSTACK, call.function);
    lsl_pool *pool = start_pool(L);
    pool->core.def = read_pool_def(&call, &keys, pool);
    if (keys.at[POOL_HITBOX]) {
        read_pool_hitbox(&call, pool, keys.at[POOL_HITBOX]);
    }
    if (keys.at[POOL_HOOKS]) {
        read_pool_hooks(&call, keys.at[POOL_HOOKS]);
    }
    const char *fault = ls_pool_check(&pool->core.def);
    if (fault) {
        lsl_fail(&call, "%s", fault);
    }
    lsl_set_pool_dimension(pool, call.dimension);
    lsl_reserve_shots(&call, pool, 1);
    lua_rawgeti(L, LSL_METATABLE(LSL_POOL), LSL_POOL_ANCHORS);
    lua_pushvalue(L, 1);
    lsl_push_anchor(L, 1);
    lua_rawset(L, -3);
    lua_settop(L, 1);
    return 1;
}

/* The arguments of pool:add, and the shot's fields after them. */
enum {
    ADD_SHOT = 2,
    ADD_DATA,
    ADD_OWNER,
    ADD_ORIGIN,
    ADD_VELOCITY,
    ADD_DELAY,
    ADD_PROJECTILE
};

/* Pops a value, and gives its key in the pool at 1. */
static unsigned make_key(lua_State *L, lsl_pool *pool) {
    int keys = lsl_push_pool_item(L, LSL_POOL_KEYS);
    lua_pushvalue(L, keys - 1);
    unsigned key = lsl_pool_key(L, pool, keys, true);
    lua_pop(L, 2);
    return key;
}

/* Leaves what the pool has to keep for the shot's own projectile, if any, at ADD_PROJECTILE. */
static ls_pool_shot read_pool_shot(lsl_call *call, lsl_pool *pool) {
    lua_State *L = call->L;
    lsl_record record;
    if (!lsl_open_record(L, ADD_SHOT, &record) || record.kind == LSL_FOREIGN) {
        lsl_reject(call, ADD_SHOT, "shot", "a table with an origin and a velocity");
    }
    ls_pool_shot shot = {.projectile = NULL};
    lsl_field(call, record, LSL_SHOT_KEY_origin);
    lsl_field(call, record, LSL_SHOT_KEY_velocity);
    shot.origin = lsl_hot_vector(call, ADD_ORIGIN, "shot", "origin");
    shot.velocity = lsl_hot_vector(call, ADD_VELOCITY, "shot", "velocity");
    if (lsl_field(call, record, LSL_SHOT_KEY_delay) != LUA_TNIL) {
        shot.delay = lsl_number(call, ADD_DELAY, "shot.delay", LSI_NOT_NEGATIVE);
    }
    if (lsl_field(call, record, LSL_KEY_PROJECTILE) != LUA_TNIL) {
        shot.projectile = lsl_push_flown(call, pool, ADD_PROJECTILE, "shot.projectile");
        lua_replace(L, ADD_PROJECTILE);
    }
    if (!has_closed_form(shot.projectile ? shot.projectile : pool->core.def.projectile) &&
        lsl_field(call, record, LSL_SHOT_KEY_direction) != LUA_TNIL) {
        shot.direction = lsl_hot_vector(call, lua_gettop(L), "shot", "direction");
    }
    if (pool->core.def.homing) {
        lsl_field(call, record, LSL_KEY_TARGET);
        shot.target = make_key(L, pool);
    }
    if (!lua_isnil(L, ADD_OWNER)) {
        lua_pushvalue(L, ADD_OWNER);
        shot.owner = make_key(L, pool);
    }
    return shot;
}

static int pool_add(lua_State *L) {
    lsl_call call = lsl_begin(L, "pool:add", ADD_OWNER);
    lsl_pool *pool = lsl_read_pool(&call);
    lsl_check_pool_is_still(&call, pool);
    ls_pool_shot shot = read_pool_shot(&call, pool);
    if (pool_is_crowded(&pool->core)) {
        lsl_reserve_shots(&call, pool, pool->core.count + 1);
    }
    /* Reading may have run code that added the first shot. */
    lsl_agree(&call, pool->dimension, "the pool");
    pool->core.def.planar = call.dimension == 2;
    ls_pool_ticket ticket;
    ls_status status = ls_pool_add(&pool->core, &shot, &ticket);
    if (status == LS_INVALID) {
        lsl_fail(&call, "shot: %s", ls_pool_shot_check(&pool->core, &shot));
    }
    if (status != LS_OK) {
        lsl_fail(&call, "the pool is full: it holds at most %d shots", LS_MAX_POOL_COUNT);
    }
    pool->dimension = call.dimension;
    bool has_own = shot.projectile && shot.projectile != pool->core.def.projectile;
    if (has_own || !lua_isnil(L, ADD_DATA)) {
        pool->holds_values = true;
        pool->has_forces |= has_own && calls_back(shot.projectile);
        int held = lsl_push_pool_item(L, LSL_POOL_HELD);
        lua_pushvalue(L, ADD_DATA);
        lua_rawseti(L, held, data_item(ticket.slot));
        has_own ? lua_pushvalue(L, ADD_PROJECTILE) : lua_pushnil(L);
        lua_rawseti(L, held, flown_item(ticket.slot));
    }
    lsl_push_whole(L, ticket.id);
    return 1;
}

static int pool_get(lua_State *L) {
    lsl_call call = lsl_begin(L, "pool:get", 2);
    const lsl_pool *pool = lsl_read_pool(&call);
    ls_state state;
    if (!ls_pool_get(&pool->core, lsl_number(&call, 2, "id", LSI_FINITE), &state)) {
        lua_pushnil(L);
        return 1;
    }
    lsl_push_vector(L, state.position, call.dimension);
    lsl_push_vector(L, state.velocity, call.dimension);
    return 2;
}

static int pool_remove(lua_State *L) {
    lsl_call call = lsl_begin(L, "pool:remove", 2);
    lsl_pool *pool = lsl_read_pool(&call);
    lsl_check_pool_is_still(&call, pool);
    int slot = ls_pool_remove(&pool->core, lsl_number(&call, 2, "id", LSI_FINITE));
    if (slot >= 0) {
        lsl_release_slot(L, lsl_push_pool_item(L, LSL_POOL_HELD), slot);
    }
    lua_pushboolean(L, slot >= 0);
    return 1;
}

static int pool_count(lua_State *L) {
    lsl_call call = lsl_begin(L, "pool:count", 1);
    lua_pushinteger(L, ls_pool_count(&lsl_read_pool(&call)->core));
    return 1;
}

static int pool_clear(lua_State *L) {
    lsl_call call = lsl_begin(L, "pool:clear", 1);
    lsl_pool *pool = lsl_read_pool(&call);
    lsl_check_pool_is_still(&call, pool);
    int held = lsl_push_pool_item(L, LSL_POOL_HELD);
    for (int slot = 0; slot < pool->core.slots; slot++) {
        lsl_release_slot(L, held, slot);
    }
    ls_pool_clear(&pool->core);
    return 0;
}

static int give_states(lua_State *L, const char *function, bool with_velocities) {
    enum {
        AT_ONCE = 64
    };
    lsl_call call = lsl_begin(L, function, 2);
    const lsl_pool *pool = lsl_read_pool(&call);
    if (lua_isnil(L, 2)) {
        lua_createtable(L, pool->core.count * call.dimension, 0);
        lua_replace(L, 2);
    }
    lsl_check_into(&call, 2, "into");
    ls_state states[AT_ONCE];
    int cursor = 0, item = 0, count;
    while ((count = ls_pool_states(&pool->core, &cursor, states, AT_ONCE)) > 0) {
        for (int i = 0; i < count; i++) {
            for (int half = 0; half <= with_velocities; half++) {
                for (int axis = 0; axis < call.dimension; axis++) {
                    lua_pushnumber(L,
                                   component(half ? states[i].velocity : states[i].position, axis));
                    lua_rawseti(L, 2, ++item);
                }
            }
        }
    }
    lsl_trim_list(L, 2, item);
    return 1;
}

static int pool_positions(lua_State *L) {
    return give_states(L, "pool:positions", false);
}

static int pool_states(lua_State *L) {
    return give_states(L, "pool:positions", true);
}

static int pool_key(lua_State *L) {
    lsl_call call = lsl_begin(L, "pool:add", 2);
    lua_pushnumber(L, make_key(L, lsl_read_pool(&call)));
    return 1;
}

/* For the specs, which reach it with debug.getmetatable. */
static int limit_pool_lanes(lua_State *L) {
    lsl_call call = lsl_begin(L, "limit_lanes", 2);
    lsl_read_pool(&call)->core.lanes = lsl_integer(&call, 2, "width", 1, LSI_WIDEST);
    return 0;
}

void lsl_open_pool(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"add", pool_add},     {"get", pool_get},     {"remove", pool_remove},
        {"count", pool_count}, {"clear", pool_clear}, {"positions", pool_positions},
        {NULL, NULL}};
    static const luaL_Reg functions[] = {{"pool", new_pool}, {NULL, NULL}};
    static const luaL_Reg metamethods[] = {{"limit_lanes", limit_pool_lanes}, {NULL, NULL}};
    lsl_define(L, LSL_POOL, methods, metamethods);
    lsl_set_functions(L, functions);
    lsl_push_weak_table(L, "kv");
    lua_rawseti(L, LSL_METATABLE(LSL_POOL), LSL_POOL_ANCHORS);
    lsl_push_binding(L, pool_key, 0);
    lua_rawseti(L, LSL_METATABLE(LSL_POOL), LSL_POOL_KEY_MAKER);
    lsl_push_binding(L, pool_states, 0);
    lua_rawseti(L, LSL_METATABLE(LSL_POOL), LSL_POOL_STATES);
}
