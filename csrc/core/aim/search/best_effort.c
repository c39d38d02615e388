/* For each time, the launch curve's own direction is tried. That is the best one when shots spread
 * in a sphere; in air or at a joint limit it is only near it, and is then polished. */
#include "best_effort.h"

#include "../../math/golden_section.h"
#include "../../math/nelder_mead.h"
#include "../curve/scan.h"
#include "../problem/out_of_range.h"
#include "../problem/parting.h"
#include "../problem/validate_shot.h"
#include "find_hits.h"

#define EFFORT_GROWTH 1.15
#define HOPELESS_GROWTH 2.0

/* A gap this many times the best miss is not worth a flight. */
#define HOPELESS 3.0

/* Trial flights are good to this share of the miss. */
#define MISS_SHARE 2e-5

/* Polishing may gain this share, so a dip that is within it of the best is polished too. */
#define POLISH_GAIN 0.1

#define MOST_SECTIONS 60

typedef struct effort {
    lsi_pose pose;
    ls_angles angles;
    double time, miss;
    ls_vec3 target;
} effort;

typedef struct effort_search {
    lsi_problem *problem;
    lsi_curve curve;
    lsi_sample last;
    effort best, latest;
    effort dips[2]; /* the two deepest, in order */
} effort_search;

/* Fills the target and the miss. */
static void fly(effort_search *search, effort *shot, bool is_final) {
    lsi_problem *problem = search->problem;
    const lsi_pose *pose = &shot->pose;
    shot->target = (shot->time > 0 ? target_after(problem, shot->time) : problem->start).position;
    ls_state end = {pose->arm, zero_vector()};
    if (problem->speed == LSI_INFINITY) {
        double ahead = dot(sub(shot->target, pose->arm), pose->direction);
        end.position = add_scaled(pose->arm, pose->direction, larger(ahead, 0));
    } else if (shot->time > 0) {
        lsi_launch launch = launch_from(problem, pose, problem->speed);
        lsi_curve *curve = &search->curve;
        double error;
        bool flown = is_final
                         ? lsi_shoot_finely(&curve->air, &curve->trial, launch, shot->time, &end)
                         : lsi_shoot(&curve->air, &curve->trial, launch, shot->time,
                                     MISS_SHARE * search->best.miss, &end, &error);
        if (!flown) {
            shot->miss = LSI_INFINITY;
            return;
        }
    }
    shot->miss = smaller(distance(shot->target, end.position), LSI_INFINITY);
}

static double try_pose(effort_search *search, const lsi_pose *pose, double time) {
    effort shot = {.pose = *pose, .time = time};
    lsi_fit_joints(search->problem, &shot.pose, 0, &shot.angles);
    fly(search, &shot, false);
    search->latest = shot;
    if (shot.miss < search->best.miss) {
        search->best = shot;
    }
    return shot.miss;
}

static double miss_at(effort_search *search, double time) {
    lsi_sample sample;
    lsi_curve_at(&search->curve, time, &search->last, &sample);
    search->last = sample;
    if (!(sample.gap < HOPELESS * search->best.miss)) {
        return smaller(sample.gap, LSI_INFINITY);
    }
    return try_pose(search, &sample.pointing.pose, time);
}

/* Finds the bottom of a dip, from a middle time that misses by less than both ends. */
static void narrow(effort_search *search, lsi_section dip) {
    double precision = has_closed_form(search->problem->projectile) ? 1e-9 : 1e-3;
    for (int i = 0; i < MOST_SECTIONS && dip.high - dip.low > precision * dip.high &&
                    !must_stop(search->problem);
         i++) {
        double time = section_next(&dip);
        section_narrow(&dip, time, miss_at(search, time));
    }
    effort *dips = search->dips;
    if (search->latest.miss < dips[1].miss) {
        bool is_deepest = search->latest.miss < dips[0].miss;
        dips[1] = dips[0];
        dips[!is_deepest] = search->latest;
    }
}

