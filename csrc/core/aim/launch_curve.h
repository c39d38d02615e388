/* The launch curve: for each flight time, the launch that puts the shot on the target then.
 *
 * A launch is held as an aim point: the muzzle, plus a reach along the barrel that stands for the
 * speed. Without quadratic drag the reach is coast * speed, and the aim point is just the target
 * less the drop and the inherited drift. With it, the reach is how far that speed would go with no
 * gravity. Either way the aim point moves about as simply as the target does. */
#ifndef LSI_LAUNCH_CURVE_H
#define LSI_LAUNCH_CURVE_H

#include "../physics/reach.h"
#include "problem.h"

typedef struct lsi_curve {
    lsi_problem *problem;
    int branch;
    ls_aim_mode mode; /* the condition that `gap` measures: a speed, an elevation, ... */
    double value;
    double fastest; /* faster launches are extrapolated, not flown */
    bool precise;   /* converge fully, even far from the condition */
    lsi_airspace air;
    lsi_trial trial;
} lsi_curve;

typedef struct lsi_sample {
    double time;
    ls_vec3 aim, aim_rate;
    lsi_sighting sighting;
    ls_vec3 target;
    double coast, coast_rate;
    double gap, slope; /* a length that is zero where the condition holds, and its rate */
    double front_rate; /* the part of the slope that is not from the aim point's movement */
    double tolerance;  /* the largest gap that counts as zero */
    bool beyond;       /* it needs more than the fastest speed; the gap is then by how much */
    bool converged;    /* to the tolerance; otherwise only the gap's rough size is known */
} lsi_sample;

/* With a mode that has no condition, every sample is converged and its gap is just its reach. */
void lsi_curve_init(lsi_curve *curve, lsi_problem *problem, int branch, ls_aim_mode mode,
                    double value);

/* `near`, which may be NULL, is where shooting starts from. The gap is NaN if that fails. */
void lsi_curve_at(lsi_curve *curve, double time, const lsi_sample *near, lsi_sample *sample);

/* The muzzle speed that a sample needs, and its rate of change along the curve. */
double lsi_sample_speed(const lsi_curve *curve, const lsi_sample *sample);
double lsi_sample_speed_rate(const lsi_curve *curve, const lsi_sample *sample);

#endif
