/* A launch speed as a length: how far it would carry a shot with no pull, in the time whose `coast`
 * linear_flight.h gives. Searches work in reaches, which change far more evenly than speeds do.
 *
 * Any force may be flown with these: they steer a search, and real flights decide its answer. */
#ifndef LSI_REACH_H
#define LSI_REACH_H

#include "powered_flight.h"

/* Drag that takes less than this share of the speed is lost in rounding. */
#define LSI_NO_LOSS 1e-17

/* With no limit on the speed, a reach that needs e^20 times the plain speed is out of range. */
#define LSI_MOST_SPEED_EXPONENT 20

/* The factor by which drag alone has divided this speed by then. */
LSI_INLINE double slowing_of(const ls_projectile *projectile, double coast, double speed) {
    return 1 + projectile->typical_drag * speed * coast;
}

LSI_INLINE double reach_of_speed(const ls_projectile *projectile, double coast, double speed) {
    double drag = projectile->typical_drag;
    double loss = drag * speed * coast;
    return loss > LSI_NO_LOSS ? log1p(loss) / drag : speed * coast;
}

LSI_INLINE double speed_of_reach(const ls_projectile *projectile, double coast, double reach) {
    double drag = projectile->typical_drag;
    return (drag * reach > LSI_NO_LOSS ? expm1(drag * reach) / drag : reach) / coast;
}

/* Whether reach grows more slowly than speed. */
LSI_INLINE bool has_air_drag(const ls_projectile *projectile) {
    return projectile->typical_drag > 0;
}

LSI_INLINE double longest_reach(const ls_projectile *projectile) {
    return LSI_MOST_SPEED_EXPONENT / projectile->typical_drag;
}

/* The muzzle speed past which an engine's step is so near to unstable that more speed no longer
 * carries a shot further. Infinite if there is none. */
double lsi_fastest_useful(const ls_projectile *projectile, ls_vec3 inherited);

/* The muzzle speed past which `speed_clamp` takes off whatever is added to this launch. */
double lsi_fastest_heeded(const ls_projectile *projectile, lsi_launch at_rest);

/* The reach that a motor adds, shortened by drag in the same way as the reach of a speed. Exact
 * with the promise LSI_BOOSTED. */
LSI_INLINE lsi_headway estimated_boost(const ls_projectile *projectile, const lsi_linear *linear,
                                       double time) {
    lsi_headway boost = boost_at(projectile, linear, time);
    return (lsi_headway){reach_of_speed(projectile, 1, boost.length),
                         boost.rate / slowing_of(projectile, 1, boost.length)};
}

/* How far a shot with no pull gets by `time`. Exact for damping and a constant drag under
 * continuous physics. */
lsi_headway lsi_estimated_run(const ls_projectile *projectile, double speed, double time);

/* The time at which that run has this length. Not finite if it never has. */
double lsi_estimated_run_time(const ls_projectile *projectile, double speed, double length);

/* Whether two launches may be at one place at the same time. With a free speed, any clamp or motor
 * allows that. At a fixed one it takes a force that follows the velocity, and a launcher that is
 * `carried` along fast enough to set much of that velocity. */
bool lsi_front_may_fold(const ls_projectile *projectile, double carried, double speed,
                        bool is_speed_free);

/* Where a shot of about this speed ends up, from the end of its reach, by closed forms alone.
 * Exact if the projectile has a closed form. */
ls_vec3 lsi_estimated_drift(const ls_projectile *projectile, const lsi_linear *linear,
                            ls_vec3 inherited, double speed);

#endif
