/* A point of the launch curve, for a projectile that has phases. */
#ifndef LSI_PHASED_CURVE_H
#define LSI_PHASED_CURVE_H

#include "../problem/curve_sample.h"

/* Finishes a sample whose aim point is a guess. `near`, which may be NULL, led to that guess. */
void lsi_shoot_in_phases(lsi_curve *curve, lsi_sample *sample, const lsi_sample *near,
                         ls_vec3 target_velocity);

/* Whether several launches may hit at one time, of which the curve follows only one. */
bool lsi_curve_may_fold(const lsi_problem *problem);

#endif
