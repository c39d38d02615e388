/* Running a game's Lua code from inside a binding: callbacks, and metamethods of its tables. */
#ifndef LSL_CALLBACK_H
#define LSL_CALLBACK_H

#include "call.h"

typedef struct lsl_callback {
    lsl_call *call;
    int function;   /* its stack index */
    void **context; /* where the core looks for this struct, or NULL */
    struct lsl_callback *next;
} lsl_callback;

/* Readies `callback`, whose address is the context to give the core.
 *
 * A context that is kept inside a userdata gets overwritten by any call that re-enters. For one of
 * those, pass its place as `context`, else NULL: the address is stored there now, after every
 * callback, and by lsl_rebind, which belongs between the last read and the core. Such a `callback`
 * is linked into the call, so it must last as long, and must not be bound twice. */
void lsl_bind(lsl_call *call, lsl_callback *callback, int function, void **context);
void lsl_rebind(lsl_call *call);

/* Push the function with the first, then up to 8 arguments, then run it with the second, which
 * gives the stack index of the first result. Pop the results afterwards. An error passes through
 * the core, and callbacks that nest too deeply raise one. */
lua_State *lsl_prepare(lsl_callback *callback);
int lsl_invoke(lsl_callback *callback, int arguments, int results);

/* Pushes a callback's first two arguments. */
void lsl_push_vector_pair(lsl_call *call, ls_vec3 first, ls_vec3 second);

/* Replaces the key on top with its value in the value at `index`, through metamethods, and gives
 * the value's type. With `may_raise`, an error means that there is no such field. */
int lsl_index_guarded(lsl_call *call, int index, bool may_raise);

/* Pops a key, and tells whether asking the value at `index` for it raises. */
bool lsl_index_raises(lsl_call *call, int index);

#endif
