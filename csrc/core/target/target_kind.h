/* What searches over time need to know about a target. */
#ifndef LSI_TARGET_KIND_H
#define LSI_TARGET_KIND_H

#include "../math/vector.h"

bool lsi_target_is_sane(const ls_target *target);

LSI_INLINE ls_state body_state_from(const ls_body *body, double time, ls_vec3 origin) {
    return body_state(&(ls_body){sub(body->position, origin), body->velocity, body->acceleration},
                      time);
}

/* The target's state, with its position measured from `origin`. NaN if a callback gave NaN. */
ls_state lsi_target_state(const ls_target *target, double time, ls_vec3 origin);

/* The end of the stretch from `time` that a cubic through the states at its ends describes: always
 * later than `time`, and possibly infinite. A corner gets a tiny stretch of its own, so that the
 * ends of its neighbours have the velocities of their own sides. */
double lsi_target_smooth_until(const ls_target *target, double time, double resolution);

/* A bound on the speed between two times, relative to a frame that moves at `frame`.
 * Infinite for callbacks and flights. */
double lsi_target_top_speed(const ls_target *target, double from, double to, ls_vec3 frame);

/* A lower bound on the target's coordinate along the unit vector `axis` between two times,
 * measured from `origin`. For callbacks and flights the times must lie in one smooth stretch. */
double lsi_target_least_along(const ls_target *target, double from, double to, ls_vec3 origin,
                              ls_vec3 axis);

#endif
