/* A projectile's `engine` key. */
#ifndef LSL_READ_ENGINE_H
#define LSL_READ_ENGINE_H

#include "../support/call.h"

/* Gives the engine's name, or NULL for a table with an order and a damping rule. */
const char *lsl_read_engine(lsl_call *call, int index, ls_engine *engine);

void lsl_push_engine(lua_State *L, const char *name, ls_engine engine);

#endif
