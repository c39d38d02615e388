/* The gap is convex but for the bending of the aim point's path, and that can be read off the
 * samples at a stretch's two ends. So each stretch is either shown to hold no root, or split.
 * Stepping to the predicted root makes the same loop Newton's method. */
#include "scan.h"

#include "../../math/quadratic.h"
#include "../../physics/forces.h"
#include "../problem/out_of_range.h"
#include "doubt.h"
#include "guess.h"

/* How many times later the next sample may be. The first is also for a target far behind. */
#define GROWTH 4.0
#define GROWTH_IN_AIR 2.5
#define GROWTH_WITH_FORCE 1.5

/* Spin turns the whole curve; this many radians are a safe step. */
#define SAFE_TURN 0.8

/* Where shooting fails, its edge is looked for down to this share of the time. */
#define HOLE_RESOLUTION 0.004

#define MOST_FAILURES 32

/* The same where the speed needed is far above the limit, so that no root can be allowed. */
#define BEYOND_RESOLUTION 0.03

/* Neither is looked for before this share of the first step. */
#define EARLIEST_SHARE 1e-4

/* Over this share of the time the gap does not turn twice, even if poor slopes say that it may. */
#define SHORT_SHARE 1e-5

/* A gap whose values and slopes are all under this share of the bending does not follow it. */
#define DEAF_SHARE 1e-3

/* A shot that is all but dropped, and is this many ranges away, is not followed. */
#define FAR_GONE 1e3

/* In tolerances of a closed form, which are far finer than the hit that is promised. */
#define MOST_ROUNDING 100

/* The share of an engine's step from a jump at which the gap is clear of it. */
#define JUMP_MARGIN (1.0 / 1000)

LSI_INLINE lsi_sample *cleared(lsi_scan *scan) {
    return &scan->samples[scan->order[0]];
}

LSI_INLINE bool is_root(const lsi_sample *sample) {
    return fabs(sample->gap) <= sample->tolerance;
}

/* How much a turret's offsets can bend the gap over a stretch. They matter only near the base or
 * its yaw axis, where the pose swings quickly. */
