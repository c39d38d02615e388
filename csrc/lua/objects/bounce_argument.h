/* Reading a bounce table. */
#ifndef LSL_BOUNCE_ARGUMENT_H
#define LSL_BOUNCE_ARGUMENT_H

#include "surface_object.h"

/* Unless the surface is a number, which goes to `ground`, pushes the object that keeps it. With no
 * `ground`, the table must have no surface. */
const lsl_surface *lsl_read_bounce(lsl_call *call, int index, ls_bounce_def *bounce,
                                   ls_surface *ground);

#endif
