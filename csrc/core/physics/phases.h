/* Motors, brakes, clamps, heavy falls and drag curves: the keys that cut a flight into phases.
 *
 * Neighbouring flights change phase at different moments, so these are flown one at a time, by
 * phased_exact.h or phased_engine.h, unless powered_flight.h has a closed form. */
#ifndef LSI_PHASES_H
#define LSI_PHASES_H

#include "drag_curve.h"
#include "forces.h"

LSI_INLINE bool is_burning(const ls_projectile *projectile, double time) {
    return time < projectile->burn && has_motor(projectile);
}

LSI_INLINE bool has_heavy_fall(const ls_projectile *projectile) {
    return projectile->def.fall_gravity != 1;
}

LSI_INLINE bool thrusts_along_velocity(const ls_projectile *projectile) {
    return projectile->def.thrust_along == LS_ALONG_VELOCITY;
}

/* A motor that follows the velocity magnifies any turn that the shot takes while it is slow. About
 * the most that it turns, in radians, from a launcher that is `carried` along at some speed. */
LSI_INLINE double motor_turn(const ls_projectile *projectile, double speed, double carried,
                             double time) {
    double thrust = projectile->def.thrust;
    return thrusts_along_velocity(projectile)
               ? carried / speed +
                     projectile->strongest_pull / thrust * log1p(thrust * time / speed)
               : 0;
}

LSI_INLINE double falling_speed(const ls_projectile *projectile, ls_vec3 velocity) {
    return -dot(velocity, projectile->up);
}

/* A higher aim puts off a heavy fall, and so lifts a shot further than the turn alone would. By
 * about what share, for one that has passed its top and now falls at this speed. */
LSI_INLINE double added_lift(const ls_projectile *projectile, double falling, double time) {
    double heavier = projectile->def.fall_gravity;
    double gained = heavier * length(projectile->def.gravity) * time;
    return (heavier - 1) * smaller(falling / gained, 1);
}

/* Cuts a velocity to `speed_clamp`, and then to `fall_clamp`. */
LSI_INLINE ls_vec3 within_clamps(const ls_projectile *projectile, ls_vec3 velocity) {
    if (dot(velocity, velocity) > square(projectile->speed_clamp)) {
        velocity = scaled(velocity, projectile->speed_clamp / length(velocity));
    }
    double excess = falling_speed(projectile, velocity) - projectile->fall_clamp;
    return excess > 0 ? add_scaled(velocity, projectile->up, excess) : velocity;
}

LSI_INLINE lsi_drag_stretch drag_stretch_for(const ls_projectile *projectile, ls_vec3 velocity) {
    const ls_drag_curve *curve = &projectile->def.drag_curve;
    return curve->count > 0 ? lsi_drag_stretch_at(curve, airspeed_at(projectile, velocity))
                            : level_drag(projectile->def.quadratic_drag);
}

/* Drag and spin. */
LSI_INLINE ls_vec3 air_push(const ls_projectile *projectile, lsi_drag_stretch *stretch,
                            ls_vec3 velocity) {
    const ls_projectile_def *def = &projectile->def;
    ls_vec3 airflow = sub(velocity, def->wind);
    double airspeed = length(airflow);
    ls_vec3 drag = scaled(airflow, -airspeed * drag_along(&def->drag_curve, stretch, airspeed));
    return promises(projectile, LSI_RESISTIVE) ? drag : add(drag, cross(def->magnus, airflow));
}

LSI_INLINE bool feels_air(const ls_projectile *projectile) {
    return projectile->most_drag > 0 || !is_zero(projectile->def.magnus);
}

#endif
