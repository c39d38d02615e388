/* What the aiming solver asks of flights and surfaces. */
#ifndef LSI_OBSTACLE_H
#define LSI_OBSTACLE_H

#include "../math/vector.h"

/* Which part of `options->avoid` the arc meets first before `time`, given `options->clearance`, or
 * NULL if it is clear. Touching at either end does not block, and the margin is waived while first
 * leaving it and finally entering it. The part is never a list: the search for gaps looks between
 * arcs that different parts stop. */
const ls_surface *lsi_shot_obstacle(const ls_projectile *projectile, ls_state launch, double time,
                                    const ls_aim_options *options);

/* The same for a beam. */
const ls_surface *lsi_beam_obstacle(const ls_projectile *projectile, ls_vec3 from, ls_vec3 to,
                                    const ls_aim_options *options);

/* The position from `origin` and the slope of a flight that is a target. NaN on failure. */
ls_state lsi_flight_state(ls_flight *flight, double time, ls_vec3 origin);

/* The flight's first bounce or stop later than `time` and no later than `until`, else infinity. */
double lsi_flight_next_corner(ls_flight *flight, double time, double until);

/* How long a stretch from `time` one cubic describes, bounces aside: infinity for a parabola or a
 * ball at rest, else a share of the time in which drag, damping, spin or `force` change things. */
double lsi_flight_smooth_span(ls_flight *flight, double time, double resolution);

#endif
