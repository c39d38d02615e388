/* The earliest low or high arc to a body in a vacuum, at any width of lanes.h.
 *
 * Seen from a shot fired with no speed, the target is at gap(t) = p + v t + a t^2 / 2, and a hit is
 * a root of the quartic f(t) = |gap(t)|^2 - (speed t)^2: a low arc where f falls, a high one where
 * it rises. Halley's method starts from the root of its three lowest terms, or highest, and a lane
 * stops by its own values alone, so that its neighbours never change its bits.
 *
 * The answer counts only with a certificate. Between 0 and the root, f has no more roots than its
 * Bernstein coefficients have changes of sign. With none, nothing hits earlier; with one, only the
 * low arc does.
 *
 * Each stage is one long chain of dependent operations. They are separate functions so that a batch
 * can run a stage on several problems at once, which the processor overlaps. */
#ifndef LSI_VACUUM_KERNEL_H
#define LSI_VACUUM_KERNEL_H

#include "../../math/lanes_memory.h"

#define KERNEL_MAX_STEPS 8

/* f must cross zero with a slope of this share of its terms' size, or rounding would move the root
 * by more than 1e-13. Only shots at the very edge of the range fail this. */
#define VACUUM_LEAST_SLOPE (1.0 / 256)

/* Given that slope, a relative step this small leaves an error under 1e-13. */
#define VACUUM_LAST_STEP 2e-7

/* Squared lengths between these keep every product below clear of underflow and overflow. */
#define VACUUM_TINY 1e-60
#define VACUUM_HUGE 1e60

typedef struct lane_launch {
    lane_vec3 origin;
    lane_vec3 inherited; /* the velocity that the shot inherits */
    lane least_c0;       /* a gap lost in the rounding of the coordinates may count as too close */
} lane_launch;

typedef struct lane_problem {
    lane_body target; /* at launch */
    lane_body gap;
    lane c0, c1, c2, c3, c4;
    lane c2_size; /* of the terms that may cancel in c2 */
    lane time;
    lane_mask in_scale;
    lane_mask open; /* the lanes that need another step */
} lane_problem;

LANE_INLINE void vacuum_launch(lane_launch *launch, const ls_projectile *projectile,
                               lane_body *shooter, double delay) {
    if (delay > 0) {
        lane_advance(shooter, lane_all(delay));
    }
    launch->origin = shooter->position;
    launch->inherited = lane_scaled(shooter->velocity, lane_all(projectile->def.inherit));
    launch->least_c0 = lane_dot(shooter->position, shooter->position) * 1e-28 + VACUUM_TINY;
}

/* `f->target` must hold the target as it is now. */
LANE_INLINE void vacuum_start(lane_problem *f, const lane_launch *launch,
                              const ls_projectile *projectile, const ls_aim_options *options,
                              double speed) {
    if (options->delay > 0) {
        lane_advance(&f->target, lane_all(options->delay));
    }
    lane_vec3 p = lane_sub(f->target.position, launch->origin);
    lane_vec3 v = lane_sub(f->target.velocity, launch->inherited);
    lane_vec3 a = lane_sub(f->target.acceleration, lane_vector(projectile->pull));
    f->gap = (lane_body){p, v, a};
    lane v2 = lane_dot(v, v), speed2 = lane_all(speed * speed);
    lane c0 = lane_dot(p, p), half_c1 = lane_dot(p, v), c2 = v2 + (lane_dot(p, a) - speed2);
    lane half_c3 = lane_dot(v, a) * 0.5, c4 = lane_dot(a, a) * 0.25;
    f->c0 = c0;
    f->c1 = half_c1 * 2.0;
    f->c2 = c2;
    f->c3 = half_c3 * 2.0;
    f->c4 = c4;
    f->c2_size = v2 + speed2;
    f->in_scale = lane_less(launch->least_c0, c0) & lane_less(c0, lane_all(VACUUM_HUGE));
    if (options->arc == LS_ARC_HIGH) {
        f->time = (lane_sqrt(half_c3 * half_c3 - c2 * c4) - half_c3) / c4;
    } else {
        f->time = c0 / (lane_sqrt(half_c1 * half_c1 - c2 * c0) - half_c1);
    }
    f->open = f->in_scale;
}

/* Returns the lanes, as bits, that need another step. */
LANE_INLINE unsigned vacuum_step(lane_problem *f, ls_arc arc) {
    lane t = f->time, t2 = t * t, cubic = f->c3 * t, quartic = f->c4 * t2;
    lane value = (f->c0 + f->c1 * t) + (f->c2 + cubic + quartic) * t2;
    lane slope = (f->c1 + f->c2 * 2.0 * t) + (f->c3 * 3.0 + f->c4 * 4.0 * t) * t2;
    lane bend = f->c2 + cubic * 3.0 + quartic * 6.0;
    lane allowed = slope * (t * VACUUM_LAST_STEP);
    f->time = t - lane_where(f->open, value * slope / (slope * slope - value * bend));
    lane_mask on_course = lane_less(lane_all(0.0), arc == LS_ARC_HIGH ? slope : -slope);
    f->open &= lane_less(allowed * allowed, value * value) & on_course;
    return lane_bits(f->open);
}

