/* Chores on ordinary Lua tables. None runs a metamethod. */
#ifndef LSL_PLAIN_TABLES_H
#define LSL_PLAIN_TABLES_H

#include "call.h"

/* `mode` is its __mode. */
void lsl_push_weak_table(lua_State *L, const char *mode);

/* Neither index may be relative to the top. */
void lsl_copy_fields(lua_State *L, int from, int to);

/* Cuts a list that is being refilled down to `count` items. */
void lsl_trim_list(lua_State *L, int list, int count);

#endif
