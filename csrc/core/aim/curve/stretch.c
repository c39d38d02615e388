/* The gap is convex but for the bending of the aim point's path, and that can be read off the
 * samples at a stretch's two ends. */
#include "stretch.h"

#include "../../math/quadratic.h"

/* Where shooting fails, its edge is looked for down to this share of the time. */
#define HOLE_RESOLUTION 0.004

/* Closer to such an edge, a root is followed if a tangent puts it within this many spans, down to
 * this share of the time. A tangent that passes this share of the span is not trusted. */
#define EDGE_SPANS 2
#define EDGE_RESOLUTION 1e-8
#define NEAR_EDGE 0.99

/* Samples for which shooting may fail, before a curve counts as riddled with holes. */
#define MOST_FAILURES 32

/* Over this share of the time the gap does not turn twice, even if poor slopes say that it may. */
#define SHORT_SHARE 1e-5

/* A gap whose values and slopes are all under this share of the bending does not follow it. */
#define DEAF_SHARE 1e-3

/* In tolerances of a closed form, which are far finer than the hit that is promised. */
#define MOST_ROUNDING 100

/* The share of an engine's step from a jump at which the gap is clear of it. */
#define JUMP_MARGIN (1.0 / 1000)

/* How much a turret's offsets can bend the gap over a stretch. They matter only near the base or
 * its yaw axis, where the pose swings quickly. */
static double offsets_sag(const lsi_curve *curve, const lsi_sample *a, const lsi_sample *b,
                          double moved) {
    const lsi_problem *problem = curve->problem;
    const ls_turret *turret = problem->turret;
    double off_axis = (a->pointing.off_axis + b->pointing.off_axis - moved) / 2;
    double offsets =
        fabs(turret->pivot.z) + fabs(turret->muzzle.y) + fabs(turret->pivot.x + turret->muzzle.x);
    double range = (fabs(a->pointing.reach + turret->muzzle.z) +
                    fabs(b->pointing.reach + turret->muzzle.z) - moved) /
                   2;
    if (curve->mode != LS_AIM_FIXED_SPEED) {
        offsets += problem->arm_size;
    }
    /* At the edge of either joint's offset the reach has a square root's corner. */
    double lift = fabs(turret->muzzle.y);
    double to_edge = smaller(off_axis - fabs(turret->pivot.x + turret->muzzle.x),
                             sqrt(square(larger(range, 0)) + square(lift)) - lift);
    bool may_cross_edge = a->pointing.shortfall > 0 || b->pointing.shortfall > 0;
    return (may_cross_edge ? 4 * sqrt(offsets * moved) : 0) +
           8 * offsets * smaller(moved / larger(range, offsets), 1) *
               smaller(moved / larger(to_edge, 0), 1);
}

/* A bound on how far the gap can curve downward, as its second derivative times span^2 / 2.
 * Below zero if it is zero all the way. */
static double sag_between(const lsi_curve *curve, const lsi_sample *a, const lsi_sample *b) {
    double span = b->time - a->time;
    double change = b->gap - a->gap;
    double seen = larger(a->slope * span - change, change - b->slope * span);

    /* Half the second derivatives at the ends of the cubic through both aim points. */
    ls_vec3 chord = sub(b->aim, a->aim);
    ls_vec3 first_bend = add_scaled(chord, a->aim_rate, -span);
    ls_vec3 last_bend = add_scaled(scaled(b->aim_rate, span), chord, -1);
    ls_vec3 early = sub(scaled(first_bend, 2), last_bend);
    ls_vec3 late = sub(scaled(last_bend, 2), first_bend);
    double bend = sqrt(larger(dot(early, early), dot(late, late)));
    double sag = bend;

    /* Only bending toward the shooter counts, if the direction to the aim point is known well. */
    ls_vec3 from = a->pointing.pose.direction;
    ls_vec3 to = b->pointing.pose.direction;
    double nearest = smaller(a->pointing.reach, b->pointing.reach);
    if (curve->mode == LS_AIM_FIXED_SPEED && dot(from, to) > 0.5 && bend < 2 * nearest) {
        double outward = smaller(smaller(dot(from, early), dot(from, late)),
                                 smaller(dot(to, early), dot(to, late)));
        sag = smaller(bend * bend / (4 * nearest) - smaller(outward, 1.2 * outward), bend);
    }
    if (curve->problem->turret) {
        sag = larger(sag, 0) + offsets_sag(curve, a, b, length(chord) + bend / 2);
    }
    /* A condition can hold, or all but hold, at every time. The gap is then deaf to the bending. */
    double slopes = (fabs(a->slope) + fabs(b->slope)) * span;
    if (fabs(a->gap) + fabs(b->gap) + slopes < DEAF_SHARE * smaller(sag, length(chord))) {
        return is_root(a) && is_root(b) ? -1 : larger(4 * seen, 0);
    }
    return larger(larger(sag, 1.5 * seen), 0);
}