/* Returns the lanes, as bits, in which the time is proved to be the earliest of its arc. */
LANE_INLINE unsigned vacuum_prove(const lane_problem *f, const ls_projectile *projectile,
                                  double speed, ls_arc arc, lane_vec3 *direction) {
    lane t = f->time, t2 = t * t, flown = t * speed;
    lane_vec3 gap = lane_position(&f->gap, t);
    *direction = lane_scaled(gap, 1.0 / flown);

    lane a1 = f->c1 * t, a2 = f->c2 * t2, a3 = f->c3 * t * t2, a4 = f->c4 * t2 * t2;
    lane size = f->c0 + f->c2_size * t2 + a4;
    lane rise = (a1 + a2 * 2.0) + (a3 * 3.0 + a4 * 4.0);
    lane slope = arc == LS_ARC_HIGH ? rise : -rise;
    lane value = lane_dot(gap, gap) - flown * flown;
    /* The error in f bounds that of the time, and that of the direction's length. */
    lane error = lane_smaller(slope, flown * flown) * 1e-13;
    lane_mask is_root =
        lane_less(value * value, error * error) & lane_less(size * VACUUM_LEAST_SLOPE, slope);

    /* The coefficients are c0, these two, -rise / 4 and 0. */
    lane second = f->c0 + a1 * 0.25, third = f->c0 + a1 * 0.5 + a2 * (1.0 / 6);
    lane noise = size * 1e-13;
    lane_mask is_first = arc == LS_ARC_HIGH ? lane_less(noise, second) | lane_less(noise, -third)
                                            : lane_less(noise, lane_smaller(second, third));
    lane_mask in_time =
        lane_less(lane_all(0.0), t) & lane_less(t, lane_all(projectile->def.lifetime));
    lane_mask proved =
        is_root & is_first & in_time & f->in_scale & lane_less(size, lane_all(VACUUM_HUGE));
    return lane_bits(proved);
}

LSI_MUST_HOLD(vacuum_store_fills_a_whole_shot, sizeof(ls_shot) == 20 * sizeof(double));

/* `to` holds the address of each lane's ls_shot. */
LANE_INLINE void vacuum_store(const lane_problem *f, const lane_launch *launch,
                              const lane_vec3 *direction, double speed, double delay,
                              char *const *to) {
    lane_vec3 velocity = lane_add_scaled(launch->inherited, *direction, lane_all(speed));
    lane_store_two(to, offsetof(ls_shot, origin.x), launch->origin.x, launch->origin.y);
    lane_store_two(to, offsetof(ls_shot, origin.z), launch->origin.z, velocity.x);
    lane_store_two(to, offsetof(ls_shot, velocity.y), velocity.y, velocity.z);
    lane_store_two(to, offsetof(ls_shot, direction.x), direction->x, direction->y);
    lane_vec3 point = lane_position(&f->target, f->time);
    lane zero = lane_all(0.0);
    lane_store_two(to, offsetof(ls_shot, direction.z), direction->z, point.x);
    lane_store_two(to, offsetof(ls_shot, point.y), point.y, point.z);
    lane_store_two(to, offsetof(ls_shot, speed), lane_all(speed), lane_all(delay));
    lane_store_two(to, offsetof(ls_shot, time), f->time, zero);
    lane_store_two(to, offsetof(ls_shot, pitch), zero, zero);
    lane_store_two(to, offsetof(ls_shot, leeway), zero, zero);
}

/* Returns the lanes, as bits, that clearly have no hit, for one of three reasons. The target is too
 * far for the lifetime. Or the least speed that reaches a still target, sqrt(|p||a| + p.a), is more
 * than the shot's and the target's together. Or it outruns the shot: c2 is more than the terms on
 * either side of it can take from f / t^2. */
LANE_INLINE unsigned vacuum_out_of_range(const lane_problem *f, const ls_projectile *projectile,
                                         double speed) {
    double lifetime = projectile->def.lifetime;
    lane far = lane_sqrt(f->c0), pull = lane_sqrt(f->c4) * 2.0;
    lane closing = (lane_sqrt(lane_dot(f->gap.velocity, f->gap.velocity)) + speed) * 1.000001;
    lane needed = far * pull * 0.999999 + lane_dot(f->gap.position, f->gap.acceleration);
    lane reach = (closing + pull * (lifetime * 0.500001)) * lifetime;
    lane early = lane_smaller(f->c1, lane_all(0.0)), late = lane_smaller(f->c3, lane_all(0.0));
    lane taken = early * early / f->c0 + late * late / (f->c4 + DBL_MIN);
    lane_mask beyond = lane_less(reach, far) | lane_less(closing * closing, needed) |
                       lane_less(taken * 0.25 + (f->c2_size + far * pull) * 1e-6, f->c2);
    lane_mask proved = beyond & f->in_scale;
    return lane_bits(proved);
}

#endif
