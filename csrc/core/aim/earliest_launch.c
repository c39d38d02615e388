/* Steps through the delays, halves each step that may hide a launch, and then closes on the first.
 */
#include "earliest_launch.h"

#include "../math/bracket.h"
#include "../physics/forces.h"
#include "../turret/joint.h"
#include "bank/bank.h"
#include "problem/out_of_range.h"
#include "search/attempt.h"
#include "search/fan.h"

/* The delays are looked through in at least the first many steps. With no hit to follow there are
 * at most the second many, and otherwise the third, but for where the joints are all but there. */
#define COARSE_STEPS 4
#define BLIND_STEPS 32
#define FINE_STEPS 256

/* Steps go a little past where the lateness is heading for zero, to have it bracketed. */
#define OVERSHOOT 1.1

/* A lateness that falls this many times faster than time passes is taken to jump. */
#define JUMP_SLOPE 100

/* A step that may hide a launch is halved at most this many times. */
#define MOST_HALVINGS 12

/* About 8 ms of work, after which steps are no longer made shorter than the usual least. */
#define CLOSER_LOOK_TICKS 4e5

typedef struct launch_search {
    lsi_problem *problem; /* its options have no `wait` */
    ls_status refusal;
    lsi_hits all;         /* of the last attempt */
    bool is_plain;        /* each step so far followed the same hits, or was shown to have none */
    bool is_rationed;     /* for want of work, it has looked less closely than it would have */
    double attempt_ticks; /* what the costliest attempt took */
    double closer_ticks;  /* about what the shorter steps have taken */
} launch_search;

static lsi_attempt attempt_at(launch_search *search, double delay) {
    lsi_problem *problem = search->problem;
    lsi_problem_launch_at(problem, delay);
    search->all.count = 0;
    double ticks = problem->budget->ticks;
    ls_status status = lsi_find_shots(problem, &search->all);
    search->attempt_ticks = larger(ticks - problem->budget->ticks, search->attempt_ticks);
    search->refusal =
        lsi_furthest_refusal(search->refusal, status == LS_OK ? LS_JOINT_LIMIT : status);
    return lsi_attempt_of(problem, &search->all);
}

/* Costly attempts are spaced out, to leave work for the fan. */
static double affordable_attempts(const launch_search *search) {
    return search->problem->budget->ticks / (3 * search->attempt_ticks + 1);
}

/* The root of the lateness, or the moment that a hit comes to be, from the ready side. */
static double first_ready(launch_search *search, lsi_attempt late, lsi_attempt ready) {
    bool is_exact = has_closed_form(search->problem->projectile);
    lsi_bracket bracket = bracket_of(late.delay, late.lateness, ready.delay, ready.lateness);
    double first_width = bracket_width(&bracket);
    while (!must_stop(search->problem)) {
        if (affordable_attempts(search) < 1) {
            search->is_plain = false;
            search->is_rationed = true;
            break;
        }
        /* A jump has no root to home in on, so each digit costs three attempts. */
        double width = bracket_width(&bracket);
        bool is_jump = late.lateness - ready.lateness > JUMP_SLOPE * width;
        double share = is_jump ? (is_exact ? 1e-8 : 1e-6) : (is_exact ? 1e-11 : 1e-7);
        double precision = share * larger(ready.delay, 1e-3 * first_width);
        /* Aiming a little late lands on the side that ends the search. */
        double delay = bracket_inside(&bracket, is_jump ? (double)NAN
                                                        : bracket_next(&bracket) + precision / 4);
        if (isnan(delay) || smaller(width, -ready.lateness) <= precision) {
            break;
        }
        lsi_attempt middle = attempt_at(search, delay);
        search->is_plain &= middle.count == ready.count;
        *(bracket_narrow(&bracket, delay, middle.lateness) ? &late : &ready) = middle;
    }
    return ready.delay;
}

static bool may_look_closer(const launch_search *search) {
    return search->closer_ticks < CLOSER_LOOK_TICKS && affordable_attempts(search) > FINE_STEPS;
}

/* The first launch in one step, which is halved wherever it may hide one. Negative if there is
 * none. Parts under `shortest`, or with no hit at one end, are halved only for as long as that has
 * cost little. */
