#include "sliver.h"

#include "candidate.h"

#define MOST_SETTLING_STEPS 5
#define EDGE_HALVINGS 10
#define SETTLED_ERROR 1e-7

/* The mode's condition, as a length, may be off by this many times the miss. */
#define CONDITION_SLACK 10

/* In teeth. A tooth is the upward speed that gravity takes off in a step: launches that differ by
 * that much begin to fall a step apart, so it is the spacing of the jumps. */
#define FURTHEST_SETTLING 1.5

typedef struct settling {
    lsi_problem problem;
    unsigned free;
    lsi_candidate candidate;
    lsi_reading reading;
} settling;

static double launch_rise(const lsi_problem *problem, const lsi_candidate *candidate) {
    lsi_pose pose = lsi_candidate_pose(problem, candidate);
    return dot(launch_velocity(problem, &pose, candidate->settings[LSI_MUZZLE_SPEED]),
               problem->projectile->up);
}

static lsi_candidate moved_by(const settling *from, const double *steps, double share) {
    const lsi_problem *problem = &from->problem;
    double shares[LSI_SETTINGS];
    for (int i = 0; i < LSI_SETTINGS; i++) {
        shares[i] = share * steps[i];
    }
    lsi_candidate moved = from->candidate;
    lsi_move_candidate(problem, &moved, &from->reading, shares);
    if (problem->options->mode == LS_AIM_GROUND_SPEED && problem->options->value > 0) {
        ls_vec3 direction = lsi_candidate_pose(problem, &moved).direction;
        moved.settings[LSI_MUZZLE_SPEED] =
            problem->options->value / length(across(direction, problem->projectile->up));
    }
    return moved;
}

static bool read_at(settling *at, unsigned wanted) {
    double time = at->candidate.settings[LSI_TIME];
    return time > 0 && time <= at->problem.projectile->def.lifetime &&
           lsi_read_candidate(&at->problem, &at->candidate, wanted, 0, &at->reading);
}

/* With both the speed and the time free, the upward speed is held, and then there is no jump. */
static void newton_for(settling *at, double *steps) {
    const lsi_problem *problem = &at->problem;
    ls_aim_mode mode = problem->options->mode;
    bool holds_rise = mode == LS_AIM_LEAST_SPEED || mode == LS_AIM_VARY_SPEED;
    for (int i = 0; holds_rise && i <= LSI_MUZZLE_SPEED; i++) {
        double nudges[LSI_SETTINGS] = {0};
        nudges[i] = 1e-7;
        lsi_candidate nudged = moved_by(at, nudges, 1);
        at->reading.system.columns[i][3] =
            (launch_rise(problem, &nudged) - launch_rise(problem, &at->candidate)) /
            (1e-7 * at->reading.units[LSI_MUZZLE_SPEED]);
    }
    lsi_least_squares(&at->reading.system, at->free, steps);
}

/* Newton's method, for as long as it stays within a jump or so of the start. */
static bool settle_on_hit(settling *at, double tooth) {
    double first_rise = launch_rise(&at->problem, &at->candidate);
    for (int i = 0; at->reading.error > SETTLED_ERROR; i++) {
        double steps[LSI_SETTINGS];
        newton_for(at, steps);
        at->candidate = moved_by(at, steps, 1);
        double strayed = fabs(launch_rise(&at->problem, &at->candidate) - first_rise);
        bool is_fresh = at->reading.error < 1e-3 && i > 0;
        if (i == MOST_SETTLING_STEPS || !(strayed <= FURTHEST_SETTLING * tooth) ||
            !(fabs(steps[LSI_TIME]) < 0.25) || !read_at(at, is_fresh ? 0 : at->free)) {
            return false;
        }
    }
    return true;
}

/* For a launch that is `share` of Newton's step from the start: how far it ends from where the
 * derivatives predict. That is about zero before a jump, and the jump's size after it. */
