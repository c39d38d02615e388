/* What acts on a projectile, and how quickly it can change a flight.
 *
 * The integrator works out the smooth forces itself, several flights at a time. Every other force
 * is a term of lsi_further_acceleration, which is all that it needs to be flown and aimed. */
#ifndef LSI_FORCES_H
#define LSI_FORCES_H

#include "step_rule.h"

/* The sum of the forces that break the promise LSI_SMOOTH. `time` counts from launch. */
ls_vec3 lsi_further_acceleration(const ls_projectile *projectile, ls_state state, double time);

LSI_INLINE bool is_smooth(const ls_projectile *projectile) {
    return promises(projectile, LSI_SMOOTH);
}

LSI_INLINE double airspeed_at(const ls_projectile *projectile, ls_vec3 velocity) {
    return distance(velocity, projectile->def.wind);
}

/* The rates below are per second, and say nothing of a force that is not smooth. */

/* How fast spin turns the velocity, in radians. */
LSI_INLINE double turning_rate(const ls_projectile *projectile) {
    return length(projectile->def.magnus);
}

/* How fast a change of velocity dies away, at the slowest. */
LSI_INLINE double settling_rate(const ls_projectile *projectile, double airspeed) {
    return projectile->def.quadratic_drag * airspeed + projectile->def.damping;
}

/* How fast it changes, at the fastest: the largest eigenvalue of the forces' Jacobian. */
LSI_INLINE double stiffness(const ls_projectile *projectile, double airspeed) {
    return settling_rate(projectile, 2 * airspeed) + turning_rate(projectile);
}

/* The same, allowing for the drag that the pull is about to bring on a slow shot. */
LSI_INLINE double coming_stiffness(const ls_projectile *projectile, double airspeed) {
    return stiffness(projectile, airspeed) +
           sqrt(projectile->def.quadratic_drag * length(projectile->pull));
}

/* Whether a flight that has this velocity and does not bounce can never rise again. */
bool lsi_falls_for_good(const ls_projectile *projectile, ls_vec3 velocity);

#endif
