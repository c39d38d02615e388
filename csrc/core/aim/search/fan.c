#include "fan.h"

#include "../../physics/forces.h"
#include "../../physics/straight.h"
#include "../../turret/joint.h"
#include "../curve/polish.h"
#include "../problem/options.h"
#include "../problem/out_of_range.h"
#include "attempt.h"
#include "fan_start.h"

/* Starts are tried up to the first number, and up to the second while they have cost little. */
#define FEWEST_STARTS 12
#define MOST_STARTS 96
#define LITTLE_TICKS 30000
#define MUCH_TICKS 300000

/* A hit counts as better, or as another one, only by this share. */
#define DISTINCT 1e-6

#define NEARLY_HIT 1e-4

#define MOST_PUSHES 60

/* A share of the speed for each share of the time. */
#define STEEPEST_ARC 1e3

typedef struct fan_search {
    lsi_problem problem; /* a copy, whose launch moves */
    lsi_hits *hits;
    ls_status status;
    double first_time, last_time; /* between which starts are spread */
    double
        fair_ticks; /* a share of what the other searches took, which makes no call much slower */
    bool came_near; /* to a hit that it could not finish */
} fan_search;

/* Holding the joints within their limits finds more allowed hits; freeing them finds refusals. */
static void keep_joint_limits(lsi_polish *polish) {
    const ls_turret *turret = polish->problem->turret;
    const ls_joint *joints[] = {&turret->def.yaw, &turret->def.pitch};
    for (int i = LSI_TURN; i <= (turret->def.planar ? LSI_TURN : LSI_LIFT); i++) {
        polish->low[i] = joints[i]->min;
        polish->high[i] = joints[i]->max;
        polish->candidate.settings[i] =
            lsi_joint_place(joints[i], polish->candidate.settings[i], 0).angle;
    }
}

/* A start that is kept from a hit that is already known ends up just beside it. */
static bool is_at_known_hit(const fan_search *search, const lsi_polish *polish) {
    double time = polish->candidate.settings[LSI_TIME];
    return search->hits->count > 0 && (!has_condition(search->problem.options->mode) ||
                                       fabs(time / search->hits->shots->time - 1) < 0.01);
}

/* Where the launch curve folds, a low arc becomes a high one through an infinite slope. Pushing the
 * delay down ends just there, and has to stop while the sign still means something. */
static bool is_on_arc(lsi_polish *polish, const ls_aim_options *options) {
    double slope = lsi_polish_speed_slope(polish);
    return (slope < 0) == (options->arc == LS_ARC_LOW) &&
           !(has_own_delay(options) && fabs(slope) > STEEPEST_ARC);
}

static bool is_allowed_hit(fan_search *search, lsi_polish *polish, ls_shot *shot) {
    const ls_aim_options *options = search->problem.options;
    if (!lsi_polish_to_hit(polish)) {
        search->came_near |= polish->reading.error < NEARLY_HIT && !is_at_known_hit(search, polish);
        return false;
    }
    if (options->wait >= 0 && search->problem.delay > options->delay + options->wait) {
        return false;
    }
    if (options->arc != LS_ARC_ANY && !is_on_arc(polish, options)) {
        return false;
    }
    ls_status status = lsi_validate_polished(polish, shot).status;
    status = status == LS_OK && lateness_of(&search->problem, shot) > 0 ? LS_JOINT_LIMIT : status;
    if (search->status != LS_OK) {
        search->status = lsi_furthest_refusal(search->status, status);
    }
    return status == LS_OK;
}

/* Lowers one setting as far as the others can keep an allowed hit, in strides that halve. */
static void push_down(fan_search *search, lsi_polish *polish, int setting, ls_shot *shot) {
    lsi_polish tried = *polish;
    tried.free &= ~(1u << setting);
    double unit = polish->reading.units[setting], stride = 0.1;
    for (int i = 0;
         i < MOST_PUSHES && stride > DISTINCT / 8 && polish->candidate.settings[setting] > 0; i++) {
        double *value = &tried.candidate.settings[setting];
        tried.candidate = polish->candidate;
        *value = larger(*value - stride * unit, setting == LSI_TIME ? *value / 2 : 0);
        tried.error = stride;
        ls_shot lower;
        if (is_allowed_hit(search, &tried, &lower)) {
            polish->candidate = tried.candidate;
            *shot = lower;
            stride *= 1.25;
        } else {
            stride /= 3;
        }
    }
}

