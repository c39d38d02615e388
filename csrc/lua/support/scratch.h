/* Memory that Lua owns, and that calls reuse so as to make no garbage.
 *
 * A call can run a game's code, which may call the library again or raise. So memory that is being
 * written is first taken out of the table that holds it, and put back on success: a nested call
 * finds the slot empty and makes its own, and after an error the collector has it. */
#ifndef LSL_SCRATCH_H
#define LSL_SCRATCH_H

#include "upvalues.h"

/* Takes the userdata out of a table's slot, or makes one if that is too small, and pushes it. Its
 * anchor is a table. */
void *lsl_borrow(lua_State *L, int holder, int slot, size_t size);

/* The table that holds the memory of calls on plain lists, and its slots. */
#define LSL_SCRATCH_HOLDER LSL_METATABLE(LSL_BODIES)

typedef enum lsl_scratch {
    LSL_SCRATCH_SHOOTERS = 1,
    LSL_SCRATCH_TARGETS,
    LSL_SCRATCH_RESULTS
} lsl_scratch;

/* Puts the userdata at `index` back in that table. */
void lsl_return_scratch(lua_State *L, lsl_scratch slot, int index);

#endif
