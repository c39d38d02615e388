#include "callback.h"

#include "errors.h"
#include "values.h"

/* LuaJIT does not limit the C stack, and a solve takes far more of it than PUC Lua allows for. */
enum {
    DEEPEST_NESTING = 16
};

/* As lua_pcall, since the depth must be restored after an error too. Once the limit is passed,
 * every level fails: callbacks that caught the error and went on would take exponential time. */
static int run_nested(lsl_call *call, int arguments, int results) {
    lsl_state *state = lua_touserdata(call->L, LSL_STATE);
    state->overflowed = state->depth >= DEEPEST_NESTING || (state->overflowed && state->depth > 0);
    int status = 0;
    if (!state->overflowed) {
        state->depth++;
        status = lua_pcall(call->L, arguments, results, 0);
        state->depth--;
    }
    if (state->overflowed) {
        lsl_fail(call, "callbacks are nested more than %d deep", DEEPEST_NESTING);
    }
    lsl_rebind(call);
    return status;
}

/* Replaces the key on top with its value, or with nil if that raises and may. True if it did. */
static bool replace_key(lsl_call *call, int index, bool may_raise) {
    lua_State *L = call->L;
    luaL_checkstack(L, 3, call->function);
    lua_pushvalue(L, LSL_GETTER);
    lua_pushvalue(L, index);
    lua_pushvalue(L, -3);
    int status = run_nested(call, 2, 1);
    if (status == LUA_ERRRUN && may_raise) {
        lua_pop(L, 1);
        lua_pushnil(L);
    } else if (status != 0) {
        lua_error(L);
    }
    lua_replace(L, -2);
    return status != 0;
}

int lsl_index_guarded(lsl_call *call, int index, bool may_raise) {
    replace_key(call, index, may_raise);
    return lua_type(call->L, -1);
}

bool lsl_index_raises(lsl_call *call, int index) {
    bool raised = replace_key(call, index, true);
    lua_pop(call->L, 1);
    return raised;
}

void lsl_bind(lsl_call *call, lsl_callback *callback, int function, void **context) {
    *callback = (lsl_callback){call, function, context, NULL};
    if (!context) {
        return;
    }
    *context = callback;
    callback->next = call->callbacks;
    call->callbacks = callback;
}

void lsl_rebind(lsl_call *call) {
    for (lsl_callback *callback = call->callbacks; callback; callback = callback->next) {
        *callback->context = callback;
    }
}

lua_State *lsl_prepare(lsl_callback *callback) {
    lua_State *L = callback->call->L;
    luaL_checkstack(L, LUA_MINSTACK, callback->call->function);
    lua_pushvalue(L, callback->function);
    return L;
}

/* Each depth has its own, since a callback may call the library while it holds them. */
static void push_lent(lsl_call *call, int which, ls_vec3 vector) {
    lua_State *L = call->L;
    const lsl_state *state = lua_touserdata(L, LSL_STATE);
    int slot = 4 * state->depth + 2 * (call->dimension == 3) + which;
    lsl_push_anchor(L, LSL_STATE);
    lua_rawgeti(L, -1, slot);
    if (!lsl_store_vector(L, -1, vector, call->dimension)) {
        lua_pop(L, 1);
        lsl_push_vector(L, vector, call->dimension);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, slot);
    }
    lua_remove(L, -2);
}

void lsl_push_vector_pair(lsl_call *call, ls_vec3 first, ls_vec3 second) {
    if (call->lends) {
        push_lent(call, 1, first);
        push_lent(call, 2, second);
    } else {
        lsl_push_vector(call->L, first, call->dimension);
        lsl_push_vector(call->L, second, call->dimension);
    }
}

int lsl_invoke(lsl_callback *callback, int arguments, int results) {
    lua_State *L = callback->call->L;
    if (run_nested(callback->call, arguments, results) != 0) {
        lua_error(L);
    }
    return lua_gettop(L) - results + 1;
}
