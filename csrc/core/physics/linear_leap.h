/* Any number of an engine's steps at once, for spin with no quadratic drag.
 *
 * A step is then an affine map of the velocity, and repeated squaring composes many of them. */
#ifndef LSI_LINEAR_LEAP_H
#define LSI_LINEAR_LEAP_H

#include "leap.h"
#include "promises.h"

/* What it costs, in evaluations of the forces. A shorter one would not pay. */
#define LSI_LINEAR_LEAP_TICKS 48

LSI_INLINE bool has_linear_steps(const ls_projectile *projectile) {
    return promises(projectile, LSI_SMOOTH) && projectile->most_drag == 0;
}

/* An engine's steps turn a velocity outward, so with no drag spin makes it ever faster. Whether
 * that has by `time` magnified rounding so much that no game would fly the same path. */
bool lsi_has_spun_out(const ls_projectile *projectile, double time);

/* Exact but for rounding. */
lsi_leap lsi_linear_leap(const ls_projectile *projectile, const simd4_vec3 *velocity, int steps);

#endif
