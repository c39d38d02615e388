#include "walk.h"

#include "../curve/doubt.h"

/* A step of the walk changes the time by no more than this share, and the aim by this angle. */
#define WALK_GROWTH 1.05
#define WALK_ANGLE 0.01

/* An aim that whirls is followed less closely, but in at least this many steps to a window. */
#define FEWEST_WALK_STEPS 16

/* Between two different refusals, an allowed shot is sought down to this share of the time. */
#define SLIT_SHARE 1e-6

typedef struct judged_sample {
    lsi_sample sample;
    lsi_verdict verdict;
    bool is_judged; /* obstacles are costly, so a shot that is too fast to matter is not */
} judged_sample;

static void judge_once(lsi_free_search *search, judged_sample *made) {
    if (!made->is_judged) {
        made->verdict = lsi_offer_sample(search, &made->sample);
        made->is_judged = true;
    }
}

static judged_sample judge_at(lsi_free_search *search, double time, const lsi_sample *near) {
    judged_sample made = {.is_judged = false};
    lsi_curve_at(&search->curve, time, near, &made.sample);
    judge_once(search, &made);
    return made;
}

static bool is_done_before(const lsi_free_search *search, double time) {
    double useful = search->found ? search->best.time : search->rival;
    bool is_unbeatable =
        search->wants_slowest ? search->found && search->best.speed == 0 : useful <= time;
    return is_unbeatable || must_stop(search->problem);
}

/* Whether an allowed shot may lie between two. Shots that run too fast in opposite directions have
 * one between them that hardly runs at all. */
static bool differ(const lsi_free_search *search, const judged_sample *from,
                   const judged_sample *to) {
    lsi_verdict a = from->verdict, b = to->verdict;
    int shared_limits = a.sides & b.sides;
    if (shared_limits == LSI_RUNS_TOO_FAST) {
        ls_vec3 level =
            across(from->sample.pointing.pose.direction, search->problem->projectile->up);
        return dot(level, to->sample.pointing.pose.direction) < 0;
    }
    return !shared_limits && verdicts_differ(a, b);
}

/* From the pivot to the aim point. */
static double lever_of(const lsi_free_search *search, const lsi_sample *sample) {
    const ls_turret *turret = search->problem->turret;
    return fabs(sample->pointing.reach + (turret ? turret->muzzle.z : 0));
}

/* About how long the aim point must move before a turret's offsets or limits can allow it. */
static double time_to_allowed(const lsi_free_search *search, const judged_sample *from) {
    const lsi_pointing *pointing = &from->sample.pointing;
    if (from->verdict.status != LS_JOINT_LIMIT) {
        return larger(pointing->shortfall, -pointing->reach) / length(from->sample.aim_rate);
    }
    lsi_pose limited = pointing->pose;
    ls_angles angles;
    lsi_fit_joints(search->problem, &limited, 0, &angles);
    double angle = smaller(distance(limited.direction, pointing->pose.direction), 1);
    return angle * lever_of(search, &from->sample) / length(from->sample.aim_rate);
}

static bool is_inside_turret(const lsi_sample *sample) {
    return sample->pointing.shortfall > 0 || sample->pointing.reach < 0;
}

/* Whether a change of verdict between two samples is known closely enough. */
static bool is_resolved(const lsi_free_search *search, const judged_sample *a,
                        const judged_sample *b) {
    double span = b->sample.time - a->sample.time;
    bool is_edge = a->verdict.status == LS_OK || b->verdict.status == LS_OK;
    if (!is_edge && 4 * span < larger(time_to_allowed(search, a), time_to_allowed(search, b))) {
        return true;
    }
    /* A joint with no play allows a single time. */
    bool is_pinched = a->verdict.sides != 0 && b->verdict.sides != 0;
    /* Where a target reaches the muzzle the speed falls to zero, so no share of it is small. */
    bool is_drop = is_inside_turret(&a->sample) || is_inside_turret(&b->sample);
    double share = is_pinched ? 1e-15
                   : is_drop  ? by_physics(search, 1e-10, 1e-9)
                   : is_edge  ? by_physics(search, 1e-10, 1e-7)
                              : SLIT_SHARE;
    return !(span > share * b->sample.time);
}

/* Bisects each change of verdict between two steps. That finds the edges of what is allowed, and
 * any gap between two different obstacles or limits. */
