/* Closed forms for two kinds of phased flight, under every engine.
 *
 * A motor along the heading is one more constant pull while it burns, so it adds a boost to the
 * reach of linear_flight.h. And with nothing to bend it, a braked shot runs along a line. */
#ifndef LSI_POWERED_FLIGHT_H
#define LSI_POWERED_FLIGHT_H

#include "launch.h"
#include "linear_flight.h"

/* A distance along a line, and its slope. */
typedef struct lsi_headway {
    double length, rate;
} lsi_headway;

/* What the motor has added by `time`, at which the closed form is `linear`. Unless the promise
 * LSI_BOOSTED holds, this is only an estimate. */
LSI_INLINE lsi_headway boost_at(const ls_projectile *projectile, const lsi_linear *linear,
                                double time) {
    double thrust = projectile->def.thrust;
    if (time < projectile->burn || thrust == 0) {
        return (lsi_headway){thrust * linear->fall, thrust * linear->fall_rate};
    }
    lsi_linear since = lsi_linear_at(projectile, time - projectile->burn);
    return (lsi_headway){thrust * (linear->fall - since.fall),
                         thrust * (linear->fall_rate - since.fall_rate)};
}

/* What the motor or the brake is doing to the speed of a shot that moves. */
LSI_INLINE double driving_at(const ls_projectile *projectile, double time) {
    return (time < projectile->burn ? projectile->def.thrust : 0) - projectile->def.braking;
}

/* Needs the promise LSI_STRAIGHT, and a brake. */
lsi_headway lsi_braked_run(const ls_projectile *projectile, double speed, double time);

LSI_INLINE bool has_powered_form(const ls_projectile *projectile) {
    return projectile->promises & (LSI_BOOSTED | LSI_STRAIGHT);
}

/* The position and slope that a launch has come to, by whichever of the two holds. */
ls_state lsi_powered_state(const ls_projectile *projectile, lsi_launch launch, double time);

#endif
