/* The launch curve: for each flight time, the launch that puts the shot on the target then. */

#ifndef LSI_LAUNCH_CURVE_H
#define LSI_LAUNCH_CURVE_H

#include "../problem/curve_sample.h"

/* With a mode that has no condition, every sample is converged and its gap is just its reach. */
void lsi_curve_init(lsi_curve *curve, lsi_problem *problem, int branch, ls_aim_mode mode,
                    double value);

/* `near`, which may be NULL, is where shooting starts from. The gap is NaN if that fails. */
void lsi_curve_at(lsi_curve *curve, double time, const lsi_sample *near, lsi_sample *sample);

#endif
