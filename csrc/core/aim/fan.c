#include "fan.h"

#include "../physics/forces.h"
#include "../turret/joint.h"
#include "options.h"
#include "out_of_range.h"
#include "polish.h"

/* Starts are tried up to the first number, and up to the second while they have cost little. */
#define FEWEST_STARTS 12
#define MOST_STARTS 96
#define LITTLE_TICKS 30000

/* A hit counts as better, or as another one, only by this share. */
#define DISTINCT 1e-6

#define NEARLY_HIT 1e-4

#define MOST_PUSHES 60

typedef struct fan_search {
    lsi_problem problem; /* a copy, whose launch moves */
    lsi_hits *hits;
    ls_status status;
    double first_time, last_time; /* between which starts are spread */
    bool came_near;               /* to a hit that it could not finish */
} fan_search;

/* Halton's sequence: the digits of `index`, mirrored about the point. It fills 0 to 1 evenly, and
 * those of different prime bases are independent. */
static double spread_evenly(int index, int base) {
    double sum = 0, place = 1;
    for (; index > 0; index /= base) {
        place /= base;
        sum += place * (index % base);
    }
    return sum;
}

static double spread_over_joint(const ls_joint *joint, double share) {
    double low = joint->min > -LSI_INFINITY ? joint->min : -LSI_PI;
    return low + share * smaller(joint->max - low, 2 * LSI_PI);
}

static void spread_direction(lsi_polish *polish, double around, double upward) {
    const lsi_problem *problem = polish->problem;
    const ls_turret *turret = problem->turret;
    if (turret) {
        polish->candidate.settings[LSI_TURN] = spread_over_joint(&turret->def.yaw, around);
        polish->candidate.settings[LSI_LIFT] =
            turret->def.planar ? 0 : spread_over_joint(&turret->def.pitch, upward);
        return;
    }
    double z = problem->options->planar ? 0 : 2 * upward - 1, level = sqrt(1 - square(z));
    polish->candidate.direction =
        vec3(level * cos(2 * LSI_PI * around), level * sin(2 * LSI_PI * around), z);
}

/* Of every three starts, one faces any way. One points at where closed forms put the target, and
 * one does so with any yaw, which beside the axis makes little difference to the direction. */
static void start_at(fan_search *search, lsi_polish *polish, int index) {
    lsi_problem *problem = &search->problem;
    const ls_projectile *projectile = problem->projectile;
    const ls_aim_options *options = problem->options;
    double *settings = polish->candidate.settings;
    double last = smaller(search->last_time, polish->high[LSI_TIME]);
    double first = smaller(search->first_time, last / 2);
    double time = first * pow(last / first, sqrt(spread_evenly(index, 2)));
    settings[LSI_TIME] = time = options->mode == LS_AIM_TIME ? options->value : time;
    double around = spread_evenly(index, 5);
    spread_direction(polish, around, spread_evenly(index, 7));
    if (polish->free >> LSI_WAIT & 1) {
        settings[LSI_WAIT] = polish->high[LSI_WAIT] * spread_evenly(index, 11);
    }
    if (moves_launch(options)) {
        lsi_problem_launch_at(
            problem, smaller(lsi_candidate_delay(problem, &polish->candidate), LS_LARGEST));
    }

    lsi_linear linear = lsi_linear_at(projectile, time);
    ls_vec3 target = target_after(problem, time).position;
    double speed = options->mode == LS_AIM_FIXED_SPEED ? problem->speed : length(target) / time;
    ls_vec3 aim = sub(target, lsi_estimated_drift(projectile, &linear, problem->inherited, speed));
    lsi_sighting sighting;
    sight(problem, index % 4 == 3 && has_branch(problem->turret, LSI_BACK) ? LSI_BACK : LSI_FRONT,
          aim, &sighting);
    if (options->mode != LS_AIM_FIXED_SPEED) {
        double reach =
            smaller(larger(sighting.reach, problem->arm_size / 4), longest_reach(projectile) / 4);
        settings[LSI_MUZZLE_SPEED] = smaller(speed_of_reach(projectile, linear.coast, reach),
                                             polish->high[LSI_MUZZLE_SPEED]);
    }
    if (index % 3 == 1 || (index % 3 == 2 && problem->turret && !problem->turret->def.planar)) {
        double yaw = settings[LSI_TURN];
        lsi_polish_face(polish, &sighting.pose);
        settings[LSI_TURN] = index % 3 == 2 ? yaw : settings[LSI_TURN];
    }
}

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

