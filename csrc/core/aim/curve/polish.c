#include "polish.h"

#include "../../physics/forces.h"
#include "../problem/options.h"
#include "launch_curve.h"

/* Shares of the flight's size. */
#define CLOSED_FORM_ERROR 1e-12
#define SMOOTH_ERROR 3e-8
#define ROUGH_FORCE_ERROR 2.5e-7
#define ROUGHEST_FLIGHT 1e-4

/* In a setting's units: the longest step, and one too small to need another flight. */
#define LONGEST_STEP 0.5
#define TRUSTED_STEP 5e-5

/* A last step may be taken on derivatives that are off by this share, if it then misses by no more
 * than the second. */
#define MOST_STALENESS 0.01
#define STALE_ERROR 1e-7

/* Newton's method is given up after this many flights that do not halve the error, or take an
 * eighth off it where progress is bound to be slow: far from a hit, or with phases. */
#define MOST_IDLE_FLIGHTS 6
#define MOST_POLISH_FLIGHTS 40

/* After a step that made things worse, the next is at most this share of it. */
#define RETREAT 0.4

/* The damping grows fourfold each time. */
#define MOST_DAMPINGS 30

#define BIT(setting) (1u << (setting))

void lsi_polish_start(lsi_polish *polish, lsi_problem *problem) {
    polish->problem = problem;
    polish->free = lsi_free_settings(problem);
    for (int i = 0; i < LSI_SETTINGS; i++) {
        polish->low[i] = i <= LSI_LIFT ? -LSI_INFINITY : 0;
        polish->high[i] = LSI_INFINITY;
        polish->candidate.settings[i] = 0;
    }
    polish->high[LSI_MUZZLE_SPEED] = polish->candidate.settings[LSI_MUZZLE_SPEED] = problem->speed;
    polish->high[LSI_TIME] = problem->projectile->def.lifetime;
    polish->candidate.follows_joints = false;
    polish->error = 1;
}

void lsi_polish_face(lsi_polish *polish, const lsi_pose *pose) {
    lsi_face_candidate(polish->problem, &polish->candidate, pose);
}

/* Newton's step, with any setting held that is at a limit and would pass it. Returns its length. */
static double newton_steps(const lsi_polish *polish, double damping, double *steps) {
    const double *settings = polish->candidate.settings;
    unsigned used = polish->free, before;
    do {
        before = used;
        lsi_damped_least_squares(&polish->reading.system, used, damping, steps);
        for (int i = 0; i < LSI_SETTINGS; i++) {
            if (steps[i] > 0 ? settings[i] >= polish->high[i]
                             : steps[i] < 0 && settings[i] <= polish->low[i]) {
                used &= ~BIT(i);
            }
        }
    } while (used != before);
    double longest = 0;
    for (int i = 0; i < LSI_SETTINGS; i++) {
        longest = larger(longest, fabs(steps[i]));
    }
    return longest;
}

/* The Levenberg-Marquardt step of at most this length. A clamp can leave a flight all but deaf to
 * one setting. Newton's step is then nearly all in that one, and cutting it short would hold up the
 * others. */
static double steps_within(const lsi_polish *polish, double radius, double *steps) {
    double longest = newton_steps(polish, LSI_LEAST_DAMPING, steps);
    double damping = LSI_LEAST_DAMPING;
    for (int i = 0; i < MOST_DAMPINGS && longest > radius; i++) {
        damping *= 4;
        longest = newton_steps(polish, damping, steps);
    }
    return longest;
}

/* False if a limit cut the step short. */
static bool take_steps(lsi_polish *polish, double *steps, double longest) {
    double *settings = polish->candidate.settings;
    for (int i = 0; i < LSI_SETTINGS && longest > LONGEST_STEP; i++) {
        steps[i] *= LONGEST_STEP / longest;
    }
    lsi_move_candidate(polish->problem, &polish->candidate, &polish->reading, steps);
    bool is_whole = true;
    for (int i = 0; i < LSI_SETTINGS; i++) {
        double inside = clamped(settings[i], polish->low[i], polish->high[i]);
        is_whole &= inside == settings[i];
        settings[i] = inside;
    }
    return is_whole;
}

