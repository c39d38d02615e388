/* Light flights. On LuaJIT, making a userdata ends the trace, and costs as much again as a question
 * about the flight. So ffi/fast_flight.lua makes a flight that has a closed form as a list. A
 * question is answered from its numbers, and the userdata is made only when a binding or the
 * flight's memory is needed. */
#ifndef LSL_LIGHT_FLIGHT_H
#define LSL_LIGHT_FLIGHT_H

#include "../support/numbers.h"
#include "projectile_object.h"
#include "surface_object.h"

/* The list's items. */
enum {
    LSL_LIGHT_PROJECTILE = 1,
    LSL_LIGHT_FULL,    /* the userdata, once there is one */
    LSL_LIGHT_SURFACE, /* the object that it bounces on, or false */
    LSL_LIGHT_NUMBERS  /* the first of its lsl_launch_numbers */
};

/* Those after `bounces` count only if it is 1, and the bounce's keys are LS_UNSET if left out. */
#define LSL_LAUNCH_NUMBERS(X)                                                                      \
    X(double, dimension)                                                                           \
    X(ls_vec3, position)                                                                           \
    X(ls_vec3, velocity)                                                                           \
    X(double, bounces)                                                                             \
    X(double, ground)                                                                              \
    X(double, restitution)                                                                         \
    X(double, friction)                                                                            \
    X(double, radius)                                                                              \
    X(double, rest_speed)                                                                          \
    X(double, max_bounces)                                                                         \
    X(double, slide)                                                                               \
    X(double, inertia)                                                                             \
    X(double, angular_damping)

typedef struct lsl_launch_numbers {
    LSL_LAUNCH_NUMBERS(LSL_MEMBER)
} lsl_launch_numbers;

typedef struct lsl_launch {
    int dimension;
    ls_state start;
    ls_bounce_def bounce; /* with no surface if it does not bounce */
    ls_surface ground;
} lsl_launch;

/* False if these cannot make a light flight. The core checks the numbers' ranges. */
bool lsl_load_launch(const lsl_launch_numbers *numbers, const lsl_projectile *projectile,
                     const lsl_surface *surface, lsl_launch *launch);

#endif
