/* The roots for a speed bound the windows of time in which that speed is enough. The slowest shot
 * is found by lowering the speed until no window is left. Obstacles and limits have no gap to
 * follow, so windows are walked in small steps, looking closer wherever the verdict changes. */
#include "free_speed.h"

#include "../../math/bracket.h"
#include "../curve/doubt.h"
#include "../curve/scan.h"
#include "../problem/validate_shot.h"

/* A step of the walk changes the time by no more than this share, and the aim by this angle. */
#define WALK_GROWTH 1.05
#define WALK_ANGLE 0.01

/* An aim that whirls is followed less closely, but in at least this many steps to a window. */
#define FEWEST_WALK_STEPS 16

/* Between two different refusals, an allowed shot is sought down to this share of the time. */
#define SLIT_SHARE 1e-6

/* Without a limit, allowed shots are sought up to this many times the least speed. */
#define MOST_SPEED_FACTOR 1024

#define MOST_WINDOWS 4096
#define KEPT_WINDOWS 32
#define LAST_LAPS 0.97
#define MOST_SHORTENINGS 8

/* A window whose slowest shot gains less than this share is sampled at this many times. */
#define LEAST_GAIN 1e-5
#define WINDOW_SAMPLES 8

typedef struct free_search {
    lsi_problem *problem;
    lsi_curve curve; /* flown at whatever speed is needed */
    bool wants_slowest;
    double rival; /* a speed or time, from another pose, beyond which nothing is of use */
    bool found;
    ls_shot best;
    ls_status refusal;
} free_search;

typedef struct window {
    double opens, closes;
} window;

/* The first of the windows of one speed, in order. */
typedef struct window_list {
    window spans[KEPT_WINDOWS];
    int count;
} window_list;

typedef struct window_scan {
    lsi_scan scan;
    double opened; /* negative while the speed is not enough */
} window_scan;

static void start_windows(window_scan *windows, const free_search *search, double speed,
                          double time) {
    lsi_curve_init(&windows->scan.curve, search->problem, search->curve.branch, LS_AIM_FIXED_SPEED,
                   speed);
    lsi_scan_start(&windows->scan, time);
    windows->opened = windows->scan.first_gap < 0 ? time : -1;
}

static bool next_window(window_scan *windows, window *found) {
    const lsi_sample *root;
    while ((root = lsi_scan_next(&windows->scan, LSI_INFINITY))) {
        if (root->slope < 0 && windows->opened < 0) {
            windows->opened = root->time;
        } else if (root->slope >= 0) {
            *found = (window){windows->opened < 0 ? root->time : windows->opened, root->time};
            windows->opened = -1;
            return true;
        }
    }
    /* One that no root has closed lasted until the lifetime, a jump or a hole. */
    *found = (window){windows->opened, larger(windows->scan.last_below, windows->opened)};
    windows->opened = -1;
    return found->opens >= 0;
}

static double precision(const free_search *search, double exact, double in_air) {
    return has_closed_form(search->problem->projectile) ? exact : in_air;
}

static double speed_of(const free_search *search, const lsi_sample *sample) {
    return isnan(sample->gap) ? LSI_INFINITY : needed_speed(&search->curve, sample);
}

static double speed_limit(const free_search *search) {
    return smaller(smaller(search->problem->speed, search->curve.fastest), search->rival);
}

static double measure_of(const free_search *search, const ls_shot *shot) {
    return search->wants_slowest ? shot->speed : shot->time;
}

/* Judges the shot, and keeps it if it is the best yet. */
static lsi_verdict offer(free_search *search, const lsi_sample *sample) {
    ls_shot shot;
    lsi_verdict verdict = lsi_validate_free_shot(&search->curve, sample, &shot);
    search->refusal = lsi_furthest_refusal(search->refusal, verdict.status);
    if (verdict.status == LS_OK &&
        (!search->found || measure_of(search, &shot) < measure_of(search, &search->best))) {
        search->best = shot;
        search->found = true;
    }
    return verdict;
}

