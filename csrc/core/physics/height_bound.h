/* When the pull has brought every shot down below a target, for a projectile with a closed form. */
#ifndef LSI_HEIGHT_BOUND_H
#define LSI_HEIGHT_BOUND_H

#include "linear_flight.h"

#define LSI_HEIGHT_BOUND_POINTS 24

/* A smaller pull or speed would take its times out of range. */
#define LSI_LEAST_BOUNDED 1e-40

/* The closed form at times from 0 to long after a shot has turned back, against the pull. */
typedef struct lsi_height_bound {
    bool is_ready;
    ls_vec3 up;
    double pull;
    double time[LSI_HEIGHT_BOUND_POINTS];
    lsi_linear linear[LSI_HEIGHT_BOUND_POINTS];
} lsi_height_bound;

LSI_INLINE bool has_height_bound(const ls_projectile *projectile, double speed) {
    return has_closed_form(projectile) && largest_component(projectile->pull) > LSI_LEAST_BOUNDED &&
           speed > LSI_LEAST_BOUNDED && speed < LSI_INFINITY;
}

void lsi_height_bound_init(lsi_height_bound *heights, const ls_projectile *projectile,
                           double speed);

/* The index of a time after which no shot up to this speed is as high as height + climb * t.
 * -1 if none ever is, and LSI_HEIGHT_BOUND_POINTS if that time is later than all of them. */
int lsi_height_bound_last_meeting(const lsi_height_bound *heights, double speed, double height,
                                  double climb);

#endif
