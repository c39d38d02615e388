/* The earliest hit that a missile's turning circle allows. */
#ifndef LSI_INTERCEPT_H
#define LSI_INTERCEPT_H

#include "../../target/target_kind.h"

typedef struct lsi_missile {
    ls_vec3 position, nose;
    double speed;
    double radius;        /* of its tightest turn */
    double dt, most_turn; /* of the step that it is about to fly */
} lsi_missile;

/* A point is in line with the nose if the squared sine between them is under this. */
#define LSI_IN_LINE 1e-12

/* The unit vector square to `nose` on the side of `point`; for a point in line, one that keeps a 2D
 * problem 2D. */
LSI_INLINE ls_vec3 side_toward(ls_vec3 nose, ls_vec3 point) {
    ls_vec3 side = across(point, nose);
    double squared = dot(side, side);
    return squared > LSI_IN_LINE * dot(point, point) ? scaled(side, 1 / sqrt(squared))
                                                     : perpendicular(nose);
}

/* The way that the missile should turn toward, as hard as it can. `seen` is the target now, from
 * the missile. With no hit to be had, that is the target itself. */
ls_vec3 lsi_intercept_goal(const lsi_missile *missile, const ls_target *target, ls_state seen,
                           lsi_budget *budget);

#endif
