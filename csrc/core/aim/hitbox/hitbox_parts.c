#include "hitbox_parts.h"

#include "../../collision/grid_sight.h"
#include "../../collision/obstacle.h"
#include "../../physics/extremes.h"
#include "../../physics/linear_flight.h"
#include "../../physics/straight.h"
#include "../../target/stand_in.h"
#include "../problem/out_of_range.h"
#include "../search/find_hits.h"
#include "leeway.h"
#include "widest_part.h"

/* Cells in half of a window's line: in 2D, in 3D, and where each sample is a whole solve. */
#define FLAT_CELLS 16
#define SOLID_CELLS 8
#define COSTLY_CELLS 4

/* The patch of directions that hit may lie aslant to the axes that it is measured along. */
#define FLAT_MARGIN 1.05
#define SOLID_MARGIN 1.3

/* While parts are compared, contacts may be off by this share of the hitbox's radius. */
#define PART_BLUR 1e-4

/* In radians: rounding may put a shot this far past a joint's limit. */
#define JOINT_SLACK 1e-11

/* In radians: a rival must be nearer than the shot's own arc by this much. */
#define RIVAL_MARGIN 1e-6

/* Moves a shot's pose inside the joint limits. Returns those that it was clearly past. */
static int fit_shot(const lsi_problem *problem, ls_shot *shot) {
    if (!problem->turret) {
        return 0;
    }
    ls_angles angles = {shot->yaw, shot->pitch};
    lsi_pose pose = lsi_pose_at(problem->turret, &problem->axes, angles);
    int sides = lsi_fit_joints(problem, &pose, JOINT_SLACK, &angles);
    *shot = lsi_shot_from(problem, &pose, angles, shot->speed, shot->time,
                          sub(shot->point, problem->origin));
    return sides;
}

int lsi_fit_angles(const lsi_problem *problem, ls_shot *shot) {
    ls_shot fitted = *shot;
    int sides = fit_shot(problem, &fitted);
    if (sides == 0) {
        shot->yaw = fitted.yaw;
        shot->pitch = fitted.pitch;
    }
    return sides;
}

lsi_verdict lsi_judge_strike(lsi_problem *problem, const lsi_hitbox *hitbox, bool is_at_position,
                             ls_shot *shot) {
    /* Rounding can take a shot past a hitbox of no size, or past the edge of one. */
    if (!lsi_strike(problem, hitbox, shot) &&
        !(is_at_position &&
          hitbox_holds(hitbox, zero_vector(), problem->options->planar, problem->budget))) {
        return (lsi_verdict){.status = LS_OUT_OF_RANGE};
    }
    int sides = lsi_fit_angles(problem, shot);
    if (sides != 0) {
        return (lsi_verdict){.status = LS_JOINT_LIMIT, .sides = sides};
    }
    lsi_airspace air = airspace_of(problem);
    if (!promises(problem->projectile, LSI_UNCAPPED) && shot->speed < LSI_INFINITY &&
        lsi_is_too_fast(&air, launch_of_shot(shot), shot->time)) {
        return (lsi_verdict){.status = LS_TOO_FAST};
    }
    const void *met = problem->options->avoid ? lsi_obstacle_before(problem, shot) : NULL;
    return (lsi_verdict){.status = met ? LS_BLOCKED : LS_OK, .obstacle = met};
}

/* The shots that a window's spots stand for. */
typedef struct family {
    lsi_problem *problem;
    const lsi_hitbox *hitbox;
    lsi_turn_axes axes;
    const ls_shot *arc;
    const lsi_hits *rivals;
    double early; /* see blocked_by */
} family;

static ls_vec3 across_window(const family *shots, lsi_spot spot) {
    return add_scaled(scaled(shots->axes.lift, spot.at[0]), shots->axes.side, spot.at[1]);
}

/* What blocks a shot before `time`, or NULL. */
static const void *early_obstacle(const lsi_problem *problem, const ls_shot *shot, double time) {
    const ls_projectile *projectile = problem->projectile;
    const void *met = NULL;
    if (flies_straight(projectile) && has_closed_form(projectile)) {
        ls_vec3 flown = scaled(shot->velocity, lsi_linear_at(projectile, time).coast);
        met = lsi_tile_in_the_way(problem->options->avoid, shot->origin, flown);
    }
    return met ? met
               : lsi_shot_obstacle(projectile, launch_of_shot(shot), time, problem->options,
                                   problem->budget);
}

/* A time before any shot can touch the hitbox, by which the arc is already blocked; else 0. Its
 * neighbours are then likely to be too, which shows without a search for their contacts. */
static double blocked_by(lsi_problem *problem, const lsi_hitbox *hitbox, const ls_shot *arc) {
    if (!(problem->speed < LSI_INFINITY && promises(problem->projectile, LSI_BOUNDED))) {
        return 0;
    }
    double time = lsi_first_in_range(problem, problem->speed, hitbox->radius, 0);
    return time > 0 && time < LSI_INFINITY && early_obstacle(problem, arc, time) ? time : 0;
}