/* Whether a short step may be taken as landing on the hit. It must be the one solution of three
 * smooth equations, and stay within one of an engine's steps, which meet at corners. */
static bool can_trust(const lsi_polish *polish, const double *steps) {
    const lsi_problem *problem = polish->problem;
    const ls_projectile *projectile = problem->projectile;
    double time = polish->candidate.settings[LSI_TIME];
    if (has_closed_form(projectile) || !is_smooth(projectile) || !target_body(problem->target) ||
        problem->options->mode != LS_AIM_FIXED_SPEED || has_own_delay(problem->options) ||
        whole_steps(projectile, time) != whole_steps(projectile, time * (1 + steps[LSI_TIME]))) {
        return false;
    }
    const lsi_system *system = &polish->reading.system;
    double left = 0;
    for (int row = 0; row < 3; row++) {
        double rest = system->wanted[row];
        for (int i = 0; i < LSI_SETTINGS; i++) {
            rest -= system->columns[i][row] * steps[i];
        }
        left += fabs(rest);
    }
    return left < SMOOTH_ERROR;
}

/* Far from a hit, a rocket's miss is much nearer to linear in the bearing and the logarithm of the
 * range than in the position. This rewrites the miss in those terms. */
static void miss_by_bearing(lsi_reading *reading) {
    ls_vec3 end = sub(reading->end, reading->muzzle),
            target = sub(reading->target, reading->muzzle);
    ls_vec3 outward = unit_or(end, zero_vector()), bearing = unit_or(target, zero_vector());
    ls_vec3 aside = across(bearing, outward);
    double angle = atan2(length(aside), dot(bearing, outward));
    double further = clamped(log(length(target) / length(end)), -LONGEST_STEP, LONGEST_STEP);
    ls_vec3 wanted = add_scaled(scaled(unit_or(aside, zero_vector()), angle), outward, further);
    wanted = scaled(wanted, length(end) / reading->size);
    reading->system.wanted[0] = wanted.x;
    reading->system.wanted[1] = wanted.y;
    reading->system.wanted[2] = wanted.z;
    reading->error = angle + fabs(log(length(target) / length(end)));
}

/* The share by which a first step has changed the derivatives of a flight in leaps; 1 for any
 * other. A free shooter's are along axes that swing as its direction nears z. */
static double staleness_after(const lsi_polish *polish, int flights, double step) {
    const ls_projectile *projectile = polish->problem->projectile;
    if (flights != 1 || !is_smooth(projectile) || !is_stepped(projectile) ||
        has_closed_form(projectile)) {
        return 1;
    }
    ls_vec3 direction = polish->candidate.direction;
    return polish->problem->turret ? step : step / length(vec3(direction.x, direction.y, 0));
}

