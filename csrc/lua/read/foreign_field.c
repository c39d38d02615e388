/* An error costs microseconds and makes garbage, and reading a vector as a body would raise seven.
 * So a class of userdata that turns out to be a bare vector is asked only for its parts from then
 * on. Raising is not enough to show that: an entity may raise for a component that the next one
 * has. The class must also have arithmetic. */
#include "foreign_field.h"

#include "../support/callback.h"

static bool raises_for(lsl_call *call, int index, int key) {
    lua_pushvalue(call->L, LSL_KEY(key));
    return lsl_index_raises(call, index);
}

/* The metatable on top is that of the value at `index`. */
static bool judge_class(lsl_call *call, int index) {
    lua_State *L = call->L;
    lua_pushliteral(L, "__add");
    bool is_bare = lsl_rawget(L, -2) != LUA_TNIL;
    lua_pop(L, 1);
    if (is_bare && raises_for(call, index, LSL_X)) {
        return false; /* a destroyed object, say, which tells nothing of its class */
    }
    for (int key = LSL_VX; is_bare && key < LSL_KEY_INDEX; key++) {
        is_bare = raises_for(call, index, key);
    }
    lua_pushvalue(L, -1);
    lua_pushboolean(L, is_bare);
    lua_rawset(L, LSL_BARE_VECTORS);
    return is_bare;
}

static bool is_bare_vector(lsl_call *call, int index) {
    lua_State *L = call->L;
    luaL_checkstack(L, 3, call->function);
    /* Every type of cdata shows the same metatable. */
    if (lua_type(L, index) == LSL_TCDATA || !lua_getmetatable(L, index)) {
        return false;
    }
    lua_pushvalue(L, -1);
    bool is_known = lsl_rawget(L, LSL_BARE_VECTORS) != LUA_TNIL;
    bool is_bare = lua_toboolean(L, -1);
    lua_pop(L, 1);
    if (!is_known) {
        is_bare = judge_class(call, index);
    }
    lua_pop(L, 1);
    return is_bare;
}

int lsl_foreign_field(lsl_call *call, int index, lsl_key key) {
    if (key > LSL_W && is_bare_vector(call, index)) {
        lua_pushnil(call->L);
        return LUA_TNIL;
    }
    lua_pushvalue(call->L, LSL_KEY(key));
    return lsl_index_guarded(call, index, true);
}
