/* The option `bank`. */
#ifndef LSL_BANK_ARGUMENT_H
#define LSL_BANK_ARGUMENT_H

#include "surface_object.h"

typedef struct lsl_bank_room {
    ls_bank core;
    lsl_surface_room surface;
} lsl_bank_room;

/* Good for as long as the call and `room` last. What it refers to stays on the stack. */
const ls_bank *lsl_read_bank(lsl_call *call, int index, ls_vec3 gravity, lsl_bank_room *room);

#endif