bool lsi_polish_to_hit(lsi_polish *polish) {
    lsi_problem *problem = polish->problem;
    const ls_projectile *projectile = problem->projectile;
    lsi_reading *reading = &polish->reading;
    reading->system = (lsi_system){{{0}}, {0}};
    reading->error = LSI_INFINITY;
    bool is_exact = has_closed_form(projectile);
    double allowed = is_exact                ? CLOSED_FORM_ERROR
                     : is_smooth(projectile) ? SMOOTH_ERROR
                                             : ROUGH_FORCE_ERROR;
    double expected = polish->error, least = LSI_INFINITY;
    double radius = LONGEST_STEP, last_error = LSI_INFINITY, longest = 0;
    int idle = 0;
    for (int flights = 0; flights < MOST_POLISH_FLIGHTS && idle < MOST_IDLE_FLIGHTS; flights++) {
        /* A flight need only be as good as the step that will follow from it. */
        double roughness =
            is_exact || expected < 3e-4 ? 0 : smaller(square(expected), ROUGHEST_FLIGHT);
        /* Neighbours cost as much as the flight, so old ones serve if they are near enough. */
        double staleness = staleness_after(polish, flights, longest);
        bool keeps_neighbours = roughness == 0 && flights > 0 &&
                                (calls_back(projectile) ? idle <= 1 : staleness < MOST_STALENESS);
        if (must_stop(problem) ||
            !lsi_read_candidate(problem, &polish->candidate, keeps_neighbours ? 0 : polish->free,
                                roughness, reading)) {
            return false;
        }
        double clock = problem->delay + polish->candidate.settings[LSI_TIME];
        double rounding =
            2 * problem->blur +
            4 * DBL_EPSILON *
                (problem->arm_size + clock * largest_component(problem->start.velocity));
        if (roughness == 0 && reading->error <= allowed + rounding / reading->size) {
            return true;
        }
        if (!is_smooth(projectile) && problem->options->mode == LS_AIM_FIXED_SPEED &&
            reading->error > 0.2) {
            miss_by_bearing(reading);
        }
        /* A rough flight's error is no mark for a fine one to beat. */
        double reached = larger(reading->error, 30 * roughness);
        bool may_creep = reading->error > 0.2 || projectile->has_phases;
        bool has_crept = may_creep && reached < least * (1 - LONGEST_STEP / 4);
        idle = reached < least / 2 || has_crept ? 0 : idle + 1;
        least = smaller(reached, least);

        double steps[LSI_SETTINGS];
        radius = reading->error > last_error + 30 * roughness ? longest * RETREAT
                                                              : smaller(2 * radius, LONGEST_STEP);
        last_error = reached;
        longest = projectile->has_phases ? steps_within(polish, radius, steps)
                                         : newton_steps(polish, LSI_LEAST_DAMPING, steps);
        bool is_last = roughness == 0 && longest < TRUSTED_STEP &&
                       (!keeps_neighbours || longest * staleness < STALE_ERROR) &&
                       can_trust(polish, steps);
        if (!(longest < LSI_INFINITY) || (longest == 0 && roughness == 0)) {
            return false;
        }
        if (take_steps(polish, steps, longest) && is_last) {
            return true;
        }
        expected = smaller(larger(square(longest), square(reading->error)), reading->error);
    }
    return false;
}

double lsi_polish_speed_slope(lsi_polish *polish) {
    unsigned turns = polish->free & (BIT(LSI_TURN) | BIT(LSI_LIFT));
    lsi_reading reading = polish->reading;
    lsi_candidate held = polish->candidate;
    lsi_hold_delay(polish->problem, &held);
    if (!lsi_read_candidate(polish->problem, &held, turns | BIT(LSI_MUZZLE_SPEED), 1e-6,
                            &reading)) {
        return (double)NAN;
    }
    for (int row = 0; row < LSI_MOST_EQUATIONS; row++) {
        reading.system.wanted[row] = -reading.system.columns[LSI_TIME][row];
    }
    double steps[LSI_SETTINGS];
    lsi_least_squares(&reading.system, turns | BIT(LSI_MUZZLE_SPEED), steps);
    return steps[LSI_MUZZLE_SPEED];
}

lsi_verdict lsi_validate_polished(lsi_polish *polish, ls_shot *shot) {
    lsi_problem *problem = polish->problem;
    double speed = polish->candidate.settings[LSI_MUZZLE_SPEED],
           time = polish->candidate.settings[LSI_TIME];
    lsi_sample sample = {
        .time = time,
        .pointing = {.pose = lsi_candidate_pose(problem, &polish->candidate),
                     .reach = polish->reading.size},
        .target = target_after(problem, time).position,
        .tolerance = CLOSED_FORM_ERROR * polish->reading.size,
        .converged = true,
        .is_flown = true,
    };
    if (ls_launch_check(problem->projectile,
                        launch_velocity(problem, &sample.pointing.pose, speed))) {
        return (lsi_verdict){.status = LS_OUT_OF_RANGE};
    }
    lsi_curve curve;
    lsi_curve_init(&curve, problem, LSI_FRONT, problem->options->mode, problem->options->value);
    return lsi_validate_shot(&curve, &sample, speed, shot);
}
