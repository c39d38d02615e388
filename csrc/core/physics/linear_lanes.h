/* The factors of linear_flight.h, at any width of lanes.h. */
#ifndef LSI_LINEAR_LANES_H
#define LSI_LINEAR_LANES_H

#include "../math/decay.h"
#include "step_rule.h"

typedef struct lane_linear {
    lane coast, fall;
    lane coast_rate, fall_rate;
} lane_linear;

/* `decay` is that of damping * time. */
LANE_INLINE lane_linear continuous_linear(lane time, decay_terms decay) {
    lane coast = time * decay.mean;
    return (lane_linear){coast, time * time * decay.curve, decay.left, coast};
}

/* S, the sum of keep^i below a number of steps, and the sum of those sums. Both are the continuous
 * integrals with a correction for the step, so a damping of 1e-12 is as exact as none. `decay` is
 * that of the steps. */
LANE_INLINE lane sum_of_keeps(const lsi_step_rule *rule, lane steps, decay_terms decay) {
    return rule->decay_ratio * steps * decay.mean;
}

LANE_INLINE lane sum_of_sums(const lsi_step_rule *rule, lane steps, decay_terms decay) {
    return square(rule->decay_ratio) * steps * (steps * decay.curve - rule->decay_curve);
}

/* After n steps the velocity is keep^n * v + push * h * S * a, and the position sums those. */
LANE_INLINE lane_linear stepped_linear(const ls_projectile *projectile, lane time, lane steps,
                                       decay_terms decay) {
    const lsi_step_rule *rule = &projectile->rule;
    double step = projectile->def.step;
    lane sum = sum_of_keeps(rule, steps, decay), of_sums = sum_of_sums(rule, steps, decay);
    double carried_push = rule->move_keep * rule->push;
    lane part = time - steps * step;

    lane_linear linear;
    linear.coast_rate = rule->move_keep * decay.left;
    linear.fall_rate = step * (carried_push * sum + rule->move_push);
    linear.coast = step * rule->move_keep * sum + part * linear.coast_rate;
    linear.fall =
        square(step) * (carried_push * of_sums + rule->move_push * steps) + part * linear.fall_rate;
    return linear;
}

/* The share of its speed that a shot loses to damping, as an exponent for each second. */
LSI_INLINE double decay_rate(const ls_projectile *projectile) {
    return is_stepped(projectile) ? projectile->rule.decay * projectile->rule.per_second
                                  : projectile->def.damping;
}

/* Right for times from 0 to the lifetime, up to LSI_DOUBLING_LIMIT / decay_rate. */
LANE_INLINE lane_linear lane_linear_at(const ls_projectile *projectile, lane time) {
    if (!is_stepped(projectile)) {
        return continuous_linear(time, decay_by_doubling(time * projectile->def.damping));
    }
    lane steps = lane_floor(time * projectile->rule.per_second * LSI_STEP_ROUNDING);
    return stepped_linear(projectile, time, steps,
                          decay_by_doubling(steps * projectile->rule.decay));
}

#endif
