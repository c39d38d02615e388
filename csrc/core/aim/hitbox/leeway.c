/* Turned shots are flown, so every kind of flight and target is served alike. The directions that
 * hit a convex hitbox make a nearly convex patch. If it holds the corners of a regular polygon, it
 * holds the circle inside that, and only the corners need be tried. Any other hitbox may have
 * notches and holes, so more spokes are tried, each in several steps. */
#include "leeway.h"

#include "../problem/bank_flight.h"
#include "../problem/validate_shot.h"

/* A limit is found to this share of itself, from below. */
#define LIMIT_PRECISION 0.04

/* Turned shots are followed to this share of the way that the turn moves them. */
#define PROBE_BLUR 0.004

/* A limit under this share of the hitbox's apparent size is zero. */
#define LEAST_SHARE 1e-6

/* Until a turn misses, each is this many times the last. */
#define TURN_GROWTH 1.5

/* A direction is straight up or down if the squared sine between them is under this. */
#define UPRIGHT_SQUARED_SINE 1e-12

typedef struct spoke_plan {
    int spokes, steps;
    double safe_share; /* allows for the edge's coming nearer between spokes */
} spoke_plan;

/* By whether the problem is 2D, then whether the hitbox is convex. */
static const spoke_plan spoke_plans[2][2] = {{{32, 8, 0.87}, {8, 1, 0.9}},
                                             {{2, 48, 0.985}, {2, 1, 0.985}}};

lsi_turn_axes lsi_turn_axes_of(const lsi_problem *problem, ls_vec3 direction) {
    if (problem->options->planar) {
        return (lsi_turn_axes){perpendicular(direction), zero_vector()};
    }
    ls_vec3 up = problem->turret ? problem->axes.up : problem->projectile->up;
    ls_vec3 side = cross(is_zero(up) ? vec3(0, 1, 0) : up, direction);
    side = dot(side, side) > UPRIGHT_SQUARED_SINE ? unit_or(side, side) : perpendicular(direction);
    return (lsi_turn_axes){cross(direction, side), side};
}

ls_shot lsi_redirected(const lsi_problem *problem, const ls_shot *shot, ls_vec3 direction) {
    lsi_pose pose = {.direction = direction};
    ls_angles angles = {0, 0};
    if (problem->turret) {
        angles = lsi_angles_along(problem->turret, &problem->axes, direction,
                                  (ls_angles){shot->yaw, shot->pitch});
        pose = lsi_pose_at(problem->turret, &problem->axes, angles);
    }
    return lsi_shot_from(problem, &pose, angles, shot->speed, shot->time,
                         sub(shot->point, problem->origin));
}

ls_shot lsi_turned(const lsi_problem *problem, const ls_shot *shot, ls_vec3 turn) {
    double angle = length(turn);
    ls_vec3 way = unit_or(turn, zero_vector());
    return lsi_redirected(problem, shot,
                          add_scaled(scaled(shot->direction, cos(angle)), way, sin(angle)));
}

typedef struct spoke {
    lsi_problem *problem;
    const lsi_hitbox *hitbox;
    const ls_shot *shot;
    ls_vec3 way;
} spoke;

static bool hits_at(const spoke *along, double angle) {
    ls_shot turned = lsi_turned(along->problem, along->shot, scaled(along->way, angle));
    if (along->shot->has & LS_SHOT_BOUNCES) {
        return !must_stop(along->problem) && lsi_bank_still_hits(along->problem, &turned);
    }
    lsi_hitbox rough = *along->hitbox;
    rough.blur = PROBE_BLUR * smaller(angle * distance(turned.point, turned.origin), rough.radius);
    return !must_stop(along->problem) && lsi_strike(along->problem, &rough, &turned);
}

static double apparent_size(const spoke *along) {
    double radius = along->hitbox->radius;
    double range = distance(along->shot->point, along->problem->origin) + radius;
    return radius > 0 ? radius / range : 0;
}

/* Bisection, from an angle that hits and one that misses. */
static double edge_between(const spoke *along, double hit, double missed) {
    double least = LEAST_SHARE * apparent_size(along);
    while (missed - hit > LIMIT_PRECISION * missed && missed > least) {
        double middle = (hit + missed) / 2;
        *(hits_at(along, middle) ? &hit : &missed) = middle;
    }
    return hit;
}

double lsi_turn_limit(lsi_problem *problem, const lsi_hitbox *hitbox, const ls_shot *shot,
                      ls_vec3 way) {
    spoke along = {problem, hitbox, shot, way};
    double hit = 0, angle = apparent_size(&along);
    while (angle > hit && hits_at(&along, angle)) {
        hit = angle;
        angle = smaller(TURN_GROWTH * angle, LSI_PI);
    }
    return edge_between(&along, hit, angle);
}

/* Lowers `limit` to where the spoke first misses, if it does. */
static double walk_spoke(const spoke *along, double limit, int steps) {
    for (int step = 1; step <= steps; step++) {
        double angle = limit * step / steps, just_under = angle * (1 - LIMIT_PRECISION);
        if (hits_at(along, angle)) {
            continue;
        }
        /* A spoke's limit is usually close to the last one's, so that is tried before bisection. */
        double hit = limit * (step - 1) / steps;
        if (just_under > hit && hits_at(along, just_under)) {
            return just_under;
        }
        return edge_between(along, hit, angle);
    }
    return limit;
}

double lsi_leeway(lsi_problem *problem, const lsi_hitbox *hitbox, const ls_shot *shot) {
    /* A bank's corners cut notches into any patch. */
    bool is_convex = hitbox->is_convex && !(shot->has & LS_SHOT_BOUNCES);
    spoke_plan plan = spoke_plans[problem->options->planar][is_convex];
    lsi_turn_axes axes = lsi_turn_axes_of(problem, shot->direction);
    double limit = lsi_turn_limit(problem, hitbox, shot, axes.lift);
    for (int i = is_convex; i < plan.spokes && limit > 0; i++) {
        double angle = 2 * LSI_PI * i / plan.spokes;
        ls_vec3 way = add_scaled(scaled(axes.lift, cos(angle)), axes.side, sin(angle));
        limit = walk_spoke(&(spoke){problem, hitbox, shot, way}, limit, plan.steps);
    }
    return limit < LSI_PI ? limit * plan.safe_share : limit;
}
