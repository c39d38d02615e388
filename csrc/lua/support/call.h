/* One call from Lua. A binding reads its arguments, calls the core and pushes the results:
 *
 *     static int offset_angle(lua_State *L) {
 *         lsl_call call = lsl_begin(L, "ls.offset_angle", 2);
 *         double offset = lsl_number(&call, 1, "offset", LSI_ANY);
 *         ...
 *
 * Readers raise on misuse, take positive stack indices, and leave the stack as they found it unless
 * they say otherwise. Reading a game's table can run its metamethods, and so any Lua code.
 *
 * Metatables and common keys are upvalues that all bindings share, so everything here works only
 * inside a function that lsl_set_functions, lsl_define or lsl_add_methods registered. */
#ifndef LSL_CALL_H
#define LSL_CALL_H

#include <ctype.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host.h"

#include "compat.h"

/* Whatever flags a build has, the binding's functions stay private, and so are called directly.
 * It would hide a system header's functions too, so those are included only above. */
#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(hidden)
#endif

#if defined(__GNUC__)
#define LSL_RAISES __attribute__((noreturn, cold))
#elif defined(_MSC_VER)
#define LSL_RAISES __declspec(noreturn)
#else
#define LSL_RAISES
#endif

#define LSL_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* How a message names a value: "targets[3].position". */
typedef struct lsl_label {
    const char *name, *key;
    int items[2];
} lsl_label;

typedef struct lsl_call {
    lua_State *L;
    const char *function;
    int items[2];  /* take the place of each %d in a name: "points[%d]", "heights[%d][%d]" */
    int dimension; /* 2 or 3, or 0 until a value settles it */
    lsl_label settled_by;
    struct lsl_callback *callbacks;
    bool lends; /* it promises no garbage, so callbacks get the same vectors each time */
} lsl_call;

/* Pads or trims the stack to `arguments` values. */
LSI_INLINE lsl_call lsl_begin(lua_State *L, const char *function, int arguments) {
    lua_settop(L, arguments);
    return (lsl_call){.L = L, .function = function};
}

#endif
