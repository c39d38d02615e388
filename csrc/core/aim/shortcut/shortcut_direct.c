#include "shortcut_direct.h"

#include "../../physics/forces.h"
#include "../curve/launch_curve.h"
#include "../problem/validate_shot.h"

#define MOST_STEPS 8

/* Beside a turret's yaw axis the pose swings quickly, and others come into play. */
#define CLEAR_OF_AXIS 4

static bool suits(const lsi_problem *problem) {
    const ls_turret *turret = problem->turret;
    return problem->options->mode == LS_AIM_FIXED_SPEED && problem->options->arc != LS_ARC_HIGH &&
           target_is_bounded(problem->target) && has_closed_form(problem->projectile) &&
           (!turret || is_plainly_built(turret));
}

/* Whether the slowest side of the spreading shots is still faster than the target at this time. */
static bool outruns(const lsi_problem *problem, const lsi_sample *hit) {
    const ls_projectile *projectile = problem->projectile;
    double inherited = length(problem->inherited);
    double speed = problem->speed - inherited - 2 * length(problem->spin) * problem->arm_size;
    double pace = speed * hit->coast_rate;
    double pull = length(projectile->pull);
    double time = hit->time + step_of(projectile);
    double target = lsi_target_top_speed(problem->target, problem->delay,
                                         problem->delay + hit->time, zero_vector());
    double drift = target + pull * time;
    if (!problem->turret) {
        return pace > drift;
    }
    double swung =
        problem->arm_size * (CLEAR_OF_AXIS + CLEAR_OF_AXIS * length(problem->spin) * time);
    double moved = (target + inherited + pull * time / 2) * time;
    return 0.6 * pace > drift && hit->pointing.off_axis - moved > swung;
}

/* Halley's step. Between an engine's steps the shot does not curve. */
static double step_to_root(const lsi_problem *problem, const lsi_sample *from) {
    const ls_projectile *projectile = problem->projectile;
    double closing = from->slope + from->front_rate;
    double curve = (dot(from->aim_rate, from->aim_rate) - square(closing)) / from->pointing.reach;
    if (!(fabs(from->gap) < -from->slope * step_of(projectile))) {
        curve += settling_rate(projectile, 0) * from->front_rate -
                 dot(from->pointing.gradient, projectile->pull);
    }
    return -from->gap * from->slope / (square(from->slope) - from->gap * curve / 2);
}

/* In a vacuum, the distance from the pivot against that of the shot is a quartic, which is much
 * cheaper to solve than the curve. It is exact unless the pivot is ahead of the yaw axis. */
static double turret_guess(const lsi_problem *problem, ls_vec3 motion, double time) {
    const ls_turret *turret = problem->turret;
    ls_vec3 place = add_scaled(problem->start.position, problem->axes.up, -turret->pivot.y);
    ls_vec3 bend =
        scaled(sub(problem->target->as.body.acceleration, problem->projectile->pull), 0.5);
    double barrel = turret->muzzle.z + turret->pivot.z;
    double offsets = square(turret->pivot.x + turret->muzzle.x) + square(turret->muzzle.y);
    double c0 = dot(place, place) - offsets - square(barrel);
    double c1 = 2 * (dot(place, motion) - barrel * problem->speed);
    double c2 = dot(motion, motion) + 2 * dot(place, bend) - square(problem->speed);
    double c3 = 2 * dot(motion, bend);
    double c4 = dot(bend, bend);
    for (int i = 0; i < 4; i++) {
        double squared = time * time;
        double value = (c0 + c1 * time) + squared * ((c2 + c3 * time) + c4 * squared);
        double slope = (c1 + 2 * c2 * time) + squared * (3 * c3 + 4 * c4 * time);
        double half_curve = (c2 + 3 * c3 * time) + 6 * c4 * squared;
        double step = value * slope / (square(slope) - value * half_curve);
        time -= step;
        if (fabs(step) < 2e-5 * time) {
            break;
        }
    }
    return time;
}

bool lsi_shortcut_direct(lsi_problem *problem, ls_shot *shot) {
    if (!suits(problem)) {
        return false;
    }
    ls_vec3 place = problem->start.position;
    ls_vec3 motion = sub(problem->start.velocity, problem->inherited);
    double range = length(place);
    double closing = problem->speed - dot(place, motion) / range;
    double time = (range - (problem->turret ? problem->turret->muzzle.z : 0)) / closing;
    if (problem->turret && promises(problem->projectile, LSI_PARABOLIC) &&
        target_body(problem->target)) {
        time = turret_guess(problem, motion, time);
    }
    double lifetime = problem->projectile->def.lifetime;
    if (!(time > 0 && time < lifetime && square(problem->speed) > dot(motion, motion))) {
        return false;
    }
    lsi_curve curve;
    lsi_curve_init(&curve, problem, LSI_FRONT, LS_AIM_FIXED_SPEED, problem->speed);

    for (int i = 0; i < MOST_STEPS; i++) {
        lsi_sample sample;
        lsi_curve_at(&curve, time, NULL, &sample);
        bool is_hit = fabs(sample.gap) <= sample.tolerance;
        if (!(sample.slope < 0) || (is_hit && !outruns(problem, &sample))) {
            break;
        }
        if (is_hit) {
            return lsi_validate_shot(&curve, &sample, problem->speed, shot).status == LS_OK;
        }
        time += step_to_root(problem, &sample);
        if (!(time > 0 && time <= lifetime)) {
            break;
        }
    }
    return false;
}