/* Where, as a share of the span, the two ends' lowered tangents cross. */
static double tangents_cross(const lsi_sample *a, const lsi_sample *b, double sag) {
    double span = b->time - a->time;
    double share =
        (a->gap - b->gap + b->slope * span + sag) / ((b->slope - a->slope) * span + 2 * sag);
    return clamped(share, 0, 1);
}

static double lowest_between(const lsi_sample *a, const lsi_sample *b, double sag) {
    double share = tangents_cross(a, b, sag);
    return a->gap + share * (a->slope * (b->time - a->time) - sag * share);
}

static bool stays_below(const lsi_sample *a, const lsi_sample *b, double sag, double allowance) {
    double change = b->gap - a->gap;
    return fabs(change) >= sag || a->gap + square(change + sag) / (4 * sag) <= allowance;
}

/* The root of the parabola that has one end's gap and slope and the other's gap, as a share of the
 * way from the first. */
static double root_share(const lsi_sample *from, const lsi_sample *to) {
    double slope = from->slope * (to->time - from->time);
    double value = is_root(from) ? 0 : from->gap;
    return first_root(value, slope, to->gap - value - slope);
}

/* Whether no barrel can point at the aim point anywhere in the stretch: it stays inside
 * the offsets. */
static bool is_out_of_sight(const ls_turret *turret, const lsi_sample *a, const lsi_sample *b) {
    double moved = (b->time - a->time) * larger(length(a->aim_rate), length(b->aim_rate));
    /* About the yaw axis they fill a cylinder, which holds the chord between any two of its points.
     */
    double sideways = fabs(turret->pivot.x + turret->muzzle.x);
    double bend = (b->time - a->time) * distance(a->aim_rate, b->aim_rate) +
                  length(sub(sub(b->aim, a->aim), scaled(a->aim_rate, b->time - a->time)));
    if (larger(a->pointing.off_axis, b->pointing.off_axis) + bend <
        sideways - larger(a->tolerance, b->tolerance)) {
        return true;
    }
    moved += sqrt(sideways * moved);
    return a->pointing.shortfall + b->pointing.shortfall > 2 * moved && a->pointing.shortfall > 0 &&
           b->pointing.shortfall > 0;
}

/* Shooting does not settle at the edge of the offsets, where the pose is as steep as a square root.
 * Splitting there only finds more noise, so it is left to the fan, as doubt.h says. */
static bool is_pose_noise(const lsi_sample *a, const lsi_sample *b) {
    return (a->pointing.shortfall > 0 || b->pointing.shortfall > 0) && !a->converged &&
           !b->converged && b->time - a->time < HOLE_RESOLUTION * b->time;
}

/* Whether shooting has gone over from one family of launches to another within a moment. */
static bool is_jump(const lsi_sample *a, const lsi_sample *b) {
    double span = b->time - a->time;
    double moved = span * (length(a->aim_rate) + length(b->aim_rate)) + a->tolerance + b->tolerance;
    return span < SHORT_SHARE * b->time && a->converged && b->converged &&
           distance(a->aim, b->aim) > 100 * (moved + distance(a->target, b->target));
}

/* A gap that jumps at an engine's steps may reach zero only at the tip of a tooth. So near zero, it
 * is sampled on each side of every jump. NaN if the stretch needs no such sample. */
static double beside_jump(const lsi_curve *curve, const lsi_sample *a, const lsi_sample *b) {
    double tooth = larger(a->tooth, b->tooth);
    if (tooth > 2 * b->tolerance && smaller(fabs(a->gap), fabs(b->gap)) < tooth) {
        double step = step_of(curve->problem->projectile);
        double nearest = floor((a->time + b->time) / (2 * step) + 0.5);
        for (int side = -1; side <= 1; side += 2) {
            double time = (nearest + side * JUMP_MARGIN) * step;
            if (time > a->time && time < b->time) {
                return time;
            }
        }
    }
    return (double)NAN;
}

LSI_INLINE bool has_no_middle(const lsi_curve *curve, const lsi_sample *a, const lsi_sample *b) {
    return b->time - a->time <= 4 * DBL_EPSILON * (b->time + curve->problem->delay) + DBL_MIN;
}

bool lsi_is_lost_in_rounding(const lsi_curve *curve, const lsi_sample *a, const lsi_sample *b) {
    return a->gap * b->gap < 0 && has_no_middle(curve, a, b) && !is_root(a) && !is_root(b) &&
           has_closed_form(curve->problem->projectile) &&
           fabs(b->gap) <= MOST_ROUNDING * b->tolerance;
}