static bool is_allowed_hit(fan_search *search, lsi_polish *polish, ls_shot *shot) {
    const ls_aim_options *options = search->problem.options;
    if (!lsi_polish_to_hit(polish)) {
        search->came_near |= polish->reading.error < NEARLY_HIT;
        return false;
    }
    if (options->wait >= 0 && search->problem.delay > options->delay + options->wait) {
        return false;
    }
    if (options->arc != LS_ARC_ANY &&
        (lsi_polish_speed_slope(polish) < 0) != (options->arc == LS_ARC_LOW)) {
        return false;
    }
    ls_status status = lsi_validate_polished(polish, shot).status;
    const ls_turret *turret = search->problem.turret;
    if (status == LS_OK && options->slew &&
        lsi_slew_time(turret, turret->angles, shot) > shot->delay) {
        status = LS_JOINT_LIMIT;
    }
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
    return moves_launch(options)                 ? shot->delay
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
    return search->hits->capacity > 1 && has_condition(options->mode) && !moves_launch(options);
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

static void try_start(fan_search *search, int index) {
    const ls_aim_options *options = search->problem.options;
    lsi_polish polish;
    lsi_polish_start(&polish, &search->problem);
    int least = options->mode == LS_AIM_LEAST_SPEED ? LSI_MUZZLE_SPEED : LSI_TIME;
    /* The earliest launch is either as the joints get there, or as a hit comes to be. */
    polish.candidate.follows_joints = options->slew && index % 5 < 3;
    polish.high[LSI_WAIT] = larger(options->wait, 0);
    if (options->wait > 0 && !polish.candidate.follows_joints) {
        polish.free |= 1u << LSI_WAIT;
    }
    /* Only a better hit is of use, so the search is kept to those. */
    if (search->hits->count > 0 && !wants_every_hit(search)) {
        double to_beat = score_of(options, search->hits->shots) * (1 - 10 * DISTINCT);
        if (moves_launch(options)) {
            polish.high[LSI_WAIT] = clamped(to_beat - options->delay, 0, polish.high[LSI_WAIT]);
        } else if (options->mode != LS_AIM_TIME) {
            polish.high[least] = to_beat;
        }
    }
    start_at(search, &polish, index);
    if (search->problem.turret && (search->status == LS_OK || index % 4 != 0)) {
        keep_joint_limits(&polish);
    }
    ls_shot shot;
    if (!is_allowed_hit(search, &polish, &shot)) {
        return;
    }
    if (options->wait > 0) {
        if (search->hits->count > 0 && shot.delay >= search->hits->shots->delay * (1 - DISTINCT)) {
            return;
        }
        polish.candidate.follows_joints = false;
        polish.candidate.settings[LSI_WAIT] = polish.high[LSI_WAIT] = shot.delay - options->delay;
        polish.free &= ~(1u << LSI_WAIT);
        push_down(search, &polish, LSI_WAIT, &shot);
    }
    if (options->mode == LS_AIM_LEAST_SPEED || options->mode == LS_AIM_VARY_SPEED) {
        push_down(search, &polish, least, &shot);
    }
    offer_hit(search, &shot);
}

/* The time in which anything at play covers the distance to the target, or a lob comes down. */
static double longest_likely_time(const lsi_problem *problem) {
    double range = length(problem->start.position) + problem->arm_size;
    double pull = length(problem->projectile->pull);
    double speed = problem->speed < LSI_INFINITY ? problem->speed : 0;
    double pace =
        speed + distance(problem->start.velocity, problem->inherited) + sqrt(pull * range);
    return 8 * range / pace + (pull > 0 ? 2 * pace / pull : 0);
}

ls_status lsi_fan_out(lsi_problem *problem, lsi_hits *hits, ls_status status) {
    const ls_aim_options *options = problem->options;
    double lifetime = problem->projectile->def.lifetime;
    fan_search search = {
        *problem, hits, status, problem->doubt_begins / 2, 1.5 * problem->doubt_ends, false};
    if (moves_launch(options) || !is_smooth(problem->projectile) || problem->unsure ||
        problem->gave_up) {
        double likely = longest_likely_time(problem);
        search.last_time = lifetime < 8 * likely ? lifetime : likely;
        search.first_time = search.last_time / 200;
    }
    search.first_time = larger(search.first_time, search.last_time / 1000);
    if (!(search.first_time > 0) || (options->mode == LS_AIM_TIME && options->value > lifetime)) {
        return status;
    }
    double ticks = problem->budget->ticks;
    for (int index = 1; index <= MOST_STARTS && !must_stop(&search.problem); index++) {
        if (index > FEWEST_STARTS && ticks - problem->budget->ticks > LITTLE_TICKS) {
            break;
        }
        try_start(&search, index);
    }
    problem->invalid |= search.problem.invalid;
    problem->gave_up |= search.problem.gave_up;
    problem->unsure &= search.came_near;
    return search.status;
}
