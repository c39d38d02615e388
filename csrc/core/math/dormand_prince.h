/* The Runge-Kutta pair that both integrators step by, and how its steps are sized. */
#ifndef LSI_DORMAND_PRINCE_H
#define LSI_DORMAND_PRINCE_H

#include "vector.h"

/* Dormand-Prince is stable up to about 3.3 time constants a step. Staying well inside lets
 * leftovers die out, so that a flight really reaches its terminal velocity. */
#define LSI_STABLE_SPAN 2.4

/* x^(3/16): close to the fifth root that step sizes follow, and much cheaper than pow. */
LSI_INLINE double nearly_fifth_root(double x) {
    double eighth = sqrt(sqrt(sqrt(x)));
    return eighth * sqrt(eighth);
}

/* The standard step size controller, for an `error` that is a share of what is allowed: the factor
 * by which a step would have been just short enough, less a margin. */
LSI_INLINE double step_factor(double error) {
    return 0.9 / nearly_fifth_root(error);
}

/* The same after a rejection, with a wider margin. */
LSI_INLINE double retry_factor(double error) {
    return larger(0.8 / nearly_fifth_root(error), 0.1);
}

/* A first step of this many time constants, times the fifth root of the tolerance, is seldom
 * rejected. */
#define LSI_FIRST_STEP 4

/* Bounds on the factor after a step that was good enough. */
#define LSI_LEAST_STEP_FACTOR 0.9
#define LSI_MOST_STEP_FACTOR 5

/* Dormand and Prince's 5(4) pair. The last row of weights gives the result, and is also the point
 * of the seventh stage, which the next step reuses. */
static const double stage_times[7] = {0, 1.0 / 5, 3.0 / 10, 4.0 / 5, 8.0 / 9, 1, 1};
static const double stage_weights[7][6] = {
    {0},
    {1.0 / 5},
    {3.0 / 40, 9.0 / 40},
    {44.0 / 45, -56.0 / 15, 32.0 / 9},
    {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
    {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
    {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84},
};
static const double error_weights[7] = {
    71.0 / 57600, 0, -71.0 / 16695, 71.0 / 1920, -17253.0 / 339200, 22.0 / 525, -1.0 / 40,
};

/* `start` plus the step's share of the earlier stages' rates. */
LSI_INLINE ls_vec3 stage_point(ls_vec3 start, const ls_vec3 *rates, int stage, double step) {
    LSI_UNROLLED
    for (int earlier = 0; earlier < stage; earlier++) {
        start = add_scaled(start, rates[earlier], step * stage_weights[stage][earlier]);
    }
    return start;
}

#endif
