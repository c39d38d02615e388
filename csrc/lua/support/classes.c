#include "classes.h"

#include "errors.h"
#include "types.h"

static int refuse_assignment(lua_State *L) {
    lsl_type type = lsl_type_of(L, 1);
    lsl_call call = lsl_begin(L, type < LSL_TYPE_COUNT ? lsl_type_name(type) : "leadshot", 2);
    lsl_fail(&call, "cannot assign to %s: the fields are read-only%s", lsl_describe(&call, 2),
             type == LSL_PROJECTILE || type == LSL_MOTION || type == LSL_TURRET
                 ? "; :with{...} gives a changed copy"
                 : "");
}

static int name_and_address(lua_State *L) {
    lsl_type type = lsl_type_of(L, 1);
    lua_pushfstring(L, "%s: %p", type < LSL_TYPE_COUNT ? lsl_type_name(type) : "leadshot",
                    lua_topointer(L, 1));
    return 1;
}

void lsl_push_class_part(lua_State *L, lsl_type type, const char *part) {
    lua_getfield(L, LSL_CLASSES, lsl_type_name(type));
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        lua_createtable(L, 0, 3);
        lua_pushvalue(L, LSL_METATABLE(type));
        lua_setfield(L, -2, "metatable");
        lua_newtable(L);
        lua_setfield(L, -2, "methods");
        lua_newtable(L);
        lua_setfield(L, -2, "metamethods");
        lua_pushvalue(L, -1);
        lua_setfield(L, LSL_CLASSES, lsl_type_name(type));
    }
    lua_getfield(L, -1, part);
    lua_remove(L, -2);
}

void lsl_add_methods(lua_State *L, lsl_type type, const luaL_Reg *methods) {
    lsl_push_class_part(L, type, "methods");
    lsl_set_functions(L, methods);
    lua_pop(L, 1);
}

void lsl_install_metamethods(lua_State *L, lsl_type type) {
    lsl_copy_fields(L, lua_gettop(L), LSL_METATABLE(type));
}

void lsl_define(lua_State *L, lsl_type type, const luaL_Reg *methods, const luaL_Reg *metamethods) {
    static const luaL_Reg defaults[] = {
        {"__newindex", refuse_assignment}, {"__tostring", name_and_address}, {NULL, NULL}};
    lsl_push_class_part(L, type, "methods");
    int methods_index = lua_gettop(L);
    lsl_set_functions(L, methods);

    lsl_push_class_part(L, type, "metamethods");
    lua_pushvalue(L, methods_index);
    lua_setfield(L, -2, "__index");
    lua_pushfstring(L, "leadshot.%s", lsl_type_name(type));
    lua_setfield(L, -2, "__name");
    /* Games copy tables together with their metatables, which a lock would turn into an error. */
    if (!lsl_may_be_table(L, type)) {
        lua_getfield(L, -1, "__name");
        lua_setfield(L, -2, "__metatable");
    }
    lsl_set_functions(L, defaults);
    lsl_set_functions_with(L, metamethods, methods_index);
    lsl_install_metamethods(L, type);
    lua_pop(L, 2);
}

bool lsl_push_method(lua_State *L) {
    lua_pushvalue(L, 2);
    return lsl_rawget(L, LSL_OWN_UPVALUE) != LUA_TNIL;
}

void lsl_push_private(lua_State *L, const char *name) {
    lua_getfield(L, -1, "private");
    lua_getfield(L, -1, name);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, name);
    }
    lua_remove(L, -2);
}

void lsl_add_private(lua_State *L, const char *name, const luaL_Reg *functions) {
    lsl_push_private(L, name);
    lsl_set_functions(L, functions);
    lua_pop(L, 1);
}