static double earliest_within(launch_search *search, lsi_attempt from, const lsi_attempt *to,
                              double shortest) {
    lsi_attempt ahead[MOST_HALVINGS + 1]; /* the nearest last */
    ahead[0] = *to;
    for (int depth = 0; depth >= 0 && !must_stop(search->problem);) {
        const lsi_attempt *next = &ahead[depth];
        double span = next->delay - from.delay;
        bool is_extra = span <= shortest || from.count == 0 || next->count == 0;
        /* But for a corner, a swing may be a jump to another hit, which no halving resolves. */
        double least = shortest / (lsi_sway_between(&from, next) > 0 ? FINE_STEPS : 4);
        if (depth < MOST_HALVINGS && (!is_extra || (may_look_closer(search) && span > least)) &&
            lsi_may_hide_launch(search->problem, &from, next)) {
            double ticks = search->problem->budget->ticks;
            ahead[++depth] = attempt_at(search, from.delay + span / 2);
            search->closer_ticks += is_extra ? ticks - search->problem->budget->ticks : 0;
            search->is_plain &= ahead[depth].count == next->count;
        } else if (next->lateness <= 0) {
            return first_ready(search, from, *next);
        } else {
            from = ahead[depth--];
        }
    }
    return -1;
}

/* A stretch of the next delays that has no hit, up to `longest`; 0 if under `shortest`. */
static double hopeless_span(lsi_problem *problem, double shortest, double longest) {
    double span = longest;
    while (!lsi_stays_out_of_range(problem, span)) {
        span /= 4;
        if (!(span > shortest)) {
            return 0;
        }
    }
    return span;
}

typedef struct step_limits {
    double shortest, longest;
} step_limits;

/* The lateness can dip to zero for just a moment: where the joints are all but there, or near the
 * vertical. Steps are shorter at those, for as long as that has cost little. */
static step_limits limits_after(launch_search *search, const lsi_attempt *from, double whole,
                                double left) {
    double finest = whole / (from->count > 0 ? FINE_STEPS : BLIND_STEPS);
    /* However little work is left, the moment that the joints get there is worth a try. */
    double rationed = smaller(left / affordable_attempts(search), OVERSHOOT * from->lateness);
    step_limits plain = {larger(rationed, finest),
                         smaller(from->steady_step, whole / COARSE_STEPS)};
    search->is_rationed |= rationed > larger(finest, plain.longest);
    if (!may_look_closer(search)) {
        return plain;
    }
    step_limits closer = {
        from->count > 0 ? clamped(from->lateness / 4, finest / 32, finest) : finest / 32,
        smaller(from->steady_step * sqrt(fabs(cos(from->nearest.pitch))), plain.longest)};
    if ((from->count > 0 && closer.shortest < finest) ||
        closer.longest < larger(finest, plain.longest / 2)) {
        search->closer_ticks += search->attempt_ticks;
    }
    return closer;
}

/* Whether every delay has the same hits, but for where in the world they are. */
static bool is_unchanging(const lsi_problem *problem) {
    const ls_body *body = target_body(problem->target);
    const ls_aim_options *options = problem->options;
    ls_vec3 velocity = launcher_velocity(problem);
    ls_vec3 change =
        problem->turret ? problem->turret->base.angular_velocity : problem->shooter->acceleration;
    return body && is_zero(body->acceleration) && is_zero(change) &&
           is_zero(sub(body->velocity, velocity)) && !calls_back(problem->projectile) &&
           (is_zero(velocity) || !(options->avoid || options->bank));
}

/* Negative if there is none. */
static double earliest_delay(launch_search *search, double latest) {
    lsi_problem *problem = search->problem;
    lsi_attempt from = attempt_at(search, problem->options->delay);
    if (from.lateness <= 0) {
        return from.delay;
    }
    if (is_unchanging(problem)) {
        double ready = (from.delay + from.lateness) * (1 + 1e-12);
        if (!(ready <= latest)) {
            return -1;
        }
        if (attempt_at(search, ready).lateness <= 0) {
            return ready;
        }
    }
    double whole = latest - from.delay, step = from.lateness;
    while (from.delay < latest && !must_stop(problem)) {
        step_limits limits = limits_after(search, &from, whole, latest - from.delay);
        step = larger(smaller(step, limits.longest), limits.shortest);
        bool may_skip = from.count == 0 && !problem->options->bank;
        double skipped = may_skip ? hopeless_span(problem, step, latest - from.delay) : 0;
        if (from.delay + skipped >= latest) {
            break;
        }
        lsi_attempt to = attempt_at(search, smaller(from.delay + larger(step, skipped), latest));
        search->is_plain &= skipped > 0 || (from.count > 0 && from.count == to.count);
        double delay = earliest_within(search, from, &to, limits.shortest);
        if (delay >= 0 || !(to.delay > from.delay)) {
            return delay;
        }
        double gain = from.lateness - to.lateness;
        step = gain > 0 && gain < LSI_INFINITY ? OVERSHOOT * step * to.lateness / gain : 2 * step;
        from = to;
    }
    return -1;
}

