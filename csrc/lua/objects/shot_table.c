#include "shot_table.h"

#include "../support/errors.h"
#include "../support/types.h"
#include "../support/values.h"

void lsl_check_into(lsl_call *call, int index, const char *name) {
    if (!lsl_is_game_table(call->L, index)) {
        lsl_reject(call, index, name, "a table");
    }
}

/* A table that is being filled. What it held is left on the stack, for one pop at the end. */
typedef struct filling {
    lua_State *L;
    int table, dimension;
    bool is_reused;
} filling;

/* Stores under `key` what the expression `push` pushes. */
#define FILL_WITH(key, push) (lua_pushvalue(to.L, LSL_KEY(key)), (push), lua_rawset(to.L, to.table))

LSI_INLINE void fill_vector(filling to, lsl_key key, ls_vec3 vector) {
    if (to.is_reused) {
        lua_pushvalue(to.L, LSL_KEY(key));
        lua_rawget(to.L, to.table);
        if (lsl_store_vector(to.L, -1, vector, to.dimension)) {
            return;
        }
    }
    lua_pushvalue(to.L, LSL_KEY(key));
    lsl_push_vector(to.L, vector, to.dimension);
    lua_rawset(to.L, to.table);
}

/* Looks first, since on 5.1 and LuaJIT storing nil under a new key can grow the table. */
LSI_INLINE void clear_field(filling to, lsl_key key) {
    lua_pushvalue(to.L, LSL_KEY(key));
    if (lsl_rawget(to.L, to.table) != LUA_TNIL) {
        lua_pushvalue(to.L, LSL_KEY(key));
        lua_pushnil(to.L);
        lua_rawset(to.L, to.table);
    }
}

#define HAS_FIELD(when) ((extras & LSL_##when) == LSL_##when)
#define COUNT_FIELD(name, kind, when) count += HAS_FIELD(when);
#define FILL_NUMBER(key, name) FILL_WITH(key, lua_pushnumber(L, shot->name))
#define FILL_COUNT(key, name) FILL_WITH(key, lua_pushinteger(L, shot->name))
#define FILL_FLAG(key, name) FILL_WITH(key, lua_pushboolean(L, true))
#define FILL_VECTOR(key, name) fill_vector(to, key, shot->name)
#define FILL_FIELD(name, kind, when)                                                               \
    if (HAS_FIELD(when)) {                                                                         \
        FILL_##kind(LSL_SHOT_KEY_##name, name);                                                    \
    } else if (into) {                                                                             \
        clear_field(to, LSL_SHOT_KEY_##name);                                                      \
    }

void lsl_push_shot(lua_State *L, const ls_shot *shot, int dimension, unsigned extras, int into) {
    filling to = {L, lua_gettop(L) + 1, dimension, into != 0};
    extras |= shot->has;
    if (into) {
        luaL_checkstack(L, LSL_KEY_COUNT, "a shot");
        lua_pushvalue(L, into);
    } else {
        int count = 0;
        LSI_SHOT_FIELDS(COUNT_FIELD)
        lua_createtable(L, 0, count);
    }
    LSI_SHOT_FIELDS(FILL_FIELD)
    lua_settop(L, to.table);
}

int lsl_push_outcome(lsl_call *call, ls_status status, const ls_shot *shot, bool best_effort,
                     unsigned extras, int into) {
    if (status == LS_OK) {
        lsl_push_shot(call->L, shot, call->dimension, extras, into);
        return 1;
    }
    int count = lsl_refuse(call, status);
    if (!best_effort) {
        return count;
    }
    lsl_push_shot(call->L, shot, call->dimension, extras | LSL_WITH_MISS, into);
    return count + 1;
}
