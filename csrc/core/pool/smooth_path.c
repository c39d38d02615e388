#include "smooth_path.h"

#include "../physics/linear_lanes.h"
#include "../trajectory/piece.h"

/* The bound on how far a flight strays is widened by this, to cover rounding. */
#define BULGE_SAFETY 1.01

/* The rate times the engine's mean slope at terminal velocity, with the zeros cancelled. */
LSI_INLINE ls_vec3 smooth_pull(const ls_projectile *projectile) {
    const lsi_step_rule *rule = &projectile->rule;
    double share = rule->move_keep * rule->push * rule->decay_ratio + rule->move_push * rule->decay;
    return scaled(projectile->pull, is_stepped(projectile) ? share : 1);
}

lsi_smooth_step lsi_smooth_step_for(const ls_projectile *projectile, double time) {
    double rate = decay_rate(projectile), step = step_of(projectile);
    ls_vec3 pull = smooth_pull(projectile);
    lsi_linear linear = lsi_continuous_linear(rate, time);
    /* A curve leaves a chord by at most its acceleration times an eighth of the squared time. The
     * step under way began earlier, when a damped shot was faster. */
    double bulge = BULGE_SAFETY * (time * time + step * step * exp(rate * step)) / 8;
    return (lsi_smooth_step){linear.coast,
                             linear.coast_rate,
                             scaled(pull, linear.fall),
                             scaled(pull, linear.fall_rate),
                             length(pull) * bulge,
                             rate * bulge};
}

ls_state lsi_smooth_state(const ls_projectile *projectile, ls_state launch, double time) {
    double rate = decay_rate(projectile);
    ls_vec3 pull = smooth_pull(projectile);
    if (is_stepped(projectile) && rate == 0) {
        launch.velocity = add_scaled(launch.velocity, pull,
                                     (projectile->rule.move_push - 0.5) * step_of(projectile));
    } else if (is_stepped(projectile)) {
        /* The velocity that takes it to the end of the first step. */
        lsi_linear first = linear_at_start(projectile);
        lsi_linear step = lsi_continuous_linear(rate, step_of(projectile));
        ls_vec3 moved =
            scaled(linear_state(projectile, &first, launch).velocity, step_of(projectile));
        launch.velocity = scaled(add_scaled(moved, pull, -step.fall), 1 / step.coast);
    }
    if (time == 0) {
        return launch;
    }
    lsi_linear linear = lsi_continuous_linear(rate, time);
    return (ls_state){
        add_scaled(add_scaled(launch.position, launch.velocity, linear.coast), pull, linear.fall),
        add_scaled(scaled(launch.velocity, linear.coast_rate), pull, linear.fall_rate)};
}