static void follow_curve(effort_search *search) {
    lsi_problem *problem = search->problem;
    double lifetime = problem->projectile->def.lifetime;
    double earlier = 0;
    double time = 0;
    double miss = search->best.miss;
    double last_asked = 0;
    bool was_nearing = true;
    lsi_sample here = search->last;
    while (time < lifetime && !must_stop(problem)) {
        bool is_hopeless = !was_nearing && miss > HOPELESS * search->best.miss;
        double next = time + lsi_longest_step(&search->curve, &here,
                                              is_hopeless ? HOPELESS_GROWTH : EFFORT_GROWTH);
        if (!was_nearing && has_envelope(problem, problem->speed)) {
            next =
                larger(next, lsi_first_in_range(problem, problem->speed, search->best.miss, time));
        }
        if (!(next > time && next < LSI_INFINITY) ||
            (!was_nearing &&
             lsi_has_parted(problem, search->best.miss, problem->speed, time, &last_asked))) {
            break;
        }
        double next_miss = miss_at(search, smaller(next, lifetime));
        here = search->last;
        /* A dip is looked into if the miss could fall below the best between these samples. */
        double pace = length(here.aim_rate) + problem->speed + larger(here.boost_rate, 0);
        if (was_nearing && next_miss >= miss &&
            miss - pace * (next - earlier) < search->best.miss) {
            narrow(search, (lsi_section){earlier, time, here.time, miss});
        }
        was_nearing = next_miss < miss;
        earlier = time;
        time = here.time;
        miss = next_miss;
    }
    if (was_nearing && time > 0) {
        narrow(search, (lsi_section){earlier, time, time, miss});
    }
}

typedef struct refinement {
    effort_search *search;
    effort start;
} refinement;

/* `change` turns the barrel by x and y, and stretches the time by the share z. */
static double changed_miss(void *context, ls_vec3 change) {
    const refinement *from = context;
    const lsi_problem *problem = from->search->problem;
    const ls_turret *turret = problem->turret;
    lsi_pose pose = from->start.pose;
    if (must_stop(problem)) {
        return LSI_INFINITY;
    }
    if (turret) {
        ls_angles angles = {from->start.angles.yaw + change.x, from->start.angles.pitch + change.y};
        pose = lsi_pose_at(turret, &problem->axes, angles);
    } else {
        ls_vec3 side = perpendicular(pose.direction);
        ls_vec3 turned = add_scaled(pose.direction, side, change.x);
        if (!problem->options->planar) {
            turned = add_scaled(turned, cross(pose.direction, side), change.y);
        }
        pose.direction = unit_or(turned, pose.direction);
    }
    double lifetime = problem->projectile->def.lifetime;
    /* A start at no time at all must be able to move too. */
    double unit =
        larger(from->start.time, smaller(from->start.miss / problem->speed, lifetime) / 4);
    double time = clamped(from->start.time + unit * change.z, 0, lifetime);
    return try_pose(from->search, &pose, time);
}

static void refine(effort_search *search, effort start, double stride) {
    lsi_nelder_mead(changed_miss, &(refinement){search, start}, zero_vector(),
                    vec3(stride, stride, stride));
}

static void refine_best(effort_search *search) {
    const lsi_problem *problem = search->problem;
    if (!problem->turret && (has_closed_form(problem->projectile) || search->best.time == 0)) {
        return;
    }
    refine(search, search->best, 0.1);
    if (search->dips[1].miss < (1 + POLISH_GAIN) * search->dips[0].miss) {
        refine(search, search->dips[1], 0.1);
    }
    /* Long offsets swing the muzzle through hollows of their own, which a wide simplex spans. */
    if (problem->arm_size > POLISH_GAIN * search->best.miss) {
        refine(search, search->best, 0.7);
    }
    /* A simplex can flatten against a limit, so it starts afresh from the other side. */
    if (problem->turret) {
        refine(search, search->best, -0.1);
    }
}

