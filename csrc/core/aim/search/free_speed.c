/* The slowest shot is found by lowering the speed until no window is left. If that shot is not
 * allowed, or the earliest is wanted, the windows are walked. */
#include "free_speed.h"

#include "../curve/doubt.h"
#include "walk.h"

/* Without a limit, allowed shots are sought up to this many times the least speed. */
#define MOST_SPEED_FACTOR 1024

#define MOST_WINDOWS 4096

/* The share of the lifetime after which a target is on its last laps. */
#define LAST_LAPS 0.97

#define MOST_SHORTENINGS 8
#define MOST_LENGTHENINGS 8

/* A window whose slowest shot gains less than this share is sampled at this many times. */
#define LEAST_GAIN 1e-5
#define WINDOW_SAMPLES 8

static double speed_limit(const lsi_free_search *search) {
    return smaller(smaller(search->problem->speed, search->curve.fastest), search->rival);
}

/* A slow shot in a window of the speed `level`. Corners and holes can lead the search for a dip
 * astray, which shows as a wide window with next to no gain. */
static lsi_sample slowest_in(lsi_free_search *search, lsi_time_window span, double level) {
    lsi_sample low, high;
    lsi_curve_at(&search->curve, first_time_in(span), NULL, &low);
    lsi_curve_at(&search->curve, span.closes, NULL, &high);
    lsi_sample slowest = lsi_slowest_between(search, low, high);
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
static double lower_through_windows(lsi_free_search *search, double time, double level,
                                    lsi_sample *slowest) {
    const lsi_problem *problem = search->problem;
    for (int i = 0; i < MOST_WINDOWS && level > 0 && !must_stop(problem); i++) {
        lsi_window_scan windows;
        lsi_time_window span;
        lsi_start_windows(&windows, search, level, time);
        if (!lsi_next_window(&windows, &span)) {
            break;
        }
        search->has_window = true;
        lsi_sample local = slowest_in(search, span, level);
        double speed = speed_of(search, &local);
        if (speed <= speed_of(search, slowest)) {
            *slowest = local;
        }
        /* The window may hold a lower dip, so it is scanned again unless it gave little. */
        bool has_gained = speed < level * (1 - LEAST_GAIN);
        time = has_gained ? span.opens : span.closes * (1 + LEAST_GAIN);
        level = smaller(speed * (1 - by_physics(search, 1e-9, 2e-6)), level);
        if (time >= problem->projectile->def.lifetime || (windows.scan.finished && !has_gained)) {
            break;
        }
    }
    return level;
}

/* With nothing to bring it down, the slowest shot is often the longest. But a wind or a target that
 * draws away makes that one so fast that its windows would fill the whole lifetime. */
static void try_shorter_flights(lsi_free_search *search, lsi_sample *slowest) {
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

/* A clamp can put the target out of reach of any speed at first. With no limit to go by, the search
 * needs a time at which some speed is enough. */
static void try_longer_flights(lsi_free_search *search, lsi_sample *slowest) {
    double time = slowest->time, lifetime = search->problem->projectile->def.lifetime;
    for (int i = 0; i < MOST_LENGTHENINGS && time < lifetime && isnan(slowest->gap); i++) {
        time = smaller(2 * time, lifetime);
        lsi_curve_at(&search->curve, time, NULL, slowest);
    }
}

/* The slowest shot, allowed or not. Its gap is NaN if no speed up to the limit is enough. */
static lsi_sample slowest_of_all(lsi_free_search *search) {
    const lsi_problem *problem = search->problem;
    const ls_projectile *projectile = problem->projectile;
    double range = larger(length(problem->start.position), problem->arm_size);
    double lob_time = sqrt(2 * range / length(projectile->pull));
    lsi_sample slowest;
    lsi_curve_at(&search->curve, smaller(projectile->def.lifetime, lob_time), NULL, &slowest);
    double limit = smaller(speed_limit(search), LS_LARGEST);
    if (lob_time > projectile->def.lifetime && limit == LS_LARGEST) {
        try_shorter_flights(search, &slowest);
    } else if (isnan(slowest.gap) && limit == LS_LARGEST) {
        try_longer_flights(search, &slowest);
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

/* The slowest shot of all is usually allowed. If not, the first speed to have an allowed shot in
 * its windows has the answer there. */
static void find_slowest(lsi_free_search *search) {
    const lsi_problem *problem = search->problem;
    lsi_sample slowest = slowest_of_all(search);
    bool is_known = !isnan(slowest.gap);
    if (is_known && lsi_offer_sample(search, &slowest).status == LS_OK) {
        return;
    }
    double limit = speed_limit(search);
    if (!is_known && !search->has_window && limit < LS_LARGEST) {
        return;
    }
    double typical = length(slowest.target) / slowest.time;
    double least = is_known ? larger(speed_of(search, &slowest), typical / 16) : limit;
    if (limit == LSI_INFINITY) {
        least = is_known ? least : typical;
        limit = MOST_SPEED_FACTOR * larger(least, length(problem->start.velocity));
    }
    /* Another pose's shot is likely to be about as slow as this one's, and bounds it well. */
    least = search->rival < LSI_INFINITY ? limit : least;
    lsi_window_list walked = {.count = 0};
    double factor = 1.25;
    for (double level = 0; level < limit && !search->found && !must_stop(problem);
         factor *= factor) {
        level = smaller(limit, least * factor);
        walked = lsi_walk_windows(search, level, &walked);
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
        lsi_free_search search = {problem, .wants_slowest = mode == LS_AIM_LEAST_SPEED,
                                  .rival = LSI_INFINITY};
        if (found) {
            search.rival = measure_of(&search, shot) * (1 + 1e-4);
        }
        lsi_curve_init(&search.curve, problem, branch, mode, 0);
        if (mode == LS_AIM_TIME) {
            if (problem->options->value <= problem->projectile->def.lifetime) {
                lsi_sample sample;
                lsi_curve_at(&search.curve, problem->options->value, NULL, &sample);
                lsi_offer_sample(&search, &sample);
                if (!search.found && pose_changes_flight(problem)) {
                    lsi_note_doubt(problem, &sample, &sample);
                }
            }
        } else if (search.wants_slowest) {
            find_slowest(&search);
        } else {
            lsi_walk_windows(&search, problem->speed, &(lsi_window_list){.count = 0});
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
