/* With the slope written as sinh q, and m = drag * level speed^2 / gravity at launch,
 *   slowing^2 = 1 + m * (F(q0) - F(q)),  F(q) = q + sinh q * cosh q,
 * and time, level and height are the integrals over q of cosh q / slowing, cosh q / slowing^2 and
 * sinh q * cosh q / slowing^2, in units of the launch's level speed and gravity. */
#include "drag_quadrature.h"

#include "../math/simd4.h"

#define MOST_PANELS 12

/* A panel's half-width is at most this many times its distance from the pole. */
#define PANEL_POLES 1.8

/* Past these, differences of F lose too many digits. */
#define STEEPEST_SLOPE 1e4
#define LEAST_BEND 1e-7

/* Gauss-Legendre with eight points: the four on one side. */
#define NODES                                                                                      \
    simd4_of(0.1834346424956498, 0.5255324099163290, 0.7966664774136267, 0.9602898564975363)
#define WEIGHTS                                                                                    \
    simd4_of(0.3626837833783620, 0.3137066458778873, 0.2223810344533745, 0.1012285362903763)

typedef struct hyperbolic {
    simd4 sinh, cosh;
} hyperbolic;

LSI_INLINE simd4 term(double constant, simd4 x, simd4 rest) {
    return simd4_add(simd4_all(constant), simd4_mul(x, rest));
}

/* To 2e-10, for x up to 1. */
LSI_INLINE hyperbolic hyperbolic_of(simd4 x) {
    simd4 x2 = simd4_mul(x, x);
    simd4 x4 = simd4_mul(x2, x2);
    simd4 odd = term(1.0 / 362880, x2, simd4_all(1.0 / 39916800));
    odd = simd4_add(term(1.0 / 120, x2, simd4_all(1.0 / 5040)), simd4_mul(x4, odd));
    odd = simd4_add(term(1, x2, simd4_all(1.0 / 6)), simd4_mul(x4, odd));
    simd4 even = term(1.0 / 40320, x2, term(1.0 / 3628800, x2, simd4_all(1.0 / 479001600)));
    even = simd4_add(term(1.0 / 24, x2, simd4_all(1.0 / 720)), simd4_mul(x4, even));
    even = simd4_add(term(1, x2, simd4_all(1.0 / 2)), simd4_mul(x4, even));
    return (hyperbolic){simd4_mul(x, odd), even};
}

/* A place along the flight. */
typedef struct slope_point {
    double turned; /* q0 - q */
    double sinh, cosh;
} slope_point;

LSI_INLINE slope_point bent_further(slope_point from, double by, double sinh, double cosh) {
    return (slope_point){from.turned + by, from.sinh * cosh - from.cosh * sinh,
                         from.cosh * cosh - from.sinh * sinh};
}

/* The three integrals, and each with two more powers of 1 / slowing, for the derivatives. */
typedef struct sums {
    simd4 time, level, up;
    simd4 time_change, level_change, up_change;
} sums;

LSI_INLINE void add_nodes(sums *total, simd4 weights, simd4 slowing_squared, hyperbolic at) {
    simd4 inverse = simd4_div(simd4_all(1), slowing_squared);
    simd4 weighted = simd4_mul(weights, at.cosh);
    simd4 level = simd4_mul(weighted, inverse);
    simd4 time = simd4_mul(level, simd4_sqrt(slowing_squared));
    simd4 up = simd4_mul(level, at.sinh);
    total->time = simd4_add(total->time, time);
    total->level = simd4_add(total->level, level);
    total->up = simd4_add(total->up, up);
    total->time_change = simd4_add(total->time_change, simd4_mul(time, inverse));
    total->level_change = simd4_add(total->level_change, simd4_mul(level, inverse));
    total->up_change = simd4_add(total->up_change, simd4_mul(up, inverse));
}

LSI_INLINE simd4 slowing_squared_at(double base, double strength, simd4 turned, hyperbolic at) {
    return term(base, simd4_all(strength), simd4_sub(turned, simd4_mul(at.sinh, at.cosh)));
}

