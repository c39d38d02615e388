/* What vec2, vec3 and quat have in common: making, filling, comparing and printing them. */
#ifndef LSL_API_VALUE_H
#define LSL_API_VALUE_H

#include "../support/upvalues.h"

/* Defines the type and its constructor, with fields, ==, tostring, clone, set, unpack and `is`
 * beside what is given. `methods` and `operators` may ask lsl_own_type. */
void lsl_define_value(lua_State *L, lsl_type type, const luaL_Reg *methods,
                      const luaL_Reg *operators, const luaL_Reg *functions);

#endif
