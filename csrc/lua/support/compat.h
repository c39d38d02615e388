/* Everything that differs between Lua 5.1 to 5.5 and LuaJIT. A 5.1 build also serves LuaJIT. */
#ifndef LSL_COMPAT_H
#define LSL_COMPAT_H

#include <stdbool.h>

#include <lauxlib.h>
#include <lua.h>

#if LUA_VERSION_NUM < 501 || LUA_VERSION_NUM > 505
#error "leadshot needs Lua 5.1 to 5.5, or LuaJIT"
#endif

#define LSL_MAY_BE_LUAJIT (LUA_VERSION_NUM == 501)

/* What lua_type gives for LuaJIT's cdata. */
#define LSL_TCDATA 10

#if LUA_VERSION_NUM == 501
#define lsl_rawlen lua_objlen
#else
#define lsl_rawlen lua_rawlen
#endif

/* These push a value and give its type. */
#if LUA_VERSION_NUM >= 503
#define lsl_gettable lua_gettable
#define lsl_rawget lua_rawget
#define lsl_rawgeti lua_rawgeti
#else
#define lsl_gettable(L, table) (lua_gettable(L, table), lua_type(L, -1))
#define lsl_rawget(L, table) (lua_rawget(L, table), lua_type(L, -1))
#define lsl_rawgeti(L, table, item) (lua_rawgeti(L, table, item), lua_type(L, -1))
#endif

/* A userdata with room for no anchor or one. An anchor is a value that it keeps alive. */
#if LUA_VERSION_NUM >= 504
#define lsl_new_userdata lua_newuserdatauv
#else
#define lsl_new_userdata(L, size, anchors) lua_newuserdata(L, size)
#endif

#if LUA_VERSION_NUM == 501
#define lua_setuservalue lua_setfenv
#define lua_getuservalue lua_getfenv
#endif

/* A whole number that may not fit an int: an integer, where Lua has those. */
#if LUA_VERSION_NUM >= 503
#define lsl_push_whole(L, number) lua_pushinteger(L, (lua_Integer)(number))
#else
#define lsl_push_whole lua_pushnumber
#endif

/* The same place on the stack, counted from the bottom. Not for pseudo-indices. */
static inline int lsl_absindex(lua_State *L, int index) {
    return index > 0 ? index : lua_gettop(L) + 1 + index;
}

static inline bool lsl_compiles(lua_State *L, const char *source) {
    bool compiles = luaL_loadstring(L, source) == 0;
    lua_pop(L, 1);
    return compiles;
}

static inline bool lsl_is_luajit(lua_State *L) {
    return lsl_compiles(L, "return 1LL");
}

/* Pops a value and makes it the anchor of the object at a positive index. */
static inline void lsl_set_anchor(lua_State *L, int object) {
#if LUA_VERSION_NUM < 503
    lua_createtable(L, 1, 0);
    lua_insert(L, -2);
    lua_rawseti(L, -2, 1);
#endif
    lua_setuservalue(L, object);
}

/* Only for an object whose anchor has been set. */
static inline void lsl_push_anchor(lua_State *L, int object) {
    lua_getuservalue(L, object);
#if LUA_VERSION_NUM < 503
    lua_rawgeti(L, -1, 1);
    lua_remove(L, -2);
#endif
}

#endif