static double longest_time(const ls_joint *joint, double angle) {
    return joint->speed > 0 ? travel_time(joint, lsi_joint_longest_travel(joint, angle)) : 0;
}

/* With no `wait`, the time in which the joints can get anywhere. */
static double latest_delay(const lsi_problem *problem) {
    const ls_aim_options *options = problem->options;
    const ls_turret *turret = problem->turret;
    double latest =
        options->wait >= 0
            ? options->delay + options->wait
            : (1 + 1e-9) * larger(longest_time(&turret->def.yaw, turret->angles.yaw),
                                  longest_time(&turret->def.pitch, turret->angles.pitch));
    return smaller(latest, LS_LARGEST);
}

/* Adds the hits at `delay` that the joints are ready for. */
static void collect(launch_search *search, double delay, lsi_hits *hits) {
    search->all.is_probe = hits->capacity == 1;
    search->all.capacity = hits->capacity > 1 ? LS_MAX_SOLUTIONS : search->all.capacity;
    if (search->problem->delay != delay || !search->all.is_probe) {
        attempt_at(search, delay);
    }
    for (int i = 0; i < search->all.count; i++) {
        if (lateness_of(search->problem, &search->all.shots[i]) <= 0) {
            add_in_order(hits, &search->all.shots[i]);
        }
    }
}

/* A bomb that is only let go points the way that its carrier does. */
static void point_drops(const lsi_problem *problem, lsi_hits *hits) {
    for (int i = 0; i < hits->count && !problem->turret && !has_motor(problem->projectile); i++) {
        ls_shot *shot = &hits->shots[i];
        if (shot->speed == 0) {
            shot->direction =
                unit_or(body_state(problem->shooter, shot->delay).velocity, shot->direction);
        }
    }
}

ls_status lsi_find_earliest_launch(lsi_problem *problem, lsi_hits *hits) {
    const ls_aim_options *asked = problem->options;
    double latest = latest_delay(problem);
    ls_aim_options options = *asked;
    options.wait = LS_UNSET;
    problem->options = &options;
    ls_shot shots[LS_MAX_SOLUTIONS];
    launch_search search = {problem,
                            LS_OUT_OF_RANGE,
                            {shots, 0, asked->slew ? LS_MAX_SOLUTIONS : 1, true},
                            .is_plain = true};
    double delay = earliest_delay(&search, latest);
    if (delay >= 0) {
        collect(&search, delay, hits);
    }

    ls_status status = hits->count > 0 ? LS_OK : search.refusal;
    /* Each delay has a slowest or an earliest shot of its own, and a fan's is neither. */
    bool is_settled = status == LS_OK &&
                      (delay == asked->delay ||
                       (asked->slew && asked->mode != LS_AIM_TIME && !has_condition(asked->mode)));
    bool is_sure = search.is_plain && !has_doubt(problem) && !problem->unsure &&
                   !problem->gave_up && is_smooth(problem->projectile);
    /* A fan's shots go straight for the target's position: they cannot be ranked against contacts,
     * and know nothing of a bank. */
    is_settled = is_settled || (status == LS_OK && asked->hitbox) || asked->bank;
    if (!is_settled && !is_sure && !is_beam(problem)) {
        lsi_problem_launch_at(problem, asked->delay);
        options.wait = larger(latest - asked->delay, 0);
        status = lsi_fan_out(problem, hits, status);
    }
    problem->gave_up |= search.is_rationed && has_work_limit(problem->projectile);
    problem->options = asked;
    point_drops(problem, hits);
    return status;
}
