#include "piece_crossing.h"

#include "../math/quadratic.h"
#include "../math/quintic.h"

#define MOST_ITERATIONS 200

/* Below this many time constants, the first guess at a damped root is as good as the second. */
#define MILD_DAMPING 0.1

/* The share of a gap that is counted on, when a quick bound says that it stays open. */
#define SURELY_OPEN 0.99

static double quintic_crossing(const lsi_piece *piece, const lsi_barrier *barrier, double from,
                               double to) {
    lsi_quintic gap = lsi_quintic_along(piece->terms, barrier->axis, from, to);
    gap.terms[0] -= barrier->level + barrier->rate * from;
    gap.terms[1] -= barrier->rate * (to - from);
    if (gap.terms[0] <= 0) {
        return from;
    }
    double least = gap.terms[0];
    for (int power = 1; power <= LSI_QUINTIC_DEGREE; power++) {
        least += smaller(gap.terms[power], 0);
    }
    if (least > barrier->slack) {
        return LSI_INFINITY;
    }
    double stops[LSI_QUINTIC_DEGREE];
    int count = lsi_quintic_turns(&gap, stops);
    stops[count++] = 1;
    for (int i = 0; i < count; i++) {
        double value = quintic_at(&gap, stops[i]).value;
        if (value <= 0) {
            return at_share(from, to, lsi_quintic_root(&gap, i > 0 ? stops[i - 1] : 0, stops[i]));
        }
        if (value <= barrier->slack) {
            return at_share(from, to, stops[i]);
        }
    }
    return LSI_INFINITY;
}

/* How long a positive gap takes to close, if it grows by slope * t + bend * t^2. */
LSI_INLINE double closing_time(double gap, double slope, double bend, double slack) {
    if (slope >= 0 && !(bend < 0)) {
        return LSI_INFINITY;
    }
    double discriminant = slope * slope - 4 * bend * gap;
    if (slope >= 0 || discriminant > 16 * DBL_EPSILON * slope * slope) {
        return falling_root_by(gap, slope, bend, sqrt(discriminant));
    }
    /* A graze. The square root of a discriminant that is all rounding would lose half the digits,
     * so the time is that of the least gap. */
    return discriminant >= -4 * bend * slack ? -slope / (2 * bend) : LSI_INFINITY;
}

static double parabola_crossing(const lsi_piece *piece, const lsi_barrier *barrier, double from,
                                double to) {
    double bend = dot(piece->terms[2], barrier->axis);
    double rise = dot(piece->terms[1], barrier->axis) - barrier->rate;
    double start = dot(piece->terms[0], barrier->axis) - barrier->level;
    double gap = start + (rise + bend * from) * from;
    if (gap <= 0) {
        return from;
    }
    double time = from + closing_time(gap, rise + 2 * bend * from, bend, barrier->slack);
    if (time <= to) {
        return time;
    }
    return start + (rise + bend * to) * to <= barrier->slack ? to : LSI_INFINITY;
}

typedef struct linear_gap {
    lsi_piece *piece;
    const lsi_barrier *barrier;
    double rise, pull;
} linear_gap;

/* A gap that is all rounding comes back as zero. */
LSI_INLINE lsi_tangent linear_gap_at(const linear_gap *gap, double time) {
    const lsi_barrier *barrier = gap->barrier;
    lsi_linear linear = piece_linear(gap->piece, time);
    double coasted = linear.coast * gap->rise;
    double fallen = linear.fall * gap->pull;
    double level = barrier->level + barrier->rate * time;
    double value = coasted + fallen - level;
    double noise = 2 * DBL_EPSILON * (fabs(coasted) + fabs(fallen) + fabs(level));
    double slope = linear.coast_rate * gap->rise + linear.fall_rate * gap->pull - barrier->rate;
    return (lsi_tangent){fabs(value) > noise ? value : 0, slope};
}

/* The gap's term in t^2 here, if that is negative. Damping only ever weakens it. */
LSI_INLINE double downward_bend(const linear_gap *gap, lsi_tangent here) {
    return smaller(gap->pull - gap->piece->damping * (here.slope + gap->barrier->rate), 0) / 2;
}

/* Whether the gap would stay well open for `span`, even if it bent all the way as it does here. An
 * engine's step may be about to end, and the next one has a whole step's bend at once. */
LSI_INLINE bool stays_open(const linear_gap *gap, lsi_tangent here, double span) {
    double step = step_of(gap->piece->projectile);
    double change = span * (here.slope + downward_bend(gap, here) * (span + 2 * step));
    return SURELY_OPEN * here.value + smaller(change, 0) > gap->barrier->slack;
}

/* Tangents lie below a convex gap, so Newton's method never passes its first root. */
static double convex_crossing(const linear_gap *gap, lsi_tangent here, double time, double to) {
    double slack = gap->barrier->slack;
    for (int i = 0; i < MOST_ITERATIONS && here.slope < 0; i++) {
        double next = smaller(time - here.value / here.slope, to);
        lsi_tangent there = linear_gap_at(gap, next);
        if (there.value <= 0) {
            return next;
        }
        if (!(there.value < here.value)) {
            return here.value <= slack || (next < to && there.slope < 0) ? time : LSI_INFINITY;
        }
        time = next;
        here = there;
    }
    return here.value <= slack ? time : LSI_INFINITY;
}