/* A local minimum of the speed between two samples: a root of its rate, or a corner. */
static lsi_sample slowest_between(free_search *search, lsi_sample low, lsi_sample high) {
    lsi_curve *curve = &search->curve;
    double low_rate = needed_speed_rate(curve, &low);
    double high_rate = needed_speed_rate(curve, &high);
    bool has_dip = low_rate < 0 && high_rate > 0 && low.time < high.time;
    lsi_bracket bracket =
        has_dip ? bracket_of(low.time, low_rate, high.time, high_rate) : (lsi_bracket){0};
    while (bracket_width(&bracket) > precision(search, 1e-13, 1e-7) * high.time &&
           !must_stop(search->problem)) {
        /* Ends that are orders apart are first brought together, by their geometric mean. */
        double time = high.time > 4 * low.time
                          ? bracket_inside(&bracket, sqrt(low.time * high.time))
                          : bracket_next(&bracket);
        if (isnan(time)) {
            break;
        }
        lsi_sample sample;
        lsi_curve_at(curve, time, time - low.time < high.time - time ? &low : &high, &sample);
        if (isnan(sample.gap)) {
            break;
        }
        double rate = needed_speed_rate(curve, &sample);
        if (fabs(rate) * time <= precision(search, 1e-12, 1e-5) * speed_of(search, &sample)) {
            return sample;
        }
        *(bracket_narrow(&bracket, time, rate) ? &low : &high) = sample;
    }
    return speed_of(search, &low) <= speed_of(search, &high) ? low : high;
}

/* A window that is open from the start has its target inside a turret's barrel. */
static double first_time_in(window span) {
    return span.opens > 0 ? span.opens : 1e-6 * span.closes;
}

/* A slow shot in a window of the speed `level`. Corners and holes can lead the search for a dip
 * astray, which shows as a wide window with next to no gain. */
static lsi_sample slowest_in(free_search *search, window span, double level) {
    lsi_sample low, high;
    lsi_curve_at(&search->curve, first_time_in(span), NULL, &low);
    lsi_curve_at(&search->curve, span.closes, NULL, &high);
    lsi_sample slowest = slowest_between(search, low, high);
    double width = high.time - low.time;
    bool is_astray =
        !(speed_of(search, &slowest) < level * (1 - LEAST_GAIN)) && width > 1e-3 * high.time;
    for (int i = 1; i < WINDOW_SAMPLES && is_astray; i++) {
        lsi_sample sample;
        lsi_curve_at(&search->curve, low.time + width * i / WINDOW_SAMPLES, NULL, &sample);
        slowest = speed_of(search, &sample) < speed_of(search, &slowest) ? sample : slowest;
    }
    return slowest;
}

/* Lowers the speed `level` to the least in each window from `time` on, and returns that. */
static double lower_through_windows(free_search *search, double time, double level,
                                    lsi_sample *slowest) {
    const lsi_problem *problem = search->problem;
    for (int i = 0; i < MOST_WINDOWS && level > 0 && !must_stop(problem); i++) {
        window_scan windows;
        window span;
        start_windows(&windows, search, level, time);
        if (!next_window(&windows, &span)) {
            break;
        }
        lsi_sample local = slowest_in(search, span, level);
        double speed = speed_of(search, &local);
        if (speed <= speed_of(search, slowest)) {
            *slowest = local;
        }
        /* The window may hold a lower dip, so it is scanned again unless it gave little. */
        bool has_gained = speed < level * (1 - LEAST_GAIN);
        time = has_gained ? span.opens : span.closes * (1 + LEAST_GAIN);
        level = smaller(speed * (1 - precision(search, 1e-9, 2e-6)), level);
        if (time >= problem->projectile->def.lifetime || (windows.scan.finished && !has_gained)) {
            break;
        }
    }
    return level;
}

/* With nothing to bring it down, the slowest shot is often the longest. But a wind or a target that
 * draws away makes that one so fast that its windows would fill the whole lifetime. */
static void try_shorter_flights(free_search *search, lsi_sample *slowest) {
    double time = slowest->time;
    for (int i = 0; i < MOST_SHORTENINGS; i++) {
        lsi_sample shorter;
        time /= 4;
        lsi_curve_at(&search->curve, time, NULL, &shorter);
        if (speed_of(search, &shorter) > speed_of(search, slowest)) {
            break;
        }
        *slowest = shorter;
    }
}

