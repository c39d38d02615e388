#include "scratch.h"

enum {
    MOST_SCRATCH_BYTES = 8 << 20 /* more is left to the collector */
};

void *lsl_borrow(lua_State *L, int holder, int slot, size_t size) {
    if (lsl_rawgeti(L, holder, slot) == LUA_TUSERDATA) {
        if (lsl_rawlen(L, -1) >= size) {
            lua_pushboolean(L, false);
            lua_rawseti(L, holder, slot);
            return lua_touserdata(L, -1);
        }
        size += size / 4; /* what grew once will grow again */
    }
    lua_pop(L, 1);
    void *memory = lsl_new_userdata(L, size, 1);
    lua_newtable(L);
    lsl_set_anchor(L, lua_gettop(L) - 1);
    return memory;
}

void lsl_return_scratch(lua_State *L, lsl_scratch slot, int index) {
    if (lsl_rawlen(L, index) > MOST_SCRATCH_BYTES) {
        return;
    }
    lua_pushvalue(L, index);
    lua_rawseti(L, LSL_SCRATCH_HOLDER, (int)slot);
}
