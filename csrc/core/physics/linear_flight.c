#include "linear_flight.h"

#include "step_rule.h"

/* Below this the series is exact to rounding; above it the subtraction loses under two bits. */
#define SERIES_LIMIT 0.5

/* The sum of (-x)^n / (n + 2)!, grouped so that the terms are worked out side by side. */
LSI_INLINE double decay_series(double x) {
    double x2 = x * x;
    double x4 = x2 * x2;
    double first = (1.0 / 2 - x * (1.0 / 6)) + x2 * (1.0 / 24 - x * (1.0 / 120));
    double second = (1.0 / 720 - x * (1.0 / 5040)) + x2 * (1.0 / 40320 - x * (1.0 / 362880));
    double third =
        (1.0 / 3628800 - x * (1.0 / 39916800)) + x2 * (1.0 / 479001600 - x * (1.0 / 6227020800));
    double fourth = 1.0 / 87178291200 - x * (1.0 / 1307674368000);
    return (first + x4 * second) + x4 * x4 * (third + x4 * fourth);
}

/* e^-x, and its first and second integrals from 0, over x and x^2. */
typedef struct decay_terms {
    double left, mean, curve;
} decay_terms;

LSI_INLINE decay_terms decay_at(double x) {
    decay_terms terms;
    if (x < SERIES_LIMIT) {
        terms.curve = decay_series(x);
        terms.mean = 1 - x * terms.curve;
        terms.left = 1 - x * terms.mean;
    } else {
        double inverse = 1 / x;
        terms.left = exp(-x);
        terms.mean = (1 - terms.left) * inverse;
        terms.curve = (1 - terms.mean) * inverse;
    }
    return terms;
}

double lsi_decay_curve(double x) {
    return decay_at(x).curve;
}

/* After n steps the velocity is keep^n * v + push * h * S * a, where S sums keep^i below n.
 * Position sums the velocities, which brings in T, the sum of the S. Both are the continuous
 * integrals with a correction for the step, so a damping of 1e-12 is as exact as none. */
static lsi_linear stepped_linear(const ls_projectile *projectile, double time) {
    const lsi_step_rule *rule = &projectile->rule;
    double step = projectile->def.step;
    double steps = whole_steps(projectile, time);
    decay_terms decay = decay_at(steps * rule->decay);
    double sum = rule->decay_ratio * steps * decay.mean;
    double sum_of_sums =
        square(rule->decay_ratio) * steps * (steps * decay.curve - rule->decay_curve);
    double carried_push = rule->move_keep * rule->push;
    double part = time - steps * step;

    lsi_linear linear;
    linear.coast_rate = rule->move_keep * decay.left;
    linear.fall_rate = step * (carried_push * sum + rule->move_push);
    linear.coast = step * rule->move_keep * sum + part * linear.coast_rate;
    linear.fall = square(step) * (carried_push * sum_of_sums + rule->move_push * steps) +
                  part * linear.fall_rate;
    return linear;
}

lsi_linear lsi_linear_at(const ls_projectile *projectile, double time) {
    if (is_stepped(projectile)) {
        return stepped_linear(projectile, time);
    }
    if (projectile->def.damping == 0) {
        return (lsi_linear){time, time * time / 2, 1, time};
    }
    decay_terms decay = decay_at(projectile->def.damping * time);
    double coast = time * decay.mean;
    return (lsi_linear){coast, time * time * decay.curve, decay.left, coast};
}

ls_vec3 lsi_linear_engine_velocity(const ls_projectile *projectile, ls_vec3 launch, double steps) {
    const lsi_step_rule *rule = &projectile->rule;
    decay_terms decay = decay_at(steps * rule->decay);
    double sum = rule->decay_ratio * steps * decay.mean;
    return add_scaled(scaled(launch, decay.left), projectile->pull,
                      rule->push * projectile->def.step * sum);
}

/* log(1 + x) / x */
static double log_ratio(double x) {
    return x != 0 ? log1p(x) / x : 1;
}

double lsi_linear_turn_time(const ls_projectile *projectile, ls_vec3 launch, ls_vec3 axis) {
    double rise = dot(launch, axis);
    double pull = -dot(projectile->pull, axis);
    lsi_linear start = lsi_linear_at(projectile, 0);
    double slope = start.coast_rate * rise - start.fall_rate * pull;
    if (!(slope > 0)) {
        return 0;
    }
    if (!(pull > 0)) {
        return LSI_INFINITY;
    }
    if (!is_stepped(projectile)) {
        return slope / pull * log_ratio(projectile->def.damping * slope / pull);
    }
    /* Each step keeps a share of the slope, and takes a fixed amount off it. */
    const lsi_step_rule *rule = &projectile->rule;
    double step = projectile->def.step;
    double lost = rule->decay / rule->decay_ratio;
    double taken = pull * step * (rule->move_keep * rule->push + lost * rule->move_push);
    double undamped = slope / taken;
    return step * ceil(undamped * log_ratio(lost * undamped) / rule->decay_ratio);
}
