#include "fixed_condition.h"

#include "../curve/doubt.h"
#include "../curve/scan.h"
#include "../problem/validate_shot.h"
#include "free_speed.h"

typedef struct branch_scan {
    lsi_scan scan;
    const lsi_sample *waiting; /* a root that has not been judged yet */
    bool started;
} branch_scan;

typedef struct root_search {
    lsi_problem *problem;
    branch_scan branches[LSI_BRANCHES];
    ls_status refusal;
    bool wants_reason; /* no allowed pose hits, so the forbidden ones are scanned too */
} root_search;

/* A touch at the very edge of the range is both arcs at once. */
static bool suits_arc(const lsi_sample *root, ls_arc arc) {
    if (arc == LS_ARC_ANY || (root->slope < 0) == (arc == LS_ARC_LOW)) {
        return true;
    }
    return square(root->slope * root->time) <= 16 * root->tolerance * root->pointing.reach;
}

/* An apex takes time to reach, and at no time at all the speed has no bound. */
static double earliest_time(const lsi_problem *problem) {
    const ls_aim_options *options = problem->options;
    if (options->mode != LS_AIM_APEX) {
        return 0;
    }
    double height = options->value > 0 ? options->value : 1e-6 * length(problem->start.position);
    double rise_time = sqrt(2 * height / length(gravity_of(problem->projectile)));
    return smaller(larger(rise_time, DBL_MIN), problem->projectile->def.lifetime) / 256;
}

static const lsi_sample *waiting_root(root_search *search, int index, double until) {
    lsi_problem *problem = search->problem;
    const ls_aim_options *options = problem->options;
    branch_scan *branch = &search->branches[index];
    if (!branch->started) {
        bool is_fixed = options->mode == LS_AIM_FIXED_SPEED;
        lsi_curve_init(&branch->scan.curve, problem, index, options->mode,
                       is_fixed ? problem->speed : options->value);
        lsi_scan_start(&branch->scan, earliest_time(problem));
        branch->started = true;
    }
    while (!branch->waiting) {
        const lsi_sample *root = lsi_scan_next(&branch->scan, until);
        if (!root) {
            break;
        }
        branch->waiting = suits_arc(root, options->arc) ? root : NULL;
    }
    return branch->waiting;
}

static bool is_worth_scanning(const root_search *search, int index) {
    return lsi_may_hit_in_branch(search->problem, index) ||
           (search->wants_reason && index == LSI_BACK &&
            has_branch(search->problem->turret, index));
}

static bool judge(root_search *search, int index, ls_shot *shot) {
    branch_scan *branch = &search->branches[index];
    const lsi_curve *curve = &branch->scan.curve;
    lsi_verdict verdict = curve->mode == LS_AIM_FIXED_SPEED
                              ? lsi_validate_shot(curve, branch->waiting, curve->value, shot)
                              : lsi_validate_free_shot(curve, branch->waiting, shot);
    search->refusal = lsi_furthest_refusal(search->refusal, verdict.status);
    return verdict.status == LS_OK;
}

/* The opposite pose makes the same hit a little later, if the pivot is ahead of the yaw axis or the
 * base spins. Takes it in place of `shot` if it is nearer to the present angles. */
static void prefer_twin(root_search *search, int index, ls_shot *shot) {
    lsi_problem *problem = search->problem;
    const lsi_sample *root = search->branches[index].waiting;
    int opposite = index ^ LSI_BACK;
    if (!is_worth_scanning(search, opposite)) {
        return;
    }
    double apart = fabs(problem->turret->pivot.z) + 2 * root->tolerance +
                   root->coast * length(problem->spin) * problem->arm_size;
    double until = root->time + 8 * apart / fabs(root->slope);
    const lsi_sample *twin = waiting_root(search, opposite, until);
    ls_shot other;
    if (twin && twin->time <= until && twin->slope * root->slope >= 0 &&
        judge(search, opposite, &other) &&
        (is_tie(problem, shot->time, other.time) || is_over_the_top(shot) ||
         is_over_the_top(&other))) {
        search->branches[opposite].waiting = NULL;
        if (lsi_joint_cost(problem, &other) < lsi_joint_cost(problem, shot)) {
            *shot = other;
        }
    }
}

