/* One aiming problem, frozen at the moment of launch. */
#ifndef LSI_PROBLEM_H
#define LSI_PROBLEM_H

#include "../../physics/projectile_check.h"
#include "../../physics/projectile_def.h"
#include "../../physics/shooting.h"
#include "../../physics/step_rule.h"
#include "../../target/target_kind.h"
#include "../../turret/kinematics.h"

typedef struct lsi_problem {
    const ls_projectile *projectile;
    const ls_target *target;
    const ls_aim_options *options;
    const ls_body *shooter;  /* or */
    const ls_turret *turret; /* exactly one of the two is set */
    double speed;            /* the muzzle speed or its limit; infinite with neither */

    /* As of the launch. Positions in a search are measured from the origin. */
    double delay;
    ls_vec3 origin;    /* of the shooter, or of the turret's base */
    ls_vec3 inherited; /* the velocity inherited from it */
    ls_vec3 spin;      /* the inherited share of the base's angular velocity */
    lsi_axes axes;
    ls_state start;  /* the target */
    double arm_size; /* the furthest that the muzzle gets from the origin */
    double blur;     /* what rounding can do to a position */

    lsi_budget *budget;
    double first_ticks; /* that it had as the search began */

    /* Flight times between which the launch curve may have left out hits. */
    double doubt_begins, doubt_ends;
    bool has_first_pose;
    lsi_turn first_pose[2]; /* the yaw and pitch of the first hit that was judged, allowed or not */
    bool passed_axis, passed_base; /* the aim point has come close to these parts of a turret */

    bool unsure;  /* some hit may have been lost to a failure to converge */
    bool gave_up; /* a part of the search ran out of work, or the target is a flight that did */
    bool invalid; /* a callback gave NaN */
} lsi_problem;

/* Where a search puts the allowed hits, earliest first. */
typedef struct lsi_hits {
    ls_shot *shots;
    int count, capacity;
    /* One of many launches: after the first hit, look on only for about as long as a lob takes. */
    bool is_probe;
} lsi_hits;

/* With no room, the latest is dropped. */
LSI_INLINE void add_in_order(lsi_hits *hits, const ls_shot *shot) {
    if (hits->count == hits->capacity && hits->shots[hits->count - 1].time <= shot->time) {
        return;
    }
    hits->count += hits->count < hits->capacity;
    int place = hits->count - 1;
    for (; place > 0 && hits->shots[place - 1].time > shot->time; place--) {
        hits->shots[place] = hits->shots[place - 1];
    }
    hits->shots[place] = *shot;
}

LSI_INLINE bool has_doubt(const lsi_problem *problem) {
    return problem->doubt_ends > 0;
}

LSI_INLINE void add_doubt(lsi_problem *problem, double begins, double ends) {
    problem->doubt_begins = has_doubt(problem) ? smaller(begins, problem->doubt_begins) : begins;
    problem->doubt_ends = larger(ends, problem->doubt_ends);
}

LSI_INLINE lsi_airspace airspace_of(const lsi_problem *problem) {
    return (lsi_airspace){problem->projectile,
                          problem->budget,
                          problem->origin,
                          problem->blur,
                          largest_component(problem->start.position),
                          problem->options->resolution,
                          problem->options->planar,
                          false};
}

/* Whether the mode picks its shots as the roots of a condition. */
LSI_INLINE bool has_condition(ls_aim_mode mode) {
    return mode != LS_AIM_TIME && mode != LS_AIM_LEAST_SPEED && mode != LS_AIM_VARY_SPEED;
}

/* Whether the mode looks for the best of the allowed shots, and so must know what is allowed. */
LSI_INLINE bool picks_among_allowed(ls_aim_mode mode) {
    return mode == LS_AIM_LEAST_SPEED || mode == LS_AIM_VARY_SPEED;
}

LSI_INLINE bool is_beam(const lsi_problem *problem) {
    return problem->speed == LSI_INFINITY && problem->options->mode == LS_AIM_FIXED_SPEED;
}

/* Fills the fields that depend on the moment of launch. */
void lsi_problem_launch_at(lsi_problem *problem, double delay);

/* Of the shooter or the turret's base, at launch. */
LSI_INLINE ls_vec3 launcher_velocity(const lsi_problem *problem) {
    return problem->turret ? problem->turret->base.velocity
                           : body_state(problem->shooter, problem->delay).velocity;
}

/* The most velocity that a shot can take from its shooter, as a speed. */
LSI_INLINE double most_inherited(const lsi_problem *problem) {
    return length(problem->inherited) + length(problem->spin) * problem->arm_size;
}

/* The target, this long after launch. */
LSI_INLINE ls_state target_after(lsi_problem *problem, double time) {
    if (target_body(problem->target)) {
        ls_body body = {problem->start.position, problem->start.velocity,
                        problem->target->as.body.acceleration};
        return body_state(&body, time);
    }
    ls_state state =
        lsi_target_state(problem->target, problem->delay + time, problem->origin, problem->budget);
    if (isnan(state.position.x + state.velocity.x)) {
        *(target_calls_back(problem->target) ? &problem->invalid : &problem->gave_up) = true;
    }
    return state;
}

/* The end of the target's smooth stretch from this long after launch. */
double lsi_smooth_after(const lsi_problem *problem, double time);

LSI_INLINE bool must_stop(const lsi_problem *problem) {
    return is_spent(problem->budget) || problem->invalid;
}

/* The pose that points the barrel at a place. A shooter with no turret just faces it. */
LSI_INLINE void point_barrel(const lsi_problem *problem, int branch, ls_vec3 point,
                             lsi_pointing *pointing) {
    if (problem->turret) {
        double blur = problem->blur + 1e-14 * largest_component(point);
        lsi_point_barrel(problem->turret, &problem->axes, branch, point, blur, pointing);
        return;
    }
    double reach = length(point);
    ls_vec3 direction =
        reach > 1e-140 ? scaled(point, 1 / reach) : unit_or(problem->projectile->up, vec3(1, 0, 0));
    *pointing = (lsi_pointing){.pose.direction = direction, .reach = reach, .gradient = direction};
}

LSI_INLINE ls_vec3 launch_velocity(const lsi_problem *problem, const lsi_pose *pose, double speed) {
    return add_scaled(add(problem->inherited, cross(problem->spin, pose->arm)), pose->direction,
                      speed);
}

#endif
