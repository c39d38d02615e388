#include "slew.h"

#include "../math/bracket.h"
#include "../turret/joint.h"
#include "find_hits.h"
#include "validate_shot.h"

/* The joints' longest travel is looked through in at least this many steps, and at most in the
 * second many. */
#define COARSE_STEPS 4
#define FINE_STEPS 1024

#define STEADY_SHARE 0.15

typedef struct attempt {
    double delay;
    double lateness; /* the joints' time to the nearest hit, less the delay; infinite with none */
    double steady_step;
    ls_shot nearest;
} attempt;

typedef struct slew_search {
    lsi_problem *problem;
    ls_status refusal;
    lsi_hits all;
    int attempts;
    double first_ticks; /* the budget when it began */
} slew_search;

/* A step over which the target's bearing and range, seen from the base, change only so much. */
static double steady_step(const lsi_problem *problem) {
    const ls_turret_base *base = &problem->turret->base;
    double range = length(problem->start.position);
    double rate =
        distance(problem->start.velocity, base->velocity) / range + length(base->angular_velocity);
    return STEADY_SHARE / rate;
}

static attempt attempt_at(slew_search *search, double delay) {
    lsi_problem *problem = search->problem;
    attempt made = {.delay = delay, .lateness = LSI_INFINITY};
    lsi_problem_launch_at(problem, delay);
    made.steady_step = steady_step(problem);
    search->all.count = 0;
    search->attempts++;
    ls_status status = lsi_find_hits(problem, &search->all);
    search->refusal =
        lsi_furthest_refusal(search->refusal, status == LS_OK ? LS_JOINT_LIMIT : status);
    for (int i = 0; i < search->all.count; i++) {
        const ls_shot *shot = &search->all.shots[i];
        double lateness = lsi_slew_time(problem->turret, problem->turret->angles, shot) - delay;
        if (lateness < made.lateness) {
            made.lateness = lateness;
            made.nearest = *shot;
        }
    }
    return made;
}

/* The root of the lateness, from the side that is in time. */
static double first_in_time(slew_search *search, attempt late, attempt ready) {
    double precision = has_closed_form(search->problem->projectile) ? 1e-11 : 1e-7;
    lsi_bracket bracket = bracket_of(late.delay, late.lateness, ready.delay, ready.lateness);
    while (smaller(bracket_width(&bracket), -ready.lateness) > precision * ready.delay &&
           !must_stop(search->problem)) {
        /* Aiming a little late lands on the side that ends the search. */
        double delay =
            bracket_inside(&bracket, bracket_next(&bracket) + precision * ready.delay / 4);
        if (isnan(delay)) {
            break;
        }
        attempt middle = attempt_at(search, delay);
        if (!bracket_narrow(&bracket, delay, middle.lateness)) {
            ready = middle;
        }
    }
    return ready.delay;
}

/* A fast target can sweep through the barrel's reach between two attempts that are both late. */
static bool may_hide_launch(const ls_turret *turret, const attempt *a, const attempt *b) {
    if (a->lateness == LSI_INFINITY || b->lateness == LSI_INFINITY) {
        return a->lateness != b->lateness;
    }
    double swept =
        lsi_slew_time(turret, (ls_angles){a->nearest.yaw, a->nearest.pitch}, &b->nearest);
    return a->lateness + b->lateness < swept + (b->delay - a->delay);
}

static double longest_time(const ls_joint *joint, double angle) {
    return joint->speed > 0 ? travel_time(joint, lsi_joint_longest_travel(joint, angle)) : 0;
}

/* Costly attempts are spaced out, so that the whole travel fits in the budget. */
static double finest_share(const slew_search *search) {
    double each = (search->first_ticks - search->problem->budget->ticks) / search->attempts;
    return clamped(4 * each / search->first_ticks, 1.0 / FINE_STEPS, 1.0 / COARSE_STEPS);
}

/* Negative if there is none. */
static double earliest_delay(slew_search *search) {
    const ls_turret *turret = search->problem->turret;
    double longest = smaller(larger(longest_time(&turret->def.yaw, turret->angles.yaw),
                                    longest_time(&turret->def.pitch, turret->angles.pitch)),
                             LS_LARGEST) *
                     (1 + 1e-9);
    attempt from = attempt_at(search, search->problem->options->delay);
    if (from.lateness <= 0) {
        return from.delay;
    }
    double step = from.lateness;
    while (from.delay < longest && !must_stop(search->problem)) {
        /* With no hit there is nothing to follow, and one may come and go quickly. */
        double steady = from.lateness < LSI_INFINITY ? from.steady_step : from.steady_step / 4;
        double finest = longest * finest_share(search);
        step = larger(smaller(smaller(step, steady), longest / COARSE_STEPS), finest);
        attempt to = attempt_at(search, smaller(from.delay + step, longest));
        if (to.lateness <= 0) {
            return first_in_time(search, from, to);
        }
        if (step > finest && may_hide_launch(turret, &from, &to)) {
            step /= 2;
        } else {
            /* A little past where the lateness is heading for zero, to have it bracketed. */
            double gain = from.lateness - to.lateness;
            step = gain > 0 && gain < LSI_INFINITY ? 1.1 * step * to.lateness / gain : 2 * step;

            from = to;
        }
    }
    return -1;
}

ls_status lsi_find_after_slew(lsi_problem *problem, lsi_hits *hits) {
    ls_shot shots[LS_MAX_SOLUTIONS];
    slew_search search = {
        problem, LS_OUT_OF_RANGE, {shots, 0, LS_MAX_SOLUTIONS, true}, 0, problem->budget->ticks};
    double delay = earliest_delay(&search);
    if (delay < 0) {
        return search.refusal;
    }
    search.all.near_first = hits->capacity == 1;
    if (problem->delay != delay || !search.all.near_first) {
        attempt_at(&search, delay);
    }
    for (int i = 0; i < search.all.count && hits->count < hits->capacity; i++) {
        if (lsi_slew_time(problem->turret, problem->turret->angles, &shots[i]) <= delay) {
            hits->shots[hits->count++] = shots[i];
        }
    }
    return hits->count > 0 ? LS_OK : search.refusal;
}
