/* What acts on a projectile, and how quickly it can change a flight.
 *
 * The integrators work out the smooth forces and those of phases.h themselves. Every other force
 * is a term of lsi_further_acceleration, which is all that it needs to be flown and aimed. */
#ifndef LSI_FORCES_H
#define LSI_FORCES_H

#include "step_rule.h"

/* The sum of the forces that break the promise LSI_BUILT_IN. `time` counts from launch. */
ls_vec3 lsi_further_acceleration(const ls_projectile *projectile, ls_state state, double time);

LSI_INLINE bool is_smooth(const ls_projectile *projectile) {
    return promises(projectile, LSI_SMOOTH);
}

/* Whether it has phases, and nothing else that is not smooth. */
LSI_INLINE bool is_piecewise_smooth(const ls_projectile *projectile) {
    return projectile->has_phases && promises(projectile, LSI_BUILT_IN);
}

LSI_INLINE double airspeed_at(const ls_projectile *projectile, ls_vec3 velocity) {
    return distance(velocity, projectile->def.wind);
}

/* The most that gravity, `acceleration` and a motor can do together. */
LSI_INLINE double strongest_push(const ls_projectile *projectile) {
    return projectile->strongest_pull + projectile->def.thrust;
}

/* Of the Magnus effect: a unit vector, or zero. */
LSI_INLINE ls_vec3 spin_axis(const ls_projectile *projectile) {
    return unit_or(projectile->def.magnus, zero_vector());
}

/* Whether nothing tells one direction from another, but for the axis of the spin. */
LSI_INLINE bool is_isotropic(const ls_projectile *projectile) {
    bool feels_wind = projectile->most_drag > 0 || !is_zero(projectile->def.magnus);
    return is_smooth(projectile) && projectile->strongest_pull == 0 &&
           (!feels_wind || is_zero(projectile->def.wind));
}

/* The rates below are per second, and say nothing of a force that is not smooth. */

/* How fast spin turns the velocity, in radians. */
LSI_INLINE double turning_rate(const ls_projectile *projectile) {
    return length(projectile->def.magnus);
}

/* How fast a change of velocity dies away, at the slowest. */
LSI_INLINE double settling_rate(const ls_projectile *projectile, double airspeed) {
    return projectile->most_drag * airspeed + projectile->def.damping;
}

/* How fast it changes, at the fastest: the largest eigenvalue of the forces' Jacobian. */
LSI_INLINE double stiffness(const ls_projectile *projectile, double airspeed) {
    return settling_rate(projectile, 2 * airspeed) + turning_rate(projectile);
}

/* The same, allowing for the drag that the pull is about to bring on a slow shot. */
LSI_INLINE double coming_stiffness(const ls_projectile *projectile, double airspeed) {
    return stiffness(projectile, airspeed) +
           sqrt(projectile->most_drag * strongest_push(projectile));
}

/* Drag has a corner at zero airspeed, which an error estimate misses if a step comes near it. So a
 * step may change the airflow only by a share of itself, unless drag hardly matters over it. */
LSI_INLINE double short_of_calm(double drag, double tolerance, double time, double airspeed,
                                double pull, double step) {
    const double safe_share = 0.6, shortening = 0.7, harmless_tolerances = 20;
    const int most_tries = 64;
    double harmless = harmless_tolerances * tolerance / drag;
    double safe = safe_share * airspeed / pull;
    for (int i = 0; i < most_tries && step > safe; i++) {
        if (pull * square(step) * step <= harmless * (step + time / 4)) {
            break;
        }
        step = larger(shortening * step, safe);
    }
    return step;
}

/* Whether a flight that has this velocity and does not bounce can never rise again. */
bool lsi_falls_for_good(const ls_projectile *projectile, ls_vec3 velocity);

#endif
