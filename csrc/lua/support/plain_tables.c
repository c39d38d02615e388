#include "plain_tables.h"

void lsl_push_weak_table(lua_State *L, const char *mode) {
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushstring(L, mode);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

void lsl_copy_fields(lua_State *L, int from, int to) {
    for (lua_pushnil(L); lua_next(L, from);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, to);
    }
}

void lsl_trim_list(lua_State *L, int list, int count) {
    for (int item = count + 1; lsl_rawgeti(L, list, item) != LUA_TNIL; item++) {
        lua_pop(L, 1);
        lua_pushnil(L);
        lua_rawseti(L, list, item);
    }
    lua_pop(L, 1);
}
