/* The closed form of flight without quadratic drag, Magnus effect or force, under every engine. */
#ifndef LSI_LINEAR_FLIGHT_H
#define LSI_LINEAR_FLIGHT_H

#include "step_rule.h"

/* log(1 + x) / x */
LSI_INLINE double log_ratio(double x) {
    return x != 0 ? log1p(x) / x : 1;
}

/* After some time a shot has moved by coast * launch velocity + fall * pull. Both factors grow with
 * time; coast is concave and fall is convex. The rates are their slopes: under a stepped engine,
 * those of the step that is under way or about to begin. */
typedef struct lsi_linear {
    double coast, fall;
    double coast_rate, fall_rate;
} lsi_linear;

lsi_linear lsi_linear_at(const ls_projectile *projectile, double time);

/* The same under continuous physics, with this damping. */
lsi_linear lsi_continuous_linear(double damping, double time);

/* The same, with the `fall` of a brake, which an engine applies just before each move. */
lsi_linear lsi_braking_linear_at(const ls_projectile *projectile, double time);

/* The geometric sums of n of an engine's steps. */
typedef struct lsi_step_sums {
    double left;    /* keep^n */
    double plain;   /* S(n), the sum of keep^i for i below n */
    double of_sums; /* the sum of S(i) for i below n */
} lsi_step_sums;

lsi_step_sums lsi_sums_over(const lsi_step_rule *rule, double steps);

/* How long a slope stays positive, if each step damps it and then takes `taken` off. */
double lsi_slope_lasts(const ls_projectile *projectile, double slope, double taken);

/* The position and slope that a launch has come to. */
LSI_INLINE ls_state linear_state(const ls_projectile *projectile, const lsi_linear *linear,
                                 ls_state launch) {
    ls_vec3 moved =
        add_scaled(scaled(launch.velocity, linear->coast), projectile->pull, linear->fall);
    return (ls_state){add(launch.position, moved),
                      add_scaled(scaled(launch.velocity, linear->coast_rate), projectile->pull,
                                 linear->fall_rate)};
}

/* A stepped engine's own velocity after a whole number of steps. */
ls_vec3 lsi_linear_engine_velocity(const ls_projectile *projectile, ls_vec3 launch, double steps);

/* The first time at which the slope along `axis` stops being positive: 0 if it never was, and
 * infinity if it always is. Under a stepped engine this is a whole step. */
double lsi_linear_turn_time(const ls_projectile *projectile, ls_vec3 launch, ls_vec3 axis);

#endif