/* The slowest shot, allowed or not. Its gap is NaN if no speed up to the limit is enough. */
static lsi_sample slowest_of_all(free_search *search) {
    const lsi_problem *problem = search->problem;
    const ls_projectile *projectile = problem->projectile;
    double range = larger(length(problem->start.position), problem->arm_size);
    double lob_time = sqrt(2 * range / length(projectile->pull));
    lsi_sample slowest;
    lsi_curve_at(&search->curve, smaller(projectile->def.lifetime, lob_time), NULL, &slowest);
    double limit = smaller(speed_limit(search), LS_LARGEST);
    if (lob_time > projectile->def.lifetime && limit == LS_LARGEST) {
        try_shorter_flights(search, &slowest);
    }
    double level = smaller(speed_of(search, &slowest) * 1.01, limit);
    if (level == limit) {
        slowest.gap = (double)NAN;
    }
    /* With nothing to bring shots down, each lap of a target is a little slower to hit than the
     * last. Starting with the last few spares going through them all. */
    if (lob_time > projectile->def.lifetime && !target_body(problem->target)) {
        level =
            lower_through_windows(search, LAST_LAPS * projectile->def.lifetime, level, &slowest);
    }
    lower_through_windows(search, 0, level, &slowest);
    return slowest;
}

typedef struct judged_sample {
    lsi_sample sample;
    lsi_verdict verdict;
    bool is_judged; /* obstacles are costly, so a shot that is too fast to matter is not */
} judged_sample;

static void judge_once(free_search *search, judged_sample *made) {
    if (!made->is_judged) {
        made->verdict = offer(search, &made->sample);
        made->is_judged = true;
    }
}

static judged_sample judge_at(free_search *search, double time, const lsi_sample *near) {
    judged_sample made = {.is_judged = false};
    lsi_curve_at(&search->curve, time, near, &made.sample);
    judge_once(search, &made);
    return made;
}

static bool is_done_before(const free_search *search, double time) {
    double useful = search->found ? search->best.time : search->rival;
    bool is_unbeatable =
        search->wants_slowest ? search->found && search->best.speed == 0 : useful <= time;
    return is_unbeatable || must_stop(search->problem);
}

static bool differ(lsi_verdict a, lsi_verdict b) {
    bool share_a_limit = a.sides & b.sides;
    return !share_a_limit &&
           (a.status != b.status || a.sides != b.sides || a.obstacle != b.obstacle);
}

/* From the pivot to the aim point. */
static double lever_of(const free_search *search, const lsi_sample *sample) {
    const ls_turret *turret = search->problem->turret;
    return fabs(sample->pointing.reach + (turret ? turret->muzzle.z : 0));
}

