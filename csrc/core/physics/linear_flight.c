#include "linear_flight.h"

#include "linear_lanes.h"

lsi_linear lsi_linear_at(const ls_projectile *projectile, double time) {
    lane_linear linear = {time, time * time / 2, 1, time};
    if (is_stepped(projectile)) {
        double steps = whole_steps(projectile, time);
        linear = stepped_linear(projectile, time, steps, decay_at(steps * projectile->rule.decay));
    } else if (projectile->def.damping > 0) {
        linear = continuous_linear(time, decay_at(projectile->def.damping * time));
    }
    return (lsi_linear){linear.coast, linear.fall, linear.coast_rate, linear.fall_rate};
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