/* As closing_time, if the bend's term is divided by 1 + fade * t. */
LSI_INLINE double faded_closing_time(lsi_tangent here, double bend, double fade) {
    return closing_time(here.value, here.slope + fade * here.value, bend + fade * here.slope, 0);
}

/* Damping divides the bend's term by about 1 + x / 3 + x^2 / 36, where x is damping * t, and later
 * by 1 + x / 2. A first root gives x for a second, which is mostly within an engine's step. */
LSI_INLINE double damped_closing_time(lsi_tangent here, double bend, double damping) {
    double time = faded_closing_time(here, bend, damping * (1.0 / 3));
    double share = smaller(1.0 / 3 + damping * (1.0 / 36) * time, 0.5);
    return damping * time > MILD_DAMPING ? faded_closing_time(here, bend, damping * share) : time;
}

/* A concave gap has one root at most. Each guess is that of a curve which bends as the gap does,
 * until it is so near that the tangent is as good; under an engine that is exact. */
static double concave_crossing(const linear_gap *gap, lsi_tangent here, double from, double to) {
    double step = step_of(gap->piece->projectile);
    double time = from;
    double closed = LSI_INFINITY;
    for (int i = 0; i < MOST_ITERATIONS; i++) {
        double wait = here.slope < 0 ? -here.value / here.slope : LSI_INFINITY;
        if (time + wait > larger(gap->piece->known_at, from) &&
            time + wait < smaller(gap->piece->known_until, smaller(closed, to))) {
            return time + wait; /* within one step, which is straight */
        }
        double bend = downward_bend(gap, here);
        if (here.value > 0 && wait > step) {
            double next_step = gap->piece->known_until * (1 + 32 * DBL_EPSILON);
            /* A step's slope is that of the curve through the corners, halfway along it. */
            double past_halfway = time - (gap->piece->known_at + step / 2);
            here.slope += is_stepped(gap->piece->projectile) ? 2 * bend * past_halfway : 0;
            wait = larger(damped_closing_time(here, bend, gap->piece->damping),
                          step > 0 ? next_step - time : 0);
        } else if (-wait > step) {
            wait *= 1 + smaller(bend * wait / -here.slope, 0.5);
        }
        double next = smaller(time + wait, to);
        if (fabs(wait) <= 2 * DBL_EPSILON * time) {
            return larger(next, from);
        }
        time = next > from && next < closed ? next : (from + smaller(closed, to)) / 2;
        here = linear_gap_at(gap, time);
        if (here.value == 0 || (time == to && here.value > 0)) {
            return here.value <= gap->barrier->slack ? time : LSI_INFINITY;
        }
        *(here.value > 0 ? &from : &closed) = time;
    }
    return smaller(closed, to);
}

/* Under every engine the velocity moves along a straight line, toward the terminal one, so the gap
 * is either convex or concave throughout. */
static double linear_crossing(lsi_piece *piece, const lsi_barrier *barrier, double from,
                              double to) {
    linear_gap gap = {piece, barrier, dot(piece->terms[1], barrier->axis),
                      dot(piece->projectile->pull, barrier->axis)};
    lsi_tangent first = linear_gap_at(&gap, from);
    if (first.value <= 0) {
        return from;
    }
    if (stays_open(&gap, first, to - from)) {
        return LSI_INFINITY;
    }
    return gap.pull >= piece->damping * gap.rise ? convex_crossing(&gap, first, from, to)
                                                 : concave_crossing(&gap, first, from, to);
}

double lsi_piece_crossing(lsi_piece *piece, const lsi_barrier *barrier, double from, double to) {
    if (piece->form == LSI_PARABOLA) {
        return parabola_crossing(piece, barrier, from, to);
    }
    return piece->form == LSI_LINEAR ? linear_crossing(piece, barrier, from, to)
                                     : quintic_crossing(piece, barrier, from, to);
}

/* Whether linear flight would rise well above `height`, even if it were braked twice as hard as the
 * pull and the damping can brake it. */
static bool surely_rises(const lsi_piece *piece, ls_vec3 normal, double height) {
    double slope = piece_start_slope(piece, normal);
    double braking = 2 * (fabs(dot(piece->projectile->pull, normal)) + piece->damping * slope);
    return slope > 0 && slope * slope > 16 * braking * height;
}

bool lsi_piece_lifts_off(lsi_piece *piece, ls_vec3 normal, double height) {
    if (piece->form == LSI_LINEAR && surely_rises(piece, normal, height)) {
        return true;
    }
    lsi_barrier inner = {normal, -height, 0, 0};
    lsi_barrier outer = {scaled(normal, -1), -height, 0, 0};
    double out = smaller(lsi_piece_crossing(piece, &outer, 0, piece->end), piece->end);
    return !(lsi_piece_crossing(piece, &inner, 0, out) <= out);
}