/* Adds the panel of this half-width that starts at `from`, and returns its end. */
LSI_INLINE slope_point add_panel(sums *total, double base, double strength, slope_point from,
                                 double half) {
    hyperbolic edge = hyperbolic_of(simd4_all(half));
    double sinh = simd4_lane(edge.sinh, 0);
    double cosh = simd4_lane(edge.cosh, 0);
    slope_point middle = bent_further(from, half, sinh, cosh);

    simd4 offsets = simd4_scaled(NODES, half);
    simd4 weights = simd4_scaled(WEIGHTS, half);
    hyperbolic off = hyperbolic_of(offsets);
    hyperbolic even = {simd4_scaled(off.cosh, middle.sinh), simd4_scaled(off.cosh, middle.cosh)};
    hyperbolic odd = {simd4_scaled(off.sinh, middle.cosh), simd4_scaled(off.sinh, middle.sinh)};
    hyperbolic early = {simd4_add(even.sinh, odd.sinh), simd4_add(even.cosh, odd.cosh)};
    hyperbolic late = {simd4_sub(even.sinh, odd.sinh), simd4_sub(even.cosh, odd.cosh)};
    simd4 turned = simd4_all(middle.turned);
    add_nodes(total, weights, slowing_squared_at(base, strength, simd4_sub(turned, offsets), early),
              early);
    add_nodes(total, weights, slowing_squared_at(base, strength, simd4_add(turned, offsets), late),
              late);
    return bent_further(middle, half, sinh, cosh);
}

/* asinh(from) - asinh(to), for a slope that falls from one to the other. */
LSI_INLINE double bend_between(slope_point from, double to) {
    double to_cosh = sqrt(1 + square(to));
    double ratio = from.sinh > 0 ? (from.cosh + from.sinh) : 1 / (from.cosh - from.sinh);
    return log(to < 0 ? ratio * (to_cosh - to) : ratio / (to_cosh + to));
}

bool lsi_quadrature_fly(double gravity, double drag, lsi_flat launch, double progress,
                        lsi_quadrature *end) {
    double speed = sqrt(square(launch.level) + square(launch.up));
    double per_level = 1 / launch.level;
    slope_point at = {0, launch.up * per_level, speed * per_level};
    double last_slope = (launch.up - gravity * progress) * per_level;
    double total_bend = bend_between(at, last_slope);
    if (!(at.cosh < STEEPEST_SLOPE && last_slope > -STEEPEST_SLOPE &&
          total_bend > LEAST_BEND * at.cosh)) {
        return false;
    }
    double time_unit = launch.level / gravity;
    double length_unit = launch.level * time_unit;
    double strength = drag * length_unit;
    double base = 1 + strength * at.sinh * at.cosh;

    /* The terms have a pole where the slowing would be zero, before the launch, and others about 1
     * off the real line. A panel is kept short enough to be far from both. */
    simd4 none = simd4_all(0);
    sums total = {none, none, none, none, none, none};
    double slowing_squared = 1;
    for (int panel = 0;; panel++) {
        double pole = slowing_squared / (slowing_squared + 2 * strength * square(at.cosh));
        double longest = smaller(PANEL_POLES * pole, 1);
        double left = (total_bend - at.turned) / 2;
        at = add_panel(&total, base, strength, at, smaller(left, longest));
        slowing_squared = base + strength * (at.turned - at.sinh * at.cosh);
        if (left <= longest) {
            break;
        }
        if (panel == MOST_PANELS) {
            return false;
        }
    }

    end->slowing = sqrt(slowing_squared);
    end->time = time_unit * simd4_sum(total.time);
    end->position =
        (lsi_flat){length_unit * simd4_sum(total.level), length_unit * simd4_sum(total.up)};
    double level_speed = launch.level / end->slowing;
    lsi_flat velocity = {level_speed, level_speed * last_slope};
    end->velocity = velocity;

    /* Scaling the launch keeps its slope, and so the limits of the integrals. Adding its own
     * acceleration to it only starts the same flight later. Together they span the plane. */
    double longer = time_unit * simd4_sum(total.time_change);
    double braking = drag * speed;
    lsi_flat by_scale = {2 * length_unit * simd4_sum(total.level_change) - velocity.level * longer,
                         2 * length_unit * simd4_sum(total.up_change) - velocity.up * longer};
    end->by_scale = by_scale;
    end->by_gravity = (lsi_flat){velocity.level - launch.level + braking * by_scale.level,
                                 velocity.up - launch.up + braking * by_scale.up};
    end->progress_by_scale = progress - end->slowing * longer;
    end->progress_by_gravity = end->slowing * (1 - braking * longer) - 1;
    return true;
}
