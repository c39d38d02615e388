#include "linear_flight.h"

#include "../math/decay.h"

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
