#include "reach.h"

#include "../math/quadratic.h"
#include "forces.h"
#include "projectile_check.h"

/* The share of the airspeed that a step may take: a little under what is unstable. */
#define USEFUL_STEP_LOSS 0.45

double lsi_fastest_useful(const ls_projectile *projectile, ls_vec3 inherited) {
    if (!lsi_can_be_unstable(projectile)) {
        return LSI_INFINITY;
    }
    double stable = USEFUL_STEP_LOSS / (projectile->def.step * projectile->most_drag);
    return larger(stable - airspeed_at(projectile, inherited), stable / 4);
}

double lsi_fastest_heeded(const ls_projectile *projectile, lsi_launch at_rest) {
    double clamp = projectile->speed_clamp - step_of(projectile) * strongest_push(projectile);
    ls_vec3 carried = at_rest.state.velocity;
    double room = square(clamp) - dot(carried, carried);
    return clamp > 0 && room > 0 && room < LSI_INFINITY
               ? falling_root(room, -2 * dot(carried, at_rest.heading), -1)
               : LSI_INFINITY;
}

lsi_headway lsi_estimated_run(const ls_projectile *projectile, double speed, double time) {
    lsi_linear linear = lsi_continuous_linear(steady_damping(projectile), time);
    return (lsi_headway){reach_of_speed(projectile, linear.coast, speed),
                         speed * linear.coast_rate / slowing_of(projectile, linear.coast, speed)};
}

double lsi_estimated_run_time(const ls_projectile *projectile, double speed, double length) {
    double coast = speed_of_reach(projectile, 1, length) / speed;
    return coast * log_ratio(-steady_damping(projectile) * coast);
}

bool lsi_front_may_fold(const ls_projectile *projectile, double carried, double speed,
                        bool is_speed_free) {
    const ls_projectile_def *def = &projectile->def;
    if (promises(projectile, LSI_BOOSTED)) {
        return false;
    }
    bool is_steered = has_motor(projectile) && def->thrust_along == LS_ALONG_HEADING;
    bool follows_velocity = has_brake(projectile) || (has_motor(projectile) && !is_steered);
    bool is_clamped = projectile->speed_clamp < LSI_INFINITY;
    if (is_speed_free) {
        return is_clamped || projectile->fall_clamp < LSI_INFINITY || has_motor(projectile);
    }
    return (follows_velocity || (is_clamped && !is_steered)) && carried > speed / 2;
}

/* The flat-fire approximation of the drop, blended into a fall at terminal velocity. The constants
 * are fitted to real flights. */
ls_vec3 lsi_estimated_drift(const ls_projectile *projectile, const lsi_linear *linear,
                            ls_vec3 inherited, double speed) {
    double drag = projectile->typical_drag;
    double loss = drag * speed * linear->coast;
    double flat_fire = (2 + 1.25 * loss) / (2 + 0.625 * loss);
    double sinking = drag * length(projectile->pull) * linear->fall / 1.65;
    double fall = linear->fall / sqrt(square(flat_fire) + sinking);
    double coast = linear->coast / sqrt(1 + loss);
    ls_vec3 drift = add_scaled(scaled(projectile->pull, fall), inherited, coast);
    return add_scaled(drift, projectile->def.wind, linear->coast - coast);
}