/* What the options ask to be least. */
static double score_of(const ls_aim_options *options, const ls_shot *shot) {
    return has_own_delay(options)                ? shot->delay
           : options->mode == LS_AIM_LEAST_SPEED ? shot->speed
                                                 : shot->time;
}

static bool is_listed(const fan_search *search, const ls_shot *shot) {
    const lsi_problem *problem = &search->problem;
    for (int i = 0; i < search->hits->count; i++) {
        const ls_shot *listed = &search->hits->shots[i];
        double apart =
            fabs(listed->time / shot->time - 1) + fabs(listed->delay - shot->delay) / shot->time;
        bool is_twin = problem->turret && (is_over_the_top(listed) || is_over_the_top(shot)) &&
                       apart < 0.1 &&
                       lsi_joint_cost(problem, listed) <= lsi_joint_cost(problem, shot);
        if (is_twin ||
            (apart < 100 * DISTINCT && distance(listed->direction, shot->direction) < 1e-3)) {
            return true;
        }
    }
    return false;
}

static bool wants_every_hit(const fan_search *search) {
    const ls_aim_options *options = search->problem.options;
    return search->hits->capacity > 1 && has_condition(options->mode) && !has_own_delay(options);
}

static void offer_hit(fan_search *search, const ls_shot *shot) {
    const ls_aim_options *options = search->problem.options;
    lsi_hits *hits = search->hits;
    if (is_listed(search, shot)) {
        return;
    }
    if (wants_every_hit(search)) {
        add_in_order(hits, shot);
    } else if (hits->count == 0 ||
               score_of(options, shot) < score_of(options, hits->shots) * (1 - DISTINCT)) {
        hits->shots[0] = *shot;
        hits->count = 1;
    }
    search->status = LS_OK;
}

/* A clamp holds shots at its speed, so then there is a whole stretch of hits to be earliest in. */
static bool arrives_at_clamp(const lsi_problem *problem) {
    return problem->options->mode == LS_AIM_ARRIVAL_SPEED &&
           problem->options->value >= problem->projectile->speed_clamp * (1 - DISTINCT);
}

static void try_start(fan_search *search, int index) {
    const ls_aim_options *options = search->problem.options;
    lsi_polish polish;
    lsi_polish_start(&polish, &search->problem);
    int least = options->mode == LS_AIM_LEAST_SPEED ? LSI_MUZZLE_SPEED : LSI_TIME;
    /* The earliest launch is either as the joints get there, or as a hit comes to be. */
    polish.candidate.follows_joints = options->slew && has_own_delay(options) && index % 3 == 0;
    polish.high[LSI_WAIT] = larger(options->wait, 0);
    if (options->wait > 0 && !polish.candidate.follows_joints) {
        polish.free |= 1u << LSI_WAIT;
    }
    /* Only a better hit is of use, so the search is kept to those. */
    if (search->hits->count > 0 && !wants_every_hit(search)) {
        double to_beat = score_of(options, search->hits->shots) * (1 - 10 * DISTINCT);
        if (has_own_delay(options)) {
            polish.high[LSI_WAIT] = clamped(to_beat - options->delay, 0, polish.high[LSI_WAIT]);
        } else if (options->mode != LS_AIM_TIME) {
            polish.high[least] = to_beat;
        }
    }
    bool may_learn_reason = search->status == LS_OUT_OF_RANGE || search->status == LS_TOO_CLOSE;
    lsi_fan_start(&polish, index, search->first_time, search->last_time);
    if (search->problem.turret && (!may_learn_reason || index % 4 != 0)) {
        keep_joint_limits(&polish);
    }
    ls_shot shot = {.delay = LSI_INFINITY};
    bool is_hit = is_allowed_hit(search, &polish, &shot);
    if (!is_hit && lateness_of(&search->problem, &shot) > 0) {
        polish.candidate.follows_joints = true;
        polish.candidate.settings[LSI_WAIT] = 0;
        polish.free &= ~(1u << LSI_WAIT);
        is_hit = is_allowed_hit(search, &polish, &shot);
    }
    if (!is_hit) {
        return;
    }
    if (options->wait > 0) {
        if (search->hits->count > 0 && shot.delay >= search->hits->shots->delay * (1 - DISTINCT)) {
            return;
        }
        lsi_hold_delay(&search->problem, &polish.candidate);
        polish.high[LSI_WAIT] = polish.candidate.settings[LSI_WAIT];
        polish.free &= ~(1u << LSI_WAIT);
        push_down(search, &polish, LSI_WAIT, &shot);
    }
    if (picks_among_allowed(options->mode) || arrives_at_clamp(&search->problem)) {
        push_down(search, &polish, least, &shot);
    }
    offer_hit(search, &shot);
}

