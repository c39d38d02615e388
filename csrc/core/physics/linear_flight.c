#include "linear_flight.h"

#include "linear_lanes.h"

LSI_INLINE lsi_linear from_lane(lane_linear linear) {
    return (lsi_linear){linear.coast, linear.fall, linear.coast_rate, linear.fall_rate};
}

lsi_linear lsi_continuous_linear(double damping, double time) {
    return damping > 0 ? from_lane(continuous_linear(time, decay_at(damping * time)))
                       : (lsi_linear){time, time * time / 2, 1, time};
}

lsi_linear lsi_linear_at(const ls_projectile *projectile, double time) {
    if (!is_stepped(projectile)) {
        return lsi_continuous_linear(projectile->def.damping, time);
    }
    double steps = whole_steps(projectile, time);
    return from_lane(
        stepped_linear(projectile, time, steps, decay_at(steps * projectile->rule.decay)));
}

lsi_step_sums lsi_sums_over(const lsi_step_rule *rule, double steps) {
    decay_terms decay = decay_at(steps * rule->decay);
    return (lsi_step_sums){decay.left, sum_of_keeps(rule, steps, decay),
                           sum_of_sums(rule, steps, decay)};
}

lsi_linear lsi_braking_linear_at(const ls_projectile *projectile, double time) {
    const lsi_step_rule *rule = &projectile->rule;
    lsi_linear linear = lsi_linear_at(projectile, time);
    if (is_stepped(projectile) && !(rule->move_push == 1 && rule->move_keep == rule->keep)) {
        double step = projectile->def.step, steps = whole_steps(projectile, time);
        lsi_step_sums over = lsi_sums_over(rule, steps);
        linear.fall_rate = step * (over.plain + over.left);
        linear.fall =
            square(step) * (over.of_sums + over.plain) + (time - steps * step) * linear.fall_rate;
    }
    return linear;
}

ls_vec3 lsi_linear_engine_velocity(const ls_projectile *projectile, ls_vec3 launch, double steps) {
    const lsi_step_rule *rule = &projectile->rule;
    lsi_step_sums over = lsi_sums_over(rule, steps);
    return add_scaled(scaled(launch, over.left), projectile->pull,
                      rule->push * projectile->def.step * over.plain);
}

double lsi_slope_lasts(const ls_projectile *projectile, double slope, double taken) {
    const lsi_step_rule *rule = &projectile->rule;
    double lost = lost_in_step(rule);
    double undamped = slope / taken;
    return projectile->def.step * ceil(undamped * log_ratio(lost * undamped) / rule->decay_ratio);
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
    double lost = lost_in_step(rule);
    double taken = pull * step * (rule->move_keep * rule->push + lost * rule->move_push);
    return lsi_slope_lasts(projectile, slope, taken);
}