static void look_between(lsi_free_search *search, judged_sample from, const judged_sample *to) {
    for (int changes = 0; changes < 8 && differ(search, &from, to); changes++) {
        judged_sample beyond = *to;
        while (!is_resolved(search, &from, &beyond)) {
            if (is_done_before(search, from.sample.time)) {
                return;
            }
            judged_sample middle =
                judge_at(search, (from.sample.time + beyond.sample.time) / 2, &from.sample);
            *(differ(search, &from, &middle) ? &beyond : &from) = middle;
        }
        from = beyond;
    }
}

static double walk_step(const lsi_free_search *search, const judged_sample *judged, double width) {
    const lsi_sample *from = &judged->sample;
    double turning = length(across(from->aim_rate, from->pointing.pose.direction));
    double by_angle = larger(WALK_ANGLE * lever_of(search, from) / turning,
                             smaller(1e-3 * from->time, width / FEWEST_WALK_STEPS));
    double step = smaller(by_angle, lsi_longest_step(&search->curve, from, WALK_GROWTH));

    /* Where nothing can be found for a while, half of that while is passed over. */
    double idle = time_to_allowed(search, judged);
    if (search->found && search->wants_slowest) {
        double excess = speed_of(search, from) - search->best.speed;
        idle = larger(excess * from->coast / (length(from->aim_rate) + search->best.speed), idle);
    }
    if (judged->verdict.sides >= LSI_RUNS_TOO_FAST) {
        double speed = speed_of(search, from);
        lsi_speed_excess excess =
            lsi_speed_excess_of(search->problem, from->pointing.pose.direction, speed);
        double pace = length(from->aim_rate) + speed + fabs(from->boost_rate);
        idle = larger(larger(excess.level, excess.upward) * from->coast / pace, idle);
    }
    step = larger(smaller(idle / 2, lsi_longest_step(&search->curve, from, 2)), step);
    return larger(step, 4 * DBL_EPSILON * from->time);
}

static void walk(lsi_free_search *search, lsi_time_window span) {
    judged_sample from = judge_at(search, first_time_in(span), NULL);
    while (from.sample.time < span.closes && !is_done_before(search, from.sample.time)) {
        double time = smaller(from.sample.time + walk_step(search, &from, span.closes - span.opens),
                              span.closes);
        judged_sample to = {.is_judged = false};
        lsi_curve_at(&search->curve, time, &from.sample, &to.sample);
        lsi_note_close_pass(&search->curve, &from.sample, &to.sample);
        double least = smaller(speed_of(search, &from.sample), speed_of(search, &to.sample));
        bool may_improve =
            !(search->found && search->wants_slowest && least > 1.01 * search->best.speed);
        if (may_improve) {
            judge_once(search, &from);
            judge_once(search, &to);
            look_between(search, from, &to);
        }
        if (may_improve && search->wants_slowest &&
            needed_speed_rate(&search->curve, &from.sample) < 0 &&
            needed_speed_rate(&search->curve, &to.sample) > 0) {
            lsi_sample dip = lsi_slowest_between(search, from.sample, to.sample);
            lsi_offer_sample(search, &dip);
        }
        from = to;
    }
}

/* The parts of a window that a lower speed's did not cover. */
static void walk_beside(lsi_free_search *search, lsi_time_window span,
                        const lsi_window_list *walked) {
    bool is_whole = true;
    for (int i = 0; i < walked->count; i++) {
        lsi_time_window inner = walked->spans[i];
        if (inner.closes >= span.opens && inner.opens <= span.closes) {
            if (inner.opens > span.opens) {
                walk(search, (lsi_time_window){span.opens, inner.opens});
            }
            span.opens = inner.closes;
            is_whole = false;
        }
    }
    if (is_whole || span.closes > span.opens) {
        walk(search, span);
    }
}

lsi_window_list lsi_walk_windows(lsi_free_search *search, double speed,
                                 const lsi_window_list *walked) {
    lsi_window_scan windows;
    lsi_time_window span;
    lsi_window_list seen = {.count = 0};
    lsi_start_windows(&windows, search, speed, 0);
    while (lsi_next_window(&windows, &span) && !is_done_before(search, span.opens)) {
        walk_beside(search, span, walked);
        if (search->found && !search->wants_slowest) {
            break;
        }
        if (seen.count < LSI_KEPT_WINDOWS) {
            seen.spans[seen.count++] = span;
        }
    }
    return seen;
}