static lsi_verdict judge_turned(void *context, lsi_spot spot, ls_shot *shot) {
    const family *shots = context;
    *shot = lsi_turned(shots->problem, shots->arc, across_window(shots, spot));
    double own = distance(shot->direction, shots->arc->direction);
    for (int i = 0; i < shots->rivals->count; i++) {
        /* The arc may be its own rival, or a later pass of the same shot. */
        if (distance(shot->direction, shots->rivals->shots[i].direction) < own - RIVAL_MARGIN) {
            return (lsi_verdict){.status = LS_OUT_OF_RANGE};
        }
    }
    const void *met = shots->early > 0 ? early_obstacle(shots->problem, shot, shots->early) : NULL;
    return met ? (lsi_verdict){.status = LS_BLOCKED, .obstacle = met}
               : lsi_judge_strike(shots->problem, shots->hitbox, false, shot);
}

static double half_window(const family *shots, const lsi_hitbox *convex, ls_vec3 way) {
    lsi_problem *problem = shots->problem;
    double limit = larger(lsi_turn_limit(problem, convex, shots->arc, way),
                          lsi_turn_limit(problem, convex, shots->arc, scaled(way, -1)));
    return smaller(limit * (problem->options->planar ? FLAT_MARGIN : SOLID_MARGIN), LSI_PI);
}

/* The search flies roughly, and only the shot that it picks exactly, unless that one is refused. */
static ls_status widest_turned_part(family *shots, const lsi_window *area, ls_shot *shot) {
    const lsi_hitbox *exact = shots->hitbox;
    lsi_hitbox rough = *exact;
    rough.blur = PART_BLUR * exact->radius;
    shots->hitbox = &rough;
    ls_status status = lsi_widest_part(area, shot);
    shots->hitbox = exact;
    if (status != LS_OK || lsi_judge_strike(shots->problem, exact, false, shot).status == LS_OK) {
        return status;
    }
    return lsi_widest_part(area, shot);
}

ls_status lsi_part_by_turning(lsi_problem *problem, const lsi_hitbox *hitbox, const ls_shot *arc,
                              bool is_blocked, const lsi_hits *rivals, ls_shot *shot) {
    bool is_flat = problem->options->planar;
    family shots = {problem, hitbox, lsi_turn_axes_of(problem, arc->direction),
                    arc,     rivals, is_blocked ? blocked_by(problem, hitbox, arc) : 0};
    /* The window is measured from the arc outward, so on something convex that it goes through. */
    ls_surface ball = ls_surface_sphere(zero_vector(), hitbox->radius);
    lsi_hitbox convex =
        hitbox->is_centred && arc->miss == 0 ? *hitbox : lsi_hitbox_of(&ball, ball_shape(0));
    lsi_window area = {problem, judge_turned, &shots, {0, 0}, is_flat ? FLAT_CELLS : SOLID_CELLS};
    area.half[0] = half_window(&shots, &convex, shots.axes.lift);
    area.half[1] = is_flat ? 0 : half_window(&shots, &convex, shots.axes.side);
    ls_status status = widest_turned_part(&shots, &area, shot);
    if (status != LS_JOINT_LIMIT) {
        return status;
    }
    /* A joint that cannot move leaves a part of no width. */
    *shot = *arc;
    fit_shot(problem, shot);
    ls_status at_limit = lsi_judge_strike(problem, hitbox, false, shot).status;
    return at_limit == LS_OK ? LS_OK : lsi_furthest_refusal(status, at_limit);
}

static lsi_verdict judge_aimed(void *context, lsi_spot spot, ls_shot *shot) {
    const family *shots = context;
    lsi_problem *problem = shots->problem;
    const ls_target *target = problem->target;
    const ls_aim_options *options = problem->options;
    lsi_stand_in beside = {target, target, across_window(shots, spot), problem->budget};
    ls_target place = lsi_stand_in_target(&beside);
    ls_aim_options at_point = *options;
    at_point.hitbox = NULL;
    if (!picks_among_allowed(options->mode)) {
        at_point.avoid = NULL;
    }
    problem->target = &place;
    problem->options = &at_point;
    lsi_problem_launch_at(problem, problem->delay);
    ls_status status = lsi_find_hits(problem, &(lsi_hits){shot, .capacity = 1});
    problem->target = target;
    problem->options = options;
    lsi_problem_launch_at(problem, problem->delay);
    return status == LS_OK ? lsi_judge_strike(problem, shots->hitbox, false, shot)
                           : (lsi_verdict){.status = status};
}

/* Roughly. A lob comes down as steeply as it went up, and the longest throw at half the angle
 * between the line of sight and straight down. */
static ls_vec3 arrival_direction(const lsi_problem *problem, const ls_shot *arc) {
    ls_vec3 sight_line = unit_or(problem->start.position, vec3(1, 0, 0));
    if (!arc) {
        return unit_or(sub(sight_line, problem->projectile->up), sight_line);
    }
    ls_vec3 mean = scaled(sub(arc->point, arc->origin), 1 / arc->time);
    ls_vec3 arrival = add_scaled(mean, problem->projectile->pull, arc->time / 2);
    return unit_or(sub(arrival, problem->start.velocity), sight_line);
}

ls_status lsi_part_by_aiming(lsi_problem *problem, const lsi_hitbox *hitbox, const ls_shot *arc,
                             ls_shot *shot) {
    bool is_flat = problem->options->planar;
    family shots = {problem, hitbox,
                    .axes = lsi_turn_axes_of(problem, arrival_direction(problem, arc))};
    lsi_window area = {problem,
                       judge_aimed,
                       &shots,
                       {hitbox->radius, is_flat ? 0 : hitbox->radius},
                       is_flat ? SOLID_CELLS : COSTLY_CELLS};
    return lsi_widest_part(&area, shot);
}
