/* Giving a type its methods and metamethods, and showing the module's insides to its Lua files. */
#ifndef LSL_CLASSES_H
#define LSL_CLASSES_H

#include "upvalues.h"

/* Either list may be NULL. Without an __index among the metamethods, indexing finds the methods;
 * with one, that function gets them from lsl_push_method. Assigning to a field raises, and
 * tostring gives the type's name and address, unless the metamethods say otherwise. */
void lsl_define(lua_State *L, lsl_type type, const luaL_Reg *methods, const luaL_Reg *metamethods);
void lsl_add_methods(lua_State *L, lsl_type type, const luaL_Reg *methods);

/* For an __index function: pushes the method that its key names, or pushes nil and is false. */
bool lsl_push_method(lua_State *L);

/* Pushes a type's "methods" or "metamethods", and copies the latter from the top of the stack into
 * its metatable. They are kept apart so that LuaJIT's versions can fall back on them. */
void lsl_push_class_part(lua_State *L, lsl_type type, const char *part);
void lsl_install_metamethods(lua_State *L, lsl_type type);

/* With the module's table on top of the stack, pushes its private[name], which starts empty. */
void lsl_push_private(lua_State *L, const char *name);

/* Adds functions to that, and pushes nothing. */
void lsl_add_private(lua_State *L, const char *name, const luaL_Reg *functions);

#endif
