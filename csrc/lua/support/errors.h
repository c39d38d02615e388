/* The wording of misuse. */
#ifndef LSL_ERRORS_H
#define LSL_ERRORS_H

#include "upvalues.h"

/* "file:line: function: message", at the caller's line. The format is lua_pushfstring's. */
LSL_RAISES void lsl_fail(lsl_call *call, const char *format, ...);

/* "NAME must be WANTED, got VALUE" */
LSL_RAISES void lsl_reject(lsl_call *call, int index, const char *name, const char *wanted);

LSL_RAISES void lsl_reject_type(lsl_call *call, int index, const char *name, lsl_type type);

/* The userdata of that type, or else an error. */
void *lsl_object(lsl_call *call, int index, const char *name, lsl_type type);

/* These push their text. None runs a metamethod. */
const char *lsl_describe(lsl_call *call, int index);
const char *lsl_describe_number(lua_State *L, double number);
const char *lsl_format_value(lua_State *L, int index, lsl_type type); /* "vec2(1, 2)" */
const char *lsl_spell(lsl_call *call, const char *name, const char *key);

/* Settles the call's dimension, or raises if it is the other one. 0 agrees with both. */
void lsl_agree(lsl_call *call, int dimension, const char *name);

/* The same for a value called name.key, with the usual case inline. */
void lsl_settle(lsl_call *call, int dimension, const char *name, const char *key);

LSI_INLINE void lsl_agree_field(lsl_call *call, int dimension, const char *name, const char *key) {
    if (dimension != call->dimension) {
        lsl_settle(call, dimension, name, key);
    }
}

/* Pushes nil and the reason, and returns 2. LS_INVALID raises. */
int lsl_refuse(lsl_call *call, ls_status status);

#endif
