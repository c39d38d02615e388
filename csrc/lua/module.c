/* The module's entry point. */
#include "api/areas.h"
#include "ffi/ffi_io.h"
#include "support/types.h"

#if defined(_WIN32)
#define EXPORTED __declspec(dllexport)
#elif defined(__GNUC__)
#define EXPORTED __attribute__((visibility("default")))
#else
#define EXPORTED
#endif

EXPORTED int luaopen_leadshot_core(lua_State *L);

/* A binary for another Lua loads whenever that Lua has the same function names, as 5.4 and 5.5 do.
 * Until the version is known, only functions that are the same in every Lua may be called, with no
 * pseudo-index. That leaves asking the parser which syntax it knows. */
static void check_lua_version(lua_State *L) {
    static const char *const newest_syntax[] = {"", "::a::", "return 1 // 1", "local a <const> = 1",
                                                "global a"};
    int minor = 1;
    while (minor < 5 && lsl_compiles(L, newest_syntax[minor])) {
        minor++;
    }
    bool is_luajit = lsl_is_luajit(L);
    if ((is_luajit ? 501 : 500 + minor) != LUA_VERSION_NUM) {
        luaL_error(L, "leadshot: this binary was built for Lua 5.%d, and cannot run on %s%d",
                   LUA_VERSION_NUM - 500, is_luajit ? "LuaJIT " : "Lua 5.", is_luajit ? 2 : minor);
    }
#if LUA_VERSION_NUM > 501
    luaL_checkversion(L);
#endif
}

static int type_of(lua_State *L) {
    lsl_type type = lsl_type_of(L, 1);
    lua_pushstring(L,
                   type == LSL_TYPE_COUNT || type == LSL_MOTION_DATA ? NULL : lsl_type_name(type));
    return 1;
}

/* Runs with the upvalues that it hands on to every binding. */
static int open_areas(lua_State *L) {
    static const luaL_Reg functions[] = {{"type", type_of}, {NULL, NULL}};
#define OPENER(area) lsl_open_##area,
    static void (*const areas[])(lua_State *) = {LSL_AREAS(OPENER) lsl_open_ffi};
    lua_newtable(L);
    lua_pushliteral(L, LS_VERSION);
    lua_setfield(L, 1, "version");
    lsl_set_functions(L, functions);

    /* For leadshot/init.lua, which leaves it out of the public table. */
    lua_newtable(L);
    lua_pushvalue(L, LSL_CLASSES);
    lua_setfield(L, -2, "classes");
    lua_setfield(L, 1, "private");

    for (int i = 0; i < LSL_COUNT(areas); i++) {
        areas[i](L);
        lua_settop(L, 1);
    }
    return 1;
}

int luaopen_leadshot_core(lua_State *L) {
    check_lua_version(L);
    lsl_push_upvalues(L);
    lua_pushcclosure(L, open_areas, LSL_UPVALUE_COUNT);
    lua_call(L, 0, 1);
    return 1;
}
