/* The everyday case of ls_lead. It is so short that passing its vectors to a function would cost as
 * much as solving it, so the Lua module inlines it too. */
#ifndef LSI_LEAD_INLINE_H
#define LSI_LEAD_INLINE_H

#include "../../math/vector.h"

/* A sum of sizes is one test for many numbers, and carries any NaN among them. */
LSI_INLINE double total_size(ls_vec3 v) {
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

/* Whether the input is sane, and its products neither overflow nor vanish. */
LSI_INLINE bool is_moderate_chase(ls_vec3 from, ls_vec3 position, ls_vec3 velocity, double speed) {
    ls_vec3 gap = sub(position, from);
    return (total_size(from) + total_size(position)) + (total_size(velocity) + speed) <
               LS_LARGEST &&
           speed > 1e-40 && dot(gap, gap) > 1e-80;
}

/* For a target that is slower than the shot; `excess` is the difference of their squared speeds.
 *
 * The shot must match the target's motion across the line of sight, and closes along it with the
 * speed that is left. With `along` the target's speed away from the shooter and `left` that speed
 * of the shot, both times the range, the hit is at range^2 / (left - along). That cancels for a
 * target that flees at nearly the shot's speed, so there the conjugate form is used. Games' targets
 * come and go at random, so the form is picked by indexing, and not by a branch. */
LSI_INLINE ls_lead_result lead_slower(ls_vec3 gap, ls_vec3 velocity, double speed, double excess) {
    double range_squared = dot(gap, gap), along = dot(gap, velocity);
    double scale = 1 / (speed * range_squared);
    double left = sqrt(along * along + excess * range_squared), sum = left + fabs(along);
    double terms[] = {range_squared, sum, excess};
    int flees = along > 0;
    ls_vec3 launch = add_scaled(scaled(velocity, range_squared), gap, left - along);
    return (ls_lead_result){LS_OK, scaled(launch, scale), terms[flees] / terms[flees + 1]};
}

/* The same as ls_lead, bit for bit. */
LSI_INLINE ls_lead_result lead_inline(ls_vec3 from, ls_vec3 position, ls_vec3 velocity,
                                      double speed) {
    double excess = speed * speed - dot(velocity, velocity);
    if (excess > 0 && is_moderate_chase(from, position, velocity, speed)) {
        return lead_slower(sub(position, from), velocity, speed, excess);
    }
    return ls_lead(from, position, velocity, speed);
}

#endif