static double offsets_sag(const lsi_scan *scan, const lsi_sample *a, const lsi_sample *b,
                          double moved) {
    const lsi_problem *problem = scan->curve.problem;
    const ls_turret *turret = problem->turret;
    double off_axis = (a->pointing.off_axis + b->pointing.off_axis - moved) / 2;

    double offsets =
        fabs(turret->pivot.z) + fabs(turret->muzzle.y) + fabs(turret->pivot.x + turret->muzzle.x);
    double range = (fabs(a->pointing.reach + turret->muzzle.z) +
                    fabs(b->pointing.reach + turret->muzzle.z) - moved) /
                   2;
    if (scan->curve.mode != LS_AIM_FIXED_SPEED) {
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
static double sag_between(const lsi_scan *scan, const lsi_sample *a, const lsi_sample *b) {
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
    if (scan->curve.mode == LS_AIM_FIXED_SPEED && dot(from, to) > 0.5 && bend < 2 * nearest) {
        double outward = smaller(smaller(dot(from, early), dot(from, late)),
                                 smaller(dot(to, early), dot(to, late)));
        sag = smaller(bend * bend / (4 * nearest) - smaller(outward, 1.2 * outward), bend);
    }
    if (scan->curve.problem->turret) {
        sag = larger(sag, 0) + offsets_sag(scan, a, b, length(chord) + bend / 2);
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
static double beside_jump(const lsi_scan *scan, const lsi_sample *a, const lsi_sample *b) {
    double tooth = larger(a->tooth, b->tooth);
    if (tooth > 2 * b->tolerance && smaller(fabs(a->gap), fabs(b->gap)) < tooth) {
        double step = step_of(scan->curve.problem->projectile);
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

LSI_INLINE bool has_no_middle(const lsi_scan *scan, const lsi_sample *a, const lsi_sample *b) {
    return b->time - a->time <= 4 * DBL_EPSILON * (b->time + scan->curve.problem->delay) + DBL_MIN;
}

/* Where the gap is as steep as a square root, rounding can carry it right over the tolerance. */
static bool is_lost_in_rounding(const lsi_scan *scan, const lsi_sample *a, const lsi_sample *b) {
    return a->gap * b->gap < 0 && has_no_middle(scan, a, b) && !is_root(a) && !is_root(b) &&
           has_closed_form(scan->curve.problem->projectile) &&
           fabs(b->gap) <= MOST_ROUNDING * b->tolerance;
}

/* A base that flings the muzzle as fast as the shot leaves it makes a curve that is full of holes.
 * Their edges say little, and the fan covers those times anyway. */
static bool is_riddled(const lsi_scan *scan) {
    return scan->failures > MOST_FAILURES && !is_zero(scan->curve.problem->spin);
}

/* NaN if the stretch holds no root, else the time at which to split it. */
static double split_time(lsi_scan *scan, const lsi_sample *a, const lsi_sample *b) {
    double span = b->time - a->time;
    double middle = a->time + span / 2;
    if (isnan(a->gap + b->gap)) {
        bool is_edge = !(isnan(a->gap) && isnan(b->gap)) && !is_riddled(scan);
        return is_edge && span > HOLE_RESOLUTION * b->time && b->time > scan->least_time
                   ? middle
                   : (double)NAN;
    }
    if (a->beyond || b->beyond) {
        bool may_open =
            a->beyond != b->beyond || lowest_between(a, b, larger(sag_between(scan, a, b), 0)) < 0;
        return may_open && b->time > scan->least_time && span > BEYOND_RESOLUTION * b->time
                   ? middle
                   : (double)NAN;
    }
    if (has_no_middle(scan, a, b)) {
        /* A jump in the target is no hit; one in the shooting may hide one. */
        scan->curve.problem->unsure |= a->gap * b->gap < 0 && !(a->converged && b->converged) &&
                                       distance(a->target, b->target) <= a->tolerance;
        return (double)NAN;
    }
    if (is_jump(a, b)) {
        add_doubt(scan->curve.problem, a->time, b->time);
        return (double)NAN;
    }
    double tip = beside_jump(scan, a, b);
    if (!isnan(tip)) {
        return tip;
    }
    bool above = a->gap > a->tolerance || b->gap > b->tolerance;
    bool below = a->gap < -a->tolerance || b->gap < -b->tolerance;
    bool touches = is_root(a) || is_root(b);
    double share = 0.5;
    if (!(above && below)) {
        if (scan->curve.problem->turret &&
            (is_out_of_sight(scan->curve.problem->turret, a, b) || is_pose_noise(a, b))) {
            return (double)NAN;
        }
        double sag = sag_between(scan, a, b);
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
    return !scan->stalled && time > a->time && time < b->time ? time : middle;
}

double lsi_longest_step(const lsi_curve *curve, const lsi_sample *from, double growth) {
    const lsi_problem *problem = curve->problem;
    const ls_projectile *projectile = problem->projectile;
    double step = from->time * (growth - 1);
    if (from->time == 0) {
        /* About the time in which anything at play covers the distance to the target. */
        double range = length(from->aim) + problem->arm_size;
        double pace = length(from->aim_rate) + from->front_rate +
                      sqrt(length(projectile->pull) * range) + settling_rate(projectile, 0) * range;
        step = (growth - 1) * range / pace;
    }
    if (!has_closed_form(projectile)) {
        step = smaller(SAFE_TURN / turning_rate(projectile), step);
    }
    if (!target_body(problem->target)) {
        step = smaller(step, lsi_smooth_after(problem, from->time) - from->time);
    }
    return smaller(step, projectile->def.lifetime - from->time);
}

static double growth_for(const lsi_problem *problem, const lsi_sample *from) {
    const ls_projectile *projectile = problem->projectile;
    if (from->slope > 0 && from->gap > 2 * length(problem->start.position) && !from->beyond) {
        return GROWTH;
    }
    return has_closed_form(projectile) ? GROWTH
           : is_smooth(projectile)     ? GROWTH_IN_AIR
                                       : GROWTH_WITH_FORCE;
}

/* The predicted root, if that is within a safe step. */
static double next_time(const lsi_scan *scan, const lsi_sample *from) {
    const lsi_curve *curve = &scan->curve;
    const ls_projectile *projectile = curve->problem->projectile;
    double longest = lsi_longest_step(curve, from, growth_for(curve->problem, from));
    double step = first_root(is_root(from) ? 0 : from->gap, from->slope, scan->curvature / 2);
    if (from->beyond) {
        step = larger(2 * step, BEYOND_RESOLUTION * from->time);
    } else if (is_root(from)) {
        step = larger(step, 1e-3 * from->time);
    } else if (step == LSI_INFINITY && from->slope * from->gap < 0) {
        /* Heading for a near miss: a sample on its far side is the quickest way to show it. */
        step = larger(-2 * from->slope / scan->curvature, 1e-3 * from->time);
    }
    step = smaller(step, longest);
    if (from->time == 0 && step < longest && has_air_drag(projectile) &&
        curve->mode == LS_AIM_FIXED_SPEED && target_body(curve->problem->target)) {
        step = lsi_guess_time(curve, step, smaller(2 * longest, projectile->def.lifetime));
    }
    double least = 4 * DBL_EPSILON * (from->time + curve->problem->delay) + DBL_MIN;
    return smaller(from->time + larger(step, least), projectile->def.lifetime);
}

static void push_sample(lsi_scan *scan, double time, const lsi_sample *near) {
    if (scan->ahead == LSI_SCAN_DEPTH) {
        /* The furthest sample makes room; its stretch is stepped through again later. */
        int freed = scan->order[1];
        for (int i = 1; i < LSI_SCAN_DEPTH; i++) {
            scan->order[i] = scan->order[i + 1];
        }
        scan->order[scan->ahead--] = freed;
    }
    /* A launch that is far too fast is a poor guess for any but its neighbours. */
    near = near->beyond && time > 1.2 * near->time ? NULL : near;
    lsi_sample *sample = &scan->samples[scan->order[++scan->ahead]];
    lsi_curve_at(&scan->curve, time, near, sample);
    scan->failures += isnan(sample->gap) ? 1 : 0;
}

static void restart_at(lsi_scan *scan, double time, const lsi_sample *near) {
    lsi_sample sample;
    lsi_curve_at(&scan->curve, time, near, &sample);
    *cleared(scan) = sample;
    scan->curvature = 0;
}

/* A rough sample can be on the wrong side of a root that is right beside it, and the bracket then
 * closes on nothing. Goes back before the stretch, to come through it again in full precision. */
static void retrace_precisely(lsi_scan *scan) {
    const lsi_sample *from = cleared(scan);
    scan->curve.precise = true;
    scan->precise_until = 2 * scan->samples[scan->order[scan->ahead]].time - from->time;
    scan->ahead = 0;
    if (!from->converged) {
        double back = smaller(4 * fabs(from->gap / from->slope), from->time / 16);
        restart_at(scan, larger(from->time - back, scan->last_root), from);
    }
}

/* Jumps over the time in which the target is out of reach. False if that is all that is left. */
static bool pass_out_of_range(lsi_scan *scan) {
    const lsi_curve *curve = &scan->curve;
    lsi_problem *problem = curve->problem;
    const lsi_sample *from = cleared(scan);
    bool is_fixed = curve->mode == LS_AIM_FIXED_SPEED;
    double speed = is_fixed ? curve->value : problem->speed;
    bool is_nearing = from->slope < 0 && target_body(problem->target);
    bool is_useless = is_fixed && (from->gap <= from->tolerance || is_nearing);
    if (curve->branch & LSI_REVERSED) {
        /* The point lies between the muzzle and the pivot, which leaves ever slower launches. */
        double slowest =
            speed_of_reach(problem->projectile, from->coast, -1.01 * problem->turret->muzzle.z);
        bool is_far_gone = -from->pointing.reach >
                           FAR_GONE * (length(problem->start.position) + problem->arm_size);
        if ((slowest < speed && problem->options->mode == LS_AIM_FIXED_SPEED) ||
            (is_far_gone && from->slope < 0 && !is_zero(problem->projectile->pull))) {
            return false;
        }
        is_useless = is_useless && from->pointing.reach > 0;
        speed = smaller(slowest, speed);
    }
    if (is_useless || !has_envelope(problem, speed)) {
        return true;
    }
    double time = lsi_first_in_range(problem, speed, 0, from->time);
    if (time > from->time && time < LSI_INFINITY) {
        restart_at(scan, time, from);
    }
    return time < LSI_INFINITY;
}

/* Spares the laps of a target that the shots have left behind. Asked at times that double. */
static bool is_left_behind(lsi_scan *scan) {
    const lsi_curve *curve = &scan->curve;
    const lsi_sample *from = cleared(scan);
    if (curve->mode != LS_AIM_FIXED_SPEED || target_body(curve->problem->target) ||
        !(from->gap < 0) || from->time < 2 * scan->last_asked) {
        return false;
    }
    scan->last_asked = from->time;
    if (!lsi_is_outrun(curve->problem, curve->value, from->time)) {
        return false;
    }
    scan->last_below = curve->problem->projectile->def.lifetime;
    return true;
}

void lsi_scan_start(lsi_scan *scan, double time) {
    for (int i = 0; i <= LSI_SCAN_DEPTH; i++) {
        scan->order[i] = i;
    }
    scan->ahead = scan->failures = 0;
    scan->curvature = 0;

    scan->last_root = scan->last_below = time;
    scan->stalled = false;
    scan->finished = false;
    lsi_curve_at(&scan->curve, time, NULL, cleared(scan));
    scan->first_gap = cleared(scan)->gap;
    scan->least_time = scan->precise_until = scan->last_asked = 0;
}

const lsi_sample *lsi_scan_next(lsi_scan *scan, double until) {
    lsi_problem *problem = scan->curve.problem;
    while (!scan->finished && cleared(scan)->time < until && !must_stop(problem)) {
        if (scan->ahead == 0) {
            if (is_left_behind(scan) || !pass_out_of_range(scan)) {
                scan->finished = true;
                break;
            }
            double time = next_time(scan, cleared(scan));
            scan->least_time = cleared(scan)->time == 0 ? EARLIEST_SHARE * time : scan->least_time;
            push_sample(scan, time, cleared(scan));
        }
        int index = scan->order[scan->ahead];
        const lsi_sample *a = cleared(scan);
        const lsi_sample *b = &scan->samples[index];
        if (scan->stalled && !(a->converged && b->converged) && !scan->curve.precise &&
            b->time - a->time < 0.01 * b->time) {
            retrace_precisely(scan);
            continue;
        }
        double time = split_time(scan, a, b);
        if (!isnan(time)) {
            double least_gap = smaller(fabs(a->gap), fabs(b->gap));
            bool is_bracket = a->gap * b->gap < 0 && !is_root(a) && !a->beyond && !b->beyond;
            bool is_lopsided = smaller(time - a->time, b->time - time) < (b->time - a->time) / 64;
            push_sample(scan, time, time - a->time < b->time - time || isnan(b->gap) ? a : b);
            double gap = scan->samples[scan->order[scan->ahead]].gap;
            scan->stalled =
                !scan->stalled && (is_bracket || is_lopsided) && !(fabs(gap) < least_gap / 2);
            continue;
        }
        if (pose_changes_flight(problem)) {
            lsi_note_doubt(problem, a, b);
        }
        if (problem->turret && scan->curve.branch == LSI_FRONT) {
            lsi_note_close_pass(problem, a, b);
        }
        if (is_lost_in_rounding(scan, a, b)) {
            scan->samples[index].tolerance = fabs(b->gap);
        }
        /* Samples that are all within the tolerance are one touch. */
        bool is_new_root = is_root(b) && !(is_root(a) && a->time > 0);
        if (is_new_root && a->gap * b->slope > 0 && a->time > 0 && !a->beyond) {
            /* The side that it came from is surer than the slope, and callers go by that. */
            scan->samples[index].slope = -b->slope;
        }
        double curvature = (b->slope - a->slope) / (b->time - a->time);
        scan->curvature = isfinite(curvature) && a->beyond == b->beyond ? curvature : 0;
        scan->order[scan->ahead--] = scan->order[0];
        scan->order[0] = index;
        scan->last_below = b->gap < -b->tolerance ? b->time : scan->last_below;
        scan->finished = b->time >= problem->projectile->def.lifetime;
        scan->curve.precise &= !is_new_root && b->time < scan->precise_until;
        if (is_new_root) {
            scan->last_root = b->time;
            return b;
        }
    }
    return NULL;
}
