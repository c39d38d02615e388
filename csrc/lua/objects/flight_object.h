/* A flight's userdata: making it, and readying it for a call. */
#ifndef LSL_FLIGHT_OBJECT_H
#define LSL_FLIGHT_OBJECT_H

#include "surface_object.h"

/* The userdata; a copy of the projectile, if it has a `force`, and the core's memory follow it.
 * Its anchor is its projectile, or a list of that and the surface object that it bounces on. */
typedef struct lsl_flight {
    ls_flight core;
    ls_surface ground; /* the bounce's surface, if that is a number */
    int dimension;
    bool keeps_surface;
    bool calls_back; /* it has a `force` or a casting function */
} lsl_flight;

typedef struct lsl_flight_room {
    lsl_callback force;
    lsl_cast_host casts;
} lsl_flight_room;

/* Good for as long as the call and `room` last, and the flight stays at `index`. Its callbacks, if
 * any, stay on the stack. Call lsl_rebind before the core. */
ls_flight *lsl_read_flight(lsl_call *call, int index, const char *name, lsl_flight_room *room);

/* Pushes a flight of the projectile at `owner`. `bounce` may be NULL. If it is on a surface object,
 * that is `kept`, and on top of the stack. */
lsl_flight *lsl_push_flight(lsl_call *call, int owner, ls_state start, ls_bounce_def *bounce,
                            const lsl_surface *kept);

/* Pushes the projectile of the flight at `index`. */
void lsl_push_flight_projectile(lsl_call *call, int index, const char *name);

#endif