static double surprise(const settling *start, const settling *at, double share) {
    const double *before = start->reading.system.wanted, *now = at->reading.system.wanted;
    return length(
        add_scaled(vec3(now[0], now[1], now[2]), vec3(before[0], before[1], before[2]), share - 1));
}

/* Keeps the nearer of the two, once `tried` is moved to the time at which it passes nearest. */
static void keep_nearer(settling *best, settling *tried) {
    if (tried->free & 1u << LSI_TIME) {
        settling passing = *tried;
        double steps[LSI_SETTINGS];
        lsi_least_squares(&tried->reading.system, 1u << LSI_TIME, steps);
        passing.candidate = moved_by(tried, steps, 1);
        if (fabs(steps[LSI_TIME]) < 0.05 && read_at(&passing, 0) &&
            passing.reading.error < tried->reading.error) {
            *tried = passing;
        }
    }
    if (tried->reading.error < best->reading.error) {
        *best = *tried;
    }
}

/* Bisects for the jump along Newton's step, on the side of the bridge's outer edge. */
static void settle_on_edge(settling *start, double tooth) {
    double steps[LSI_SETTINGS];
    newton_for(start, steps);
    lsi_candidate nudged = moved_by(start, steps, 1e-3);
    double gain =
        launch_rise(&start->problem, &nudged) - launch_rise(&start->problem, &start->candidate);
    double near_share = 0, far_share = 1.05e-3 * tooth / gain;
    settling near = *start, far = *start;
    far.candidate = moved_by(start, steps, far_share);
    if (fabs(far_share * steps[LSI_TIME]) < 0.25 && read_at(&far, 0)) {
        double jump = surprise(start, &far, far_share);
        for (int i = 0; i < EDGE_HALVINGS; i++) {
            double share = (near_share + far_share) / 2;
            settling middle = *start;
            middle.candidate = moved_by(start, steps, share);
            if (!read_at(&middle, 0)) {
                break;
            }
            bool is_past = surprise(start, &middle, share) > jump / 2;
            *(is_past ? &far : &near) = middle;
            *(is_past ? &far_share : &near_share) = share;
        }
        keep_nearer(start, &far);
    }
    keep_nearer(start, &near);
}

double lsi_settle_sliver(const lsi_curve *curve, lsi_sample *sample, double *speed) {
    const ls_projectile *projectile = curve->problem->projectile;
    /* The moment of launch is not to move. */
    ls_aim_options options = *curve->problem->options;
    options.slew = false;
    options.wait = LS_UNSET;
    settling best = {*curve->problem, .free = lsi_free_settings(curve->problem)};
    best.problem.options = &options;
    lsi_face_candidate(&best.problem, &best.candidate, &sample->pointing.pose);
    best.candidate.settings[LSI_MUZZLE_SPEED] = *speed;
    best.candidate.settings[LSI_TIME] = sample->time;
    if (!read_at(&best, best.free)) {
        return LSI_INFINITY;
    }
    double tooth = length(gravity_of(projectile)) * step_of(projectile);
    settling hit = best;
    if (settle_on_hit(&hit, tooth)) {
        best = hit;
    } else {
        settle_on_edge(&best, tooth);
    }
    *speed = best.candidate.settings[LSI_MUZZLE_SPEED];
    sample->time = best.candidate.settings[LSI_TIME];
    sample->target = best.reading.target;
    sample->pointing.pose = lsi_candidate_pose(&best.problem, &best.candidate);
    sample->is_flown = true;
    double miss = distance(best.reading.end, best.reading.target);
    double blur = SETTLED_ERROR * best.reading.size;
    bool meets_condition =
        best.reading.error * best.reading.size <= CONDITION_SLACK * (miss + blur);
    if (!(meets_condition && *speed >= 0 && *speed <= best.problem.speed &&
          miss <= widest_sliver(projectile, sample->time) + blur)) {
        return LSI_INFINITY;
    }
    return best.reading.error <= SETTLED_ERROR ? 0 : miss;
}