static effort branch_effort(lsi_problem *problem, int branch) {
    effort none = {.miss = LSI_INFINITY};
    effort_search search = {problem, .best = none, .dips = {none, none}};

    lsi_curve_init(&search.curve, problem, branch, LS_AIM_FIXED_SPEED,
                   is_beam(problem) ? 0 : problem->speed);
    lsi_curve_at(&search.curve, 0, NULL, &search.last);
    search.best.pose = search.last.pointing.pose;
    try_pose(&search, &search.last.pointing.pose, 0);
    if (!is_beam(problem)) {
        follow_curve(&search);
    }
    refine_best(&search);
    /* With nothing left to fly it by, the trial's miss stands. */
    effort final = search.best;
    fly(&search, &final, true);
    return final.miss < LSI_INFINITY ? final : search.best;
}

static ls_shot least_miss(lsi_problem *problem, bool may_hit) {
    ls_shot best;
    lsi_hits hit = {&best, .capacity = 1, .is_probe = true};
    if (may_hit && lsi_find_hits(problem, &hit) == LS_OK) {
        return best;
    }
    for (int branch = 0; branch < LSI_BRANCHES; branch++) {
        if (!has_branch(problem->turret, branch)) {
            continue;
        }
        effort found = branch_effort(problem, branch);
        ls_shot shot = lsi_shot_from(problem, &found.pose, found.angles, problem->speed, found.time,
                                     found.target);
        shot.miss = found.miss;
        if (branch == LSI_FRONT ||
            (fabs(shot.miss - best.miss) <= 1e-6 * best.miss
                 ? lsi_joint_cost(problem, &shot) < lsi_joint_cost(problem, &best)
                 : shot.miss < best.miss)) {
            best = shot;
        }
    }
    return best;
}

/* The work ran out before a target that is a flight had been followed up to the launch. */
static bool is_target_lost(const lsi_problem *problem) {
    return isnan(problem->start.position.x) && is_spent(problem->budget);
}

/* A caller may count on having a shot, so it gets the barrel as it stands, and an unknown miss. */
static ls_shot blind_effort(const lsi_problem *problem) {
    const ls_turret *turret = problem->turret;
    ls_angles angles = turret ? turret->angles : (ls_angles){0, 0};
    lsi_pose pose = turret ? lsi_pose_at(turret, &problem->axes, angles)
                           : (lsi_pose){.direction = vec3(1, 0, 0)};
    ls_shot shot = lsi_shot_from(problem, &pose, angles, problem->speed, 0, pose.arm);
    shot.miss = LS_LARGEST;
    return shot;
}

ls_shot lsi_best_effort(const lsi_problem *refused, ls_status reason) {
    ls_projectile uncapped = lsi_uncapped(refused->projectile);
    ls_aim_options options = *refused->options;
    options.mode = LS_AIM_FIXED_SPEED;
    options.arc = LS_ARC_ANY;
    options.avoid = NULL;
    options.bank = NULL;
    options.clearance = 0;
    options.wait = LS_UNSET;
    lsi_problem problem = *refused;
    problem.projectile = &uncapped;
    problem.options = &options;

    lsi_problem_launch_at(&problem, options.delay);
    if (is_target_lost(&problem)) {
        return blind_effort(&problem);
    }
    const ls_aim_options *asked = refused->options;
    bool was_same_question =
        asked->mode == LS_AIM_FIXED_SPEED && asked->arc == LS_ARC_ANY && reason == LS_OUT_OF_RANGE;
    ls_shot shot = least_miss(&problem, !was_same_question);
    /* When slewing, the launch waits for the joints, which moves the shot a little each time. */
    for (int i = 0; options.slew && i < 16; i++) {
        double ready = lsi_slew_time(problem.turret, problem.turret->angles, &shot);
        if (!(ready > shot.delay && ready <= LS_LARGEST) || must_stop(&problem)) {
            break;
        }
        lsi_problem_launch_at(&problem, ready + (ready - shot.delay) * i / 4);
        if (is_target_lost(&problem)) {
            break;
        }
        shot = least_miss(&problem, !was_same_question);
    }
    return shot;
}
