/* Types that come in several kinds, as surfaces and motions do. A kind is one row of a table. */
#ifndef LSL_KINDS_H
#define LSL_KINDS_H

#include "upvalues.h"

typedef struct lsl_kind {
    const char *name;
    lua_CFunction make; /* ls.TYPE.NAME, or NULL */

    /* For __index, with an lsl_surface or lsl_motion of this kind, which is at 1, and the key at 2.
     * There is a nil on top of the stack, so it pushes nothing for a field that the kind lacks. */
    void (*push_field)(lua_State *L, const void *object);

    const luaL_Reg *methods; /* its own, or NULL. Kinds may use the same names. */
} lsl_kind;

typedef struct lsl_kinds {
    lsl_type type;
    const lsl_kind *const *rows; /* by the core's enum; NULL for a kind that is not made here */
    int count;
    int (*kind_of_self)(lua_State *L); /* the row of the value at 1, or -1 for another type */
} lsl_kinds;

/* With the module's table on top of the stack, adds the table of makers, and each kind's methods.
 * A method is called with its own kind, or else with a value of another type, to word the error. */
void lsl_define_kinds(lua_State *L, const lsl_kinds *kinds);

#endif
