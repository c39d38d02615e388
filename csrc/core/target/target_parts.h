/* What several kinds of target share. */
#ifndef LSI_TARGET_PARTS_H
#define LSI_TARGET_PARTS_H

#include "target_kind.h"

/* Stops just short of a corner, or hops one that is just ahead. `blur` is how far rounding may have
 * moved it. */
LSI_INLINE double beside_corner(double time, double corner, double blur) {
    if (corner == LSI_INFINITY) {
        return corner;
    }
    return corner - time > 2 * blur ? corner - blur : corner + blur;
}

/* The lowest that a bounded target can get along `axis`: by going down at its top speed and then
 * back up, to where it is at `to`. */
LSI_INLINE double floor_by_speed(const ls_target *target, double from, double to, ls_vec3 origin,
                                 ls_vec3 axis) {
    double start = dot(lsi_target_state(target, from, origin, NULL).position, axis);
    double end = dot(lsi_target_state(target, to, origin, NULL).position, axis);
    return (start + end - lsi_target_top_speed(target, from, to, zero_vector()) * (to - from)) / 2;
}

#endif
