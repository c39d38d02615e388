/* A launch curve, and one point of it.
 *
 * A launch is held as an aim point: the muzzle, plus a reach along the barrel that stands for the
 * speed. Without quadratic drag the reach is coast * speed, and the aim point is just the target
 * less the drop and the inherited drift. With it, the reach is how far that speed would go with no
 * gravity. Either way the aim point moves about as simply as the target does. */
#ifndef LSI_CURVE_SAMPLE_H
#define LSI_CURVE_SAMPLE_H

#include "../../physics/reach.h"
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
    lsi_pointing pointing;
    ls_vec3 target;
    double coast, coast_rate;
    double boost, boost_rate; /* the part of the reach that is not from the speed */
    double gap, slope;        /* a length that is zero where the condition holds, and its rate */
    double front_rate;        /* the part of the slope that is not from the aim point's movement */
    double tolerance;         /* the largest gap that counts as zero */
    double tooth;             /* by how much the gap jumps at each of an engine's steps */
    bool beyond;    /* it needs more than the fastest speed; the gap is then by how much */
    bool converged; /* to the tolerance; otherwise only the gap's rough size is known */
    bool is_flown;  /* its launch was flown to the target, and needs no confirming */
} lsi_sample;

/* Its position is measured from the problem's origin. */
LSI_INLINE lsi_launch launch_from(const lsi_problem *problem, const lsi_pose *pose, double speed) {
    return (lsi_launch){{pose->arm, launch_velocity(problem, pose, speed)}, pose->direction};
}

/* The muzzle speed that a sample needs. */
LSI_INLINE double needed_speed(const lsi_curve *curve, const lsi_sample *sample) {
    return speed_of_reach(curve->problem->projectile, sample->coast,
                          sample->pointing.reach - sample->boost);
}

/* Its rate of change along the curve. */
LSI_INLINE double needed_speed_rate(const lsi_curve *curve, const lsi_sample *sample) {
    double speed = needed_speed(curve, sample);
    double slowing = slowing_of(curve->problem->projectile, sample->coast, larger(speed, 0));
    double reach_rate = dot(sample->pointing.gradient, sample->aim_rate) - sample->boost_rate;
    return (reach_rate * slowing - speed * sample->coast_rate) / sample->coast;
}

#endif