/* About how long the aim point must move before a turret's offsets or limits can allow it. */
static double time_to_allowed(const free_search *search, const judged_sample *from) {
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

/* Bisects each change of verdict between two steps. That finds the edges of what is allowed, and
 * any gap between two different obstacles or limits. */
static void look_between(free_search *search, judged_sample from, const judged_sample *to) {
    /* A joint with no play allows a single time. */
    bool is_pinched = from.verdict.sides != 0 && to->verdict.sides != 0;
    /* Where a target reaches the muzzle the speed falls to zero, so no share of it is small. */
    bool is_drop = is_inside_turret(&from.sample) || is_inside_turret(&to->sample);
    double edge_share = precision(search, 1e-10, is_drop ? 1e-9 : 1e-7);
    for (int changes = 0; changes < 8 && differ(from.verdict, to->verdict); changes++) {
        judged_sample beyond = *to;
        for (;;) {
            bool is_edge = from.verdict.status == LS_OK || beyond.verdict.status == LS_OK;
            double share = is_pinched ? 1e-15 : is_edge || is_drop ? edge_share : SLIT_SHARE;
            double span = beyond.sample.time - from.sample.time;
            if (is_done_before(search, from.sample.time)) {
                return;
            }
            if (!(span > share * to->sample.time) ||
                (!is_edge && 4 * span < larger(time_to_allowed(search, &from),
                                               time_to_allowed(search, &beyond)))) {
                break;
            }
            judged_sample middle = judge_at(search, from.sample.time + span / 2, &from.sample);
            *(differ(from.verdict, middle.verdict) ? &beyond : &from) = middle;
        }
        from = beyond;
    }
}

static double walk_step(const free_search *search, const judged_sample *judged, double width) {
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

static void walk(free_search *search, window span) {
    judged_sample from = judge_at(search, first_time_in(span), NULL);
    while (from.sample.time < span.closes && !is_done_before(search, from.sample.time)) {
        double time = smaller(from.sample.time + walk_step(search, &from, span.closes - span.opens),
                              span.closes);
        judged_sample to = {.is_judged = false};
        lsi_curve_at(&search->curve, time, &from.sample, &to.sample);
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
            lsi_sample dip = slowest_between(search, from.sample, to.sample);
            offer(search, &dip);
        }
        from = to;
    }
}

/* The parts of a window that a lower speed's did not cover. */
static void walk_beside(free_search *search, window span, const window_list *walked) {
    bool is_whole = true;
    for (int i = 0; i < walked->count; i++) {
        window inner = walked->spans[i];
        if (inner.closes >= span.opens && inner.opens <= span.closes) {
            if (inner.opens > span.opens) {
                walk(search, (window){span.opens, inner.opens});
            }
            span.opens = inner.closes;
            is_whole = false;
        }
    }
    if (is_whole || span.closes > span.opens) {
        walk(search, span);
    }
}

/* Returns the windows of this speed. `walked` are those of a lower one. */
static window_list walk_windows(free_search *search, double speed, const window_list *walked) {
    window_scan windows;
    window span;
    window_list seen = {.count = 0};
    start_windows(&windows, search, speed, 0);
    while (next_window(&windows, &span) && !is_done_before(search, span.opens)) {
        walk_beside(search, span, walked);
        if (search->found && !search->wants_slowest) {
            break;
        }
        if (seen.count < KEPT_WINDOWS) {
            seen.spans[seen.count++] = span;
        }
    }
    return seen;
}

/* The slowest shot of all is usually allowed. If not, the first speed to have an allowed shot in
 * its windows has the answer there. */
static void find_slowest(free_search *search) {
    const lsi_problem *problem = search->problem;
    lsi_sample slowest = slowest_of_all(search);
    bool is_known = !isnan(slowest.gap);
    if (is_known && offer(search, &slowest).status == LS_OK) {
        return;
    }
    double typical = length(slowest.target) / slowest.time;
    double limit = speed_limit(search);
    double least = is_known ? larger(speed_of(search, &slowest), typical / 16) : limit;
    if (limit == LSI_INFINITY) {
        least = is_known ? least : typical;
        limit = MOST_SPEED_FACTOR * larger(least, length(problem->start.velocity));
    }
    /* Another pose's shot is likely to be about as slow as this one's, and bounds it well. */
    least = search->rival < LSI_INFINITY ? limit : least;
    window_list walked = {.count = 0};
    double factor = 1.25;
    for (double level = 0; level < limit && !search->found && !must_stop(problem);
         factor *= factor) {
        level = smaller(limit, least * factor);
        walked = walk_windows(search, level, &walked);
    }
}

ls_status lsi_find_free_speed(lsi_problem *problem, ls_shot *shot) {
    bool found = false;
    ls_status refusal = LS_OUT_OF_RANGE;
    for (int branch = 0; branch < LSI_BRANCHES; branch++) {
        ls_aim_mode mode = problem->options->mode;
        if (mode == LS_AIM_TIME ? !has_branch(problem->turret, branch)
                                : !lsi_may_hit_in_branch(problem, branch)) {
            continue;
        }
        free_search search = {problem, .wants_slowest = mode == LS_AIM_LEAST_SPEED,
                              .rival = LSI_INFINITY};
        if (found) {
            search.rival = measure_of(&search, shot) * (1 + 1e-4);
        }
        lsi_curve_init(&search.curve, problem, branch, mode, 0);
        if (mode == LS_AIM_TIME) {
            if (problem->options->value <= problem->projectile->def.lifetime) {
                lsi_sample sample = judge_at(&search, problem->options->value, NULL).sample;
                if (!search.found && pose_changes_flight(problem)) {
                    lsi_note_doubt(problem, &sample, &sample);
                }
            }
        } else if (search.wants_slowest) {
            find_slowest(&search);
        } else {
            walk_windows(&search, problem->speed, &(window_list){.count = 0});
        }
        refusal = lsi_furthest_refusal(refusal, search.refusal);
        if (!search.found) {
            continue;
        }
        double measure = measure_of(&search, &search.best);
        if (!found || (is_tie(problem, measure, measure_of(&search, shot))
                           ? lsi_joint_cost(problem, &search.best) < lsi_joint_cost(problem, shot)
                           : measure < measure_of(&search, shot))) {
            *shot = search.best;
            found = true;
        }
    }
    return found ? LS_OK : refusal;
}
