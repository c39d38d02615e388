#include "powered_flight.h"

/* An engine brakes just before it moves, so each slope is the share `keep` of the last, less a
 * fixed amount. */
static double braked_stop_time(const ls_projectile *projectile, double speed) {
    double braking = projectile->def.braking;
    if (!is_stepped(projectile)) {
        return speed / braking * log_ratio(projectile->def.damping * speed / braking);
    }
    double taken = braking * projectile->def.step;
    return lsi_slope_lasts(projectile, larger(projectile->rule.move_keep * speed - taken, 0),
                           taken);
}

lsi_headway lsi_braked_run(const ls_projectile *projectile, double speed, double time) {
    double braking = projectile->def.braking;
    lsi_linear linear = lsi_braking_linear_at(projectile, time);
    double rate = speed * linear.coast_rate - braking * linear.fall_rate;
    if (!(rate > 0)) {
        linear = lsi_braking_linear_at(projectile, braked_stop_time(projectile, speed));
    }
    return (lsi_headway){speed * linear.coast - braking * linear.fall, larger(rate, 0)};
}

ls_state lsi_powered_state(const ls_projectile *projectile, lsi_launch launch, double time) {
    if (promises(projectile, LSI_BOOSTED)) {
        lsi_linear linear = lsi_linear_at(projectile, time);
        lsi_headway boost = boost_at(projectile, &linear, time);
        ls_state end = linear_state(projectile, &linear, launch.state);
        return (ls_state){add_scaled(end.position, launch.heading, boost.length),
                          add_scaled(end.velocity, launch.heading, boost.rate)};
    }
    ls_vec3 way = unit_or(launch.state.velocity, zero_vector());
    lsi_headway run = lsi_braked_run(projectile, dot(launch.state.velocity, way), time);
    return (ls_state){add_scaled(launch.state.position, way, run.length), scaled(way, run.rate)};
}
