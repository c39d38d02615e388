/* Reading bodies and targets out of a game's own objects. */
#ifndef LSL_TARGET_ARGUMENT_H
#define LSL_TARGET_ARGUMENT_H

#include "flight_object.h"

ls_body lsl_body(lsl_call *call, int index, const char *name);

typedef struct lsl_target {
    ls_target core;
    lsl_callback callback; /* a function's */
    lsl_flight_room flight;
} lsl_target;

/* Fills `target`, which must not move afterwards. Unless it is a body, what it refers to stays on
 * the stack. */
void lsl_read_target(lsl_call *call, int index, const char *name, lsl_target *target);

#endif