/* A base that flings the muzzle as fast as the shot leaves it makes a curve that is full of holes.
 * Their edges say little, and the fan covers those times anyway. */
static bool is_riddled(const lsi_curve *curve, const lsi_split_history *history) {
    return history->failures > MOST_FAILURES && !is_zero(curve->problem->spin);
}

/* For a stretch that is too short to be split for its own sake, and has one end in a hole or beyond
 * the limit. A clamp ends the curve just where the speed stops rising, so a root may be right at
 * that edge: Newton's method goes for it from the usable end. NaN if that points to none. */
static double root_by_edge(const lsi_curve *curve, const lsi_sample *a, const lsi_sample *b) {
    const lsi_sample *usable = is_usable(a) ? a : b;
    double span = b->time - a->time, step = -usable->gap / usable->slope;
    double share = (usable == a ? step : -step) / span;
    if (!curve->problem->projectile->has_phases || !is_usable(usable) || is_root(usable) ||
        !(share > 0 && share < EDGE_SPANS) || span < EDGE_RESOLUTION * b->time) {
        return (double)NAN;
    }
    return share < NEAR_EDGE ? usable->time + step : a->time + span / 2;
}

double lsi_split_time(const lsi_curve *curve, const lsi_split_history *history, const lsi_sample *a,
                      const lsi_sample *b) {
    double span = b->time - a->time;
    double middle = a->time + span / 2;
    if (isnan(a->gap + b->gap)) {
        bool is_edge = !(isnan(a->gap) && isnan(b->gap)) && !is_riddled(curve, history);
        if (!is_edge || !(b->time > history->least_time)) {
            return (double)NAN;
        }
        return span > HOLE_RESOLUTION * b->time ? middle : root_by_edge(curve, a, b);
    }
    if (a->beyond || b->beyond) {
        bool may_open =
            a->beyond != b->beyond || lowest_between(a, b, larger(sag_between(curve, a, b), 0)) < 0;
        if (!may_open || !(b->time > history->least_time)) {
            return (double)NAN;
        }
        return span > LSI_BEYOND_RESOLUTION * b->time ? middle : root_by_edge(curve, a, b);
    }
    if (has_no_middle(curve, a, b)) {
        /* A jump in the target is no hit; one in the shooting may hide one. */
        curve->problem->unsure |= a->gap * b->gap < 0 && !(a->converged && b->converged) &&
                                  distance(a->target, b->target) <= a->tolerance;
        return (double)NAN;
    }
    if (is_jump(a, b)) {
        add_doubt(curve->problem, a->time, b->time);
        return (double)NAN;
    }
    double tip = beside_jump(curve, a, b);
    if (!isnan(tip)) {
        return tip;
    }
    bool above = a->gap > a->tolerance || b->gap > b->tolerance;
    bool below = a->gap < -a->tolerance || b->gap < -b->tolerance;
    bool touches = is_root(a) || is_root(b);
    double share = 0.5;
    if (!(above && below)) {
        if (curve->problem->turret &&
            (is_out_of_sight(curve->problem->turret, a, b) || is_pose_noise(a, b))) {
            return (double)NAN;
        }
        double sag = sag_between(curve, a, b);
        if ((a->slope * b->slope > 0 && span <= SHORT_SHARE * b->time) || sag < 0) {
            return (double)NAN;
        }
        double allowance = touches ? 2 * larger(a->tolerance, b->tolerance) : 0;
        /* The gap may just touch zero at a corner, as when a bomb is dropped at no speed. */
        double margin = touches ? -allowance : a->tolerance + 1e-4 * smaller(a->gap, b->gap);
        double lowest = lowest_between(a, b, sag);
        if ((below || lowest >= margin) && (above || stays_below(a, b, sag, allowance))) {
            return (double)NAN;
        }
        if (a->slope * b->slope < 0) {
            bool is_corner = above && !touches && a->slope < 0 &&
                             fabs(lowest_between(a, b, 0)) < 1e-3 * (a->gap + b->gap);
            share = is_corner ? tangents_cross(a, b, 0)
                              : clamped(a->slope / (a->slope - b->slope), 0.1, 0.9);
        }
    }
    if ((above && below) || (is_root(a) && a->slope * b->gap < 0)) {
        bool from_b = fabs(b->gap) < fabs(a->gap) || is_root(a);
        double root = from_b ? 1 - root_share(b, a) : root_share(a, b);
        share = root > (is_root(a) ? 0.01 : 0) && root < 1 ? root : share;
    }
    double time = a->time + span * share;
    return !history->stalled && time > a->time && time < b->time ? time : middle;
}
