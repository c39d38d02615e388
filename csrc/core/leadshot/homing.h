/* Guidance for a missile that keeps its speed and turns at a limited rate. */
#ifndef LEADSHOT_HOMING_H
#define LEADSHOT_HOMING_H

#include "target.h"

typedef enum ls_homing_law {
    LS_HOMING_INTERCEPT, /* for the earliest hit that the turning circle allows */
    LS_HOMING_PURSUIT,   /* straight at the target */
    LS_HOMING_NAVIGATION /* turning `gain` times as fast as the line of sight does */
} ls_homing_law;

/* It holds no state, so any number of missiles may share one. */
typedef struct ls_homing {
    double turn_rate; /* in radians a second; may be infinite */
    ls_homing_law law;
    double gain; /* for LS_HOMING_NAVIGATION */
    double cone; /* a target further than this angle off the nose is not seen */
} ls_homing;

/* `turn_rate` is left at zero. */
LS_API ls_homing ls_homing_defaults(void);

/* NULL if the guidance is sound, else a static sentence that names the key at fault. */
LS_API const char *ls_homing_check(const ls_homing *homing);

/* The velocity to fly the next `dt` seconds at: as fast as the missile's, and turned by at most
 * turn_rate * dt. A missile with no speed has no nose, and is LS_INVALID. */
LS_API ls_status ls_homing_steer(const ls_homing *homing, ls_state missile, const ls_target *target,
                                 double dt, ls_vec3 *velocity);

#endif
