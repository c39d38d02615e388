/* Passing over the times at which the target is clearly out of reach: the far legs of a path, or
 * the rest of the lifetime. */
#ifndef LSI_OUT_OF_RANGE_H
#define LSI_OUT_OF_RANGE_H

#include "problem.h"

/* Whether passing over time is possible, and cheaper than sampling the curve. */
LSI_INLINE bool has_envelope(const lsi_problem *problem, double speed) {
    return speed < LSI_INFINITY && promises(problem->projectile, LSI_BOUNDED) &&
           (!has_closed_form(problem->projectile) ||
            (!target_body(problem->target) && target_is_bounded(problem->target)));
}

/* A time, from `time` on, before which no shot up to this speed comes within `margin` of the
 * target. Infinite if none does in the lifetime. */
double lsi_first_in_range(lsi_problem *problem, double speed, double margin, double time);

/* Whether that is shown for every launch from the problem's own to `span` later. */
bool lsi_stays_out_of_range(lsi_problem *problem, double span);

#endif