/* Widens the times between which starts are spread to all the likely ones: from a part of that in
 * which anything at play covers the distance to the target, until a lob comes down. */
static void span_likely_times(fan_search *search) {
    const lsi_problem *problem = &search->problem;
    double lifetime = problem->projectile->def.lifetime;
    double range = length(problem->start.position) + problem->arm_size;
    double pull = length(problem->projectile->pull);
    double speed = problem->speed < LSI_INFINITY ? problem->speed : 0;
    double pace = speed + distance(problem->start.velocity, problem->inherited) +
                  sqrt(strongest_push(problem->projectile) * range);
    double longest = 8 * range / pace + (pull > 0 ? 2 * pace / pull : 0);
    longest = lifetime < 8 * longest ? lifetime : longest;
    search->first_time = smaller(longest / 200, range / pace / 4);
    search->last_time = larger(longest, smaller(search->last_time, lifetime));
}

/* Straight shots at a body have few hits, and the first starts find them. */
static int most_starts(const lsi_problem *problem) {
    bool is_plain = flies_straight(problem->projectile) && has_closed_form(problem->projectile) &&
                    target_body(problem->target) && !has_doubt(problem);
    return is_plain ? FEWEST_STARTS : MOST_STARTS;
}

/* A hit that was nearly made is likely to be there, and is worth far more work than a refusal. */
static double ticks_to_spend(const fan_search *search) {
    return larger(search->came_near ? MUCH_TICKS : LITTLE_TICKS, search->fair_ticks);
}

ls_status lsi_fan_out(lsi_problem *problem, lsi_hits *hits, ls_status status) {
    const ls_aim_options *options = problem->options;
    double lifetime = problem->projectile->def.lifetime;
    fan_search search = {
        *problem,
        hits,
        status,
        larger(problem->doubt_begins / 2, problem->doubt_ends / 1000),
        1.5 * problem->doubt_ends,
        smaller(problem->first_ticks - problem->budget->ticks, problem->budget->ticks) / 4,
        false};
    if (has_own_delay(options) || !is_smooth(problem->projectile) || problem->unsure ||
        problem->gave_up) {
        span_likely_times(&search);
    }
    if (!(search.first_time > 0) || (options->mode == LS_AIM_TIME && options->value > lifetime)) {
        return status;
    }
    double ticks = problem->budget->ticks;
    for (int index = 1; index <= most_starts(problem) && !must_stop(&search.problem); index++) {
        if (index > FEWEST_STARTS && ticks - problem->budget->ticks > ticks_to_spend(&search)) {
            break;
        }
        try_start(&search, index);
    }
    problem->invalid |= search.problem.invalid;
    problem->gave_up |= search.problem.gave_up;
    /* A clamp can leave a hit too ill-conditioned to finish, which is no proof of a miss. */
    problem->unsure = search.came_near && (problem->unsure || problem->projectile->has_phases);
    return search.status;
}
