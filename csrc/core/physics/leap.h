/* Many of an engine's steps at once, for smooth forces.
 *
 * Where a span of time ends is a smooth function of the size of the steps that cross it. So the
 * span is crossed in 1, 2, ... 6 or 8 steps, and the polynomial through those ends is read at the
 * engine's own size: Richardson's extrapolation, but to a real step instead of to zero. */
#ifndef LSI_LEAP_H
#define LSI_LEAP_H

#include "../math/simd4.h"

/* What a leap costs, in evaluations of the forces. A shorter one would not pay. */
#define LSI_LEAP_TICKS 12

typedef struct lsi_leap {
    simd4_vec3 moved, velocity;
    double error; /* an estimate for lane 0, as a speed */
} lsi_leap;

/* Only the first `lanes` of the result mean anything. */
lsi_leap lsi_leap_over(const ls_projectile *projectile, const simd4_vec3 *velocity, int lanes,
                       double steps);

#endif
