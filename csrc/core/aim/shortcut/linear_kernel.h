/* The low arc to a body under damping or an engine's steps, at any width of lanes.h. It runs in the
 * same stages as vacuum_kernel.h, and starts from that one's guess.
 *
 * The aim point is the target less the drift and the drop, and a hit is a root of f(t) =
 * |aim(t)|^2 - (speed * coast(t))^2, which Halley's method finds. It is the earliest if the slowest
 * side of the spreading shots outruns the target all the way, for then f has no other. */
#ifndef LSI_LINEAR_KERNEL_H
#define LSI_LINEAR_KERNEL_H

#include "../../physics/linear_lanes.h"
#include "vacuum_kernel.h"

/* Of the distances in f. */
#define LINEAR_TOLERANCE 1e-13

typedef struct lane_aim {
    lane_vec3 point;
    lane_linear linear;
} lane_aim;

LANE_INLINE void linear_start(lane_problem *f, const ls_projectile *projectile) {
    /* The guess is a coast, and damping makes the time longer: the series for -log(1 - x) / x. */
    lane x = f->time * decay_rate(projectile);
    f->time *= 1.0 + x * (0.5 + x * (1.0 / 3 + x * 0.25));
}

/* Returns the lanes, as bits, that need another step. For the others, `aim` is up to date. */
LANE_INLINE unsigned linear_step(lane_problem *f, const lane_launch *launch,
                                 const ls_projectile *projectile, double speed, lane_aim *aim) {
    lane t = f->time;
    lane_vec3 pull = lane_vector(projectile->pull);
    lane_linear linear = aim->linear = lane_linear_at(projectile, t);
    lane_body target = {f->gap.position, f->target.velocity, f->target.acceleration};
    lane_vec3 point = aim->point = lane_add_scaled(
        lane_add_scaled(lane_position(&target, t), launch->inherited, -linear.coast), pull,
        -linear.fall);
    lane_vec3 rate = lane_add_scaled(target.velocity, target.acceleration, t);
    rate = lane_add_scaled(lane_add_scaled(rate, launch->inherited, -linear.coast_rate), pull,
                           -linear.fall_rate);

    lane reach = linear.coast * speed, pace = linear.coast_rate * speed;
    lane value = lane_dot(point, point) - reach * reach;
    lane slope = (lane_dot(point, rate) - reach * pace) * 2.0;
    lane bend = lane_dot(rate, rate) - pace * pace + lane_dot(point, target.acceleration);
    /* Between an engine's steps the shot does not curve. */
    lane_mask curves = lane_less(slope * slope * square(step_of(projectile)), value * value);
    bend += lane_where(curves, reach * pace * decay_rate(projectile) -
                                   lane_dot(point, pull) * linear.coast_rate);

    lane allowed = reach * reach * LINEAR_TOLERANCE;
    f->open &= lane_less(allowed * allowed, value * value) & lane_less(slope, lane_all(0.0));
    f->time = t - lane_where(f->open, value * slope / (slope * slope - value * bend));
    return lane_bits(f->open);
}

/* Returns the lanes, as bits, in which the time is proved to be the earliest, and under the cap. */
LANE_INLINE unsigned linear_prove(const lane_problem *f, const lane_launch *launch,
                                  const ls_projectile *projectile, double speed,
                                  const lane_aim *aim, lane_vec3 *direction) {
    lane t = f->time, reach = aim->linear.coast * speed;
    *direction = lane_scaled(aim->point, 1.0 / reach);
    lane off = lane_dot(*direction, *direction) - 1.0;
    lane_mask is_root = lane_less(off * off, lane_all(4 * square(LINEAR_TOLERANCE)));

    lane inherited = lane_sqrt(lane_dot(launch->inherited, launch->inherited));
    lane fallen = (t + step_of(projectile)) * length(projectile->pull);
    lane fleeing = lane_sqrt(lane_dot(f->target.velocity, f->target.velocity)) +
                   lane_sqrt(lane_dot(f->target.acceleration, f->target.acceleration)) * t;
    lane_mask outruns = lane_less(fleeing + fallen, (speed - inherited) * aim->linear.coast_rate);
    lane_mask is_slow = lane_less(inherited + fallen + speed, lane_all(speed_cap(projectile)));
    double latest = smaller(projectile->def.lifetime, LSI_DOUBLING_LIMIT / decay_rate(projectile));
    lane_mask in_time = lane_less(lane_all(0.0), t) & lane_less(t, lane_all(latest));
    /* A lane that is still open has moved on from its `aim`. */
    return lane_bits(is_root & outruns & is_slow & in_time & f->in_scale) & ~lane_bits(f->open);
}

#endif