/* The branch whose next root is earliest, or -1. */
static int earliest_branch(root_search *search, double until) {
    int earliest = -1;
    for (int index = 0; index < LSI_BRANCHES; index++) {
        if (is_worth_scanning(search, index)) {
            const lsi_sample *root = waiting_root(search, index, until);
            if (root && root->time < until) {
                earliest = index;
                until = root->time;
            }
        }
    }
    return earliest;
}

/* A condition can hold at every time: straight up at a still target overhead, say. */
static bool holds_throughout(const branch_scan *branch) {
    ls_aim_mode mode = branch->scan.curve.mode;
    const lsi_sample *root = branch->waiting;
    return (mode == LS_AIM_ELEVATION || mode == LS_AIM_GROUND_SPEED) &&
           fabs(root->slope) * root->time <= 1e-8 * root->pointing.reach;
}

/* The speed is then still free: `mode` picks a shot, which must meet the condition too. */
static bool find_one_of_many(root_search *search, int index, ls_aim_mode mode, ls_shot *shot) {
    lsi_curve *curve = &search->branches[index].scan.curve;
    ls_aim_options options = *search->problem->options;
    options.mode = mode;
    lsi_problem relaxed = *search->problem;
    relaxed.options = &options;
    if (mode == LS_AIM_VARY_SPEED && relaxed.speed == LSI_INFINITY) {
        relaxed.speed = speed_cap(relaxed.projectile) + length(relaxed.inherited);
        if (relaxed.speed == LSI_INFINITY) {
            return false; /* with no limit, no shot is the earliest */
        }
    }
    if (lsi_find_free_speed(&relaxed, shot) != LS_OK) {
        return false;
    }
    lsi_sample sample;
    lsi_curve_at(curve, shot->time, NULL, &sample);
    ls_vec3 up = relaxed.projectile->up;
    if (curve->mode == LS_AIM_ELEVATION && !has_elevation(shot->direction, up, curve->value)) {
        /* A shot that is simply let go may face any way, unless a barrel has to. */
        if (relaxed.turret || sample.pointing.reach > 100 * sample.tolerance) {
            return false;
        }
        shot->direction =
            add_scaled(scaled(perpendicular(up), cos(curve->value)), up, sin(curve->value));
    }
    return fabs(sample.gap) <= sample.tolerance;
}

static double patience(const lsi_problem *problem, const lsi_hits *hits) {
    if (!hits->is_probe || hits->count == 0) {
        return LSI_INFINITY;
    }
    const ls_shot *first = &hits->shots[0];
    double pull = length(problem->projectile->pull);
    return 4 * first->time +
           (pull > 0 ? 4 * (first->speed + length(problem->inherited)) / pull : 0);
}

/* Turned over the top, a pivot ahead of the yaw axis is behind it, and a spinning base flings the
 * muzzle another way. Either can bring a target into range, which makes the refusal a joint's. */
static bool may_reach_by_back_pose(const root_search *search) {
    const lsi_problem *problem = search->problem;
    return problem->turret && !search->wants_reason && search->refusal == LS_OUT_OF_RANGE &&
           (problem->turret->pivot.z != 0 || !is_zero(problem->spin));
}

ls_status lsi_find_fixed_condition(lsi_problem *problem, lsi_hits *hits) {
    root_search search;
    search.problem = problem;
    search.refusal = LS_OUT_OF_RANGE;
    search.wants_reason = false;
    for (int index = 0; index < LSI_BRANCHES; index++) {
        search.branches[index].started = false;
        search.branches[index].waiting = NULL;
    }
    while (hits->count < hits->capacity) {
        int index = earliest_branch(&search, patience(problem, hits));
        if (index < 0 && hits->count == 0 && may_reach_by_back_pose(&search)) {
            search.wants_reason = true;
            continue;
        }
        if (index < 0) {
            break;
        }
        ls_shot shot;
        /* The slowest is preferred. The condition may also hold only for an engine's first step. */
        if (holds_throughout(&search.branches[index]) &&
            (find_one_of_many(&search, index, LS_AIM_LEAST_SPEED, &shot) ||
             find_one_of_many(&search, index, LS_AIM_VARY_SPEED, &shot))) {
            hits->shots[hits->count++] = shot;
            break;
        }
        if (judge(&search, index, &shot)) {
            if (problem->turret) {
                prefer_twin(&search, index, &shot);
            }
            /* A twin that was preferred may be later than the next root. */
            add_in_order(hits, &shot);
        }
        search.branches[index].waiting = NULL;
    }
    return hits->count > 0 ? LS_OK : search.refusal;
}
