/* Making our objects, and telling them from other values. */
#ifndef LSL_TYPES_H
#define LSL_TYPES_H

#include "upvalues.h"

/* Pushes a userdata, not cleared, with room for an anchor (see lsl_set_anchor). */
void *lsl_new_object(lua_State *L, lsl_type type, size_t size);

void *lsl_test_object(lua_State *L, int index, lsl_type type); /* NULL if it is something else */
bool lsl_has_metatable(lua_State *L, int index, lsl_type type);
lsl_type lsl_type_of(lua_State *L, int index);

/* A table, and not one that stands for a vector, a motion or a flight. */
LSI_INLINE bool lsl_is_game_table(lua_State *L, int index) {
    return lua_istable(L, index) && lsl_type_of(L, index) == LSL_TYPE_COUNT;
}

LSI_INLINE bool lsl_values_are_tables(lua_State *L) {
    return LSL_MAY_BE_LUAJIT && ((const lsl_state *)lua_touserdata(L, LSL_STATE))->is_luajit;
}

/* What LuaJIT must be able to make inside a trace cannot be userdata. */
bool lsl_may_be_table(lua_State *L, lsl_type type);

/* The place of a string in a list that ends in NULL; -1 for any other value. */
int lsl_find_name(lua_State *L, int index, const char *const *names);

/* For an __index function: the place of its key in a list that ends in NULL, or -1. */
int lsl_find_key(lua_State *L, const char *const *names);

LSI_INLINE bool lsl_key_is(lua_State *L, const char *name) {
    return lsl_find_key(L, (const char *const[]){name, NULL}) == 0;
}

#endif
