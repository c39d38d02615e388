/* Steps along the curve, and splits each stretch until it is shown to hold no root. Stepping to the
 * predicted root makes the same loop Newton's method. */
#include "scan.h"

#include "../../math/quadratic.h"
#include "../../physics/forces.h"
#include "../problem/out_of_range.h"
#include "../problem/parting.h"
#include "doubt.h"
#include "guess.h"

/* How many times later the next sample may be. The first is also for a target far behind. */
#define GROWTH 4.0
#define GROWTH_IN_AIR 2.5
#define GROWTH_WITH_FORCE 1.5

/* Spin turns the whole curve; this many radians are a safe step. */
#define SAFE_TURN 0.8

/* No hole, nor too high a speed, is looked into before this share of the first step. */
#define EARLIEST_SHARE 1e-4

/* A shot that is all but dropped, and is this many ranges away, is not followed. */
#define FAR_GONE 1e3

LSI_INLINE lsi_sample *cleared(lsi_scan *scan) {
    return &scan->samples[scan->order[0]];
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
        step = larger(2 * step, LSI_BEYOND_RESOLUTION * from->time);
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
    scan->history.failures += isnan(sample->gap) ? 1 : 0;
}

/* The nearer end. But under a clamp all launches that are too fast fly alike, so shooting from one
 * of them fails. */
static const lsi_sample *better_guess(const lsi_scan *scan, const lsi_sample *a,
                                      const lsi_sample *b, double time) {
    if (scan->curve.problem->projectile->has_phases && is_usable(a) != is_usable(b)) {
        return is_usable(a) ? a : b;
    }
    return time - a->time < b->time - time || isnan(b->gap) ? a : b;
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

static bool has_parted(lsi_scan *scan) {
    const lsi_curve *curve = &scan->curve;
    const lsi_sample *from = cleared(scan);
    if (curve->mode != LS_AIM_FIXED_SPEED || from->time == 0 ||
        !lsi_has_parted(curve->problem, 0, curve->value, from->time, &scan->last_asked)) {
        return false;
    }
    /* A slower shot can still hit a target that these have left behind. */
    scan->last_below = from->gap < 0 ? curve->problem->projectile->def.lifetime : scan->last_below;
    return true;
}

void lsi_scan_start(lsi_scan *scan, double time) {
    for (int i = 0; i <= LSI_SCAN_DEPTH; i++) {
        scan->order[i] = i;
    }
    scan->ahead = 0;
    scan->curvature = 0;
    scan->last_root = scan->last_below = time;
    scan->history = (lsi_split_history){0};
    scan->finished = false;
    lsi_curve_at(&scan->curve, time, NULL, cleared(scan));
    scan->first_gap = cleared(scan)->gap;
    scan->precise_until = scan->last_asked = 0;
}

const lsi_sample *lsi_scan_next(lsi_scan *scan, double until) {
    lsi_problem *problem = scan->curve.problem;
    while (!scan->finished && cleared(scan)->time < until && !must_stop(problem)) {
        if (scan->ahead == 0) {
            if (!pass_out_of_range(scan) || has_parted(scan)) {
                scan->finished = true;
                break;
            }
            double time = next_time(scan, cleared(scan));
            scan->history.least_time =
                cleared(scan)->time == 0 ? EARLIEST_SHARE * time : scan->history.least_time;
            push_sample(scan, time, cleared(scan));
        }
        int index = scan->order[scan->ahead];
        const lsi_sample *a = cleared(scan);
        const lsi_sample *b = &scan->samples[index];
        if (scan->history.stalled && !(a->converged && b->converged) && !scan->curve.precise &&
            b->time - a->time < 0.01 * b->time) {
            retrace_precisely(scan);
            continue;
        }
        double time = lsi_split_time(&scan->curve, &scan->history, a, b);
        if (!isnan(time)) {
            double least_gap = smaller(fabs(a->gap), fabs(b->gap));
            bool is_bracket = a->gap * b->gap < 0 && !is_root(a) && !a->beyond && !b->beyond;
            bool is_lopsided = smaller(time - a->time, b->time - time) < (b->time - a->time) / 64;
            push_sample(scan, time, better_guess(scan, a, b, time));
            double gap = scan->samples[scan->order[scan->ahead]].gap;
            scan->history.stalled = !scan->history.stalled && (is_bracket || is_lopsided) &&
                                    !(fabs(gap) < least_gap / 2);
            continue;
        }
        if (pose_changes_flight(problem)) {
            lsi_note_doubt(problem, a, b);
        }
        lsi_note_close_pass(&scan->curve, a, b);
        if (lsi_is_lost_in_rounding(&scan->curve, a, b)) {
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
