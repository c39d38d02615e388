#include "pool_object.h"

#include "../support/errors.h"
#include "projectile_object.h"

lsl_pool *lsl_read_pool(lsl_call *call) {
    lsl_pool *pool = lsl_object(call, 1, "self", LSL_POOL);
    lsl_agree(call, pool->dimension, "the pool");
    return pool;
}

void lsl_check_pool_is_still(lsl_call *call, const lsl_pool *pool) {
    if (pool->phase == LSL_POOL_FLYING) {
        lsl_fail(call, "a callback cannot change the pool that is calling it");
    }
}

int lsl_push_pool_item(lua_State *L, int item) {
    lsl_push_anchor(L, 1);
    lua_rawgeti(L, -1, item);
    lua_replace(L, -2);
    return lua_gettop(L);
}

void lsl_set_pool_item(lua_State *L, int item) {
    lsl_push_anchor(L, 1);
    lua_insert(L, -2);
    lua_rawseti(L, -2, item);
    lua_pop(L, 1);
}

/* Any number of forces share the update's one callback, so that none has to be bound beforehand. */
static ls_vec3 force_in_pool(void *context, ls_vec3 position, ls_vec3 velocity, double time) {
    const lsl_forced *forced = context;
    lsl_callback *host = forced->pool->force_host;
    lua_State *L = host->call->L;
    luaL_checkstack(L, LUA_MINSTACK, host->call->function);
    lua_rawgeti(L, forced->pool->forces, forced->number);
    int copy = lua_gettop(L);
    lsl_push_anchor(L, copy);
    lsl_push_anchor(L, copy + 1);
    lua_replace(L, host->function);
    lua_settop(L, copy - 1);
    return forced->force(host, position, velocity, time);
}

const ls_projectile *lsl_push_flown(lsl_call *call, lsl_pool *pool, int index, const char *name) {
    lua_State *L = call->L;
    const lsl_projectile *projectile = lsl_object(call, index, name, LSL_PROJECTILE);
    lsl_agree(call, projectile->dimension, name);
    if (!calls_back(&projectile->core)) {
        lua_pushvalue(L, index);
        return &projectile->core;
    }
    int forces = lsl_push_pool_item(L, LSL_POOL_FORCES);
    lua_pushvalue(L, index);
    if (lsl_rawget(L, forces) == LUA_TNIL) {
        lua_pop(L, 1);
        lsl_forced *made = lsl_new_userdata(L, sizeof *made, 1);
        pool->last_force = pool->last_force % INT32_MAX + 1;
        *made = (lsl_forced){projectile->core, NULL, pool, pool->last_force};
        made->force = *callback_function(&made->core);
        *callback_function(&made->core) = force_in_pool;
        *callback_context(&made->core) = made;
        lua_pushvalue(L, index);
        lsl_set_anchor(L, forces + 1);
        lua_pushvalue(L, -1);
        lua_rawseti(L, forces, made->number);
        lua_pushvalue(L, index);
        lua_pushvalue(L, -2);
        lua_rawset(L, forces);
    }
    lua_replace(L, forces);
    return lua_touserdata(L, forces);
}

/* Puts its object in place of a view on top of the stack, as base/identity.lua does. */
static void replace_view(lua_State *L) {
    if (!lua_istable(L, -1) || !lua_getmetatable(L, -1)) {
        return;
    }
    lua_pushliteral(L, "leadshot_view");
    bool is_view = lsl_rawget(L, -2) != LUA_TNIL;
    lua_pop(L, 2);
    if (is_view) {
        lua_pushliteral(L, "object");
        lua_rawget(L, -2);
        lua_replace(L, -2);
    }
}

unsigned lsl_pool_key(lua_State *L, lsl_pool *pool, int keys, bool makes) {
    replace_view(L);
    int type = lua_type(L, -1);
    if (type == LUA_TNIL || type == LUA_TBOOLEAN || type == LUA_TNUMBER || type == LUA_TSTRING) {
        lua_pop(L, 1);
        return 0;
    }
    lua_pushvalue(L, -1);
    lua_rawget(L, keys);
    unsigned key = (unsigned)lua_tonumber(L, -1);
    if (key != 0 || !makes) {
        lua_pop(L, 2);
        return key;
    }
    key = pool->last_key = pool->last_key % UINT32_MAX + 1;
    lua_pop(L, 1);
    lua_pushnumber(L, key);
    lua_rawset(L, keys);
    return key;
}

/* Four sizes to each power of ten, so that memory stays in proportion to the count. */
int lsl_pool_capacity(int count) {
    static const int sizes[] = {16, 32, 56, 96};
    for (int scale = 1;; scale *= 10) {
        for (int i = 0; i < LSL_COUNT(sizes); i++) {
            int capacity = sizes[i] * scale;
            if (capacity >= LS_MAX_POOL_COUNT) {
                return LS_MAX_POOL_COUNT;
            }
            if (count <= comfortable_count(capacity)) {
                return capacity;
            }
        }
    }
}

void *lsl_push_pool_memory(lua_State *L, const ls_pool_def *def, int capacity) {
    void *memory = lsl_new_userdata(L, ls_pool_memory(def, capacity), 0);
    lua_createtable(L, flown_item(capacity - 1), 0);
    return memory;
}

void lsl_reserve_shots(lsl_call *call, lsl_pool *pool, int count) {
    lua_State *L = call->L;
    int capacity = lsl_pool_capacity(count), top = lua_gettop(L);
    if (capacity <= pool->core.capacity) {
        return;
    }
    void *memory = lsl_push_pool_memory(L, &pool->core.def, capacity);
    /* A finalizer may have grown it meanwhile. */
    if (ls_pool_move(&pool->core, memory, capacity) == LS_OK) {
        int held = lsl_push_pool_item(L, LSL_POOL_HELD);
        for (int item = 1; item < data_item(pool->core.slots); item++) {
            lua_rawgeti(L, held, item);
            lua_rawseti(L, held - 1, item);
        }
        lua_pop(L, 1);
        lsl_set_pool_item(L, LSL_POOL_HELD);
        lsl_set_pool_item(L, LSL_POOL_MEMORY);
    }
    lua_settop(L, top);
}

void lsl_release_slot(lua_State *L, int held, int slot) {
    lua_pushnil(L);
    lua_rawseti(L, held, data_item(slot));
    lua_pushnil(L);
    lua_rawseti(L, held, flown_item(slot));
}
