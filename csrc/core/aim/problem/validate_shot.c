#include "validate_shot.h"

#include "../../physics/extremes.h"
#include "../../physics/forces.h"
#include "../../turret/joint.h"
#include "sliver.h"
#include "strike.h"

#define LONGEST_DETOUR 1e3

/* As atan2, which takes twice as long. */
static double angle_of(lsi_turn turn) {
    if (fabs(turn.sin) > fabs(turn.cos)) {
        return copysign(LSI_PI / 2, turn.sin) - atan(turn.cos / turn.sin);
    }
    double angle = atan(turn.sin / turn.cos);
    return turn.cos > 0 ? angle : angle + (turn.sin < 0 ? -LSI_PI : LSI_PI);
}

static int side_of(lsi_placement placement, double slack) {
    return placement.excess > slack ? 1 : placement.excess < -slack ? 2 : 0;
}

int lsi_fit_joints(const lsi_problem *problem, lsi_pose *pose, double slack, ls_angles *angles) {
    const ls_turret *turret = problem->turret;
    if (!turret) {
        *angles = (ls_angles){0, 0};
        return 0;
    }
    lsi_placement yaw = lsi_joint_place(&turret->def.yaw, angle_of(pose->yaw), turret->angles.yaw);
    lsi_placement pitch =
        lsi_joint_place(&turret->def.pitch, angle_of(pose->pitch), turret->angles.pitch);
    *angles = (ls_angles){yaw.angle, pitch.angle};
    if (yaw.excess != 0 || pitch.excess != 0) {
        *pose = lsi_pose_at(turret, &problem->axes, *angles);
    }
    return side_of(yaw, slack) | side_of(pitch, slack) << 2;
}

ls_shot lsi_shot_from(const lsi_problem *problem, const lsi_pose *pose, ls_angles angles,
                      double speed, double time, ls_vec3 target) {
    return (ls_shot){
        .origin = add(problem->origin, pose->arm),
        .velocity = speed < LSI_INFINITY ? launch_velocity(problem, pose, speed) : pose->direction,
        .direction = pose->direction,
        .point = add(problem->origin, target),
        .speed = speed,
        .delay = problem->delay,
        .time = time,
        .yaw = angles.yaw,
        .pitch = angles.pitch,
    };
}

static lsi_verdict verdict_of(ls_status status) {
    return (lsi_verdict){.status = status};
}

/* Two kinds of shot are flown once more before they are trusted. A custom force may be too rough
 * for derivatives to mean anything. And at the very edge of a turret's offsets, a trifling error of
 * aim is a real error of pose, which matters where the pose changes the flight. */
static ls_status confirm(const lsi_curve *curve, const lsi_sample *sample, const lsi_pose *pose,
                         const ls_shot *shot) {
    lsi_problem *problem = curve->problem;
    bool is_linear = has_closed_form(problem->projectile);
    bool is_at_edge =
        sample->pointing.off_axis < 2 * problem->arm_size && !(is_linear && is_zero(problem->spin));
    if (sample->is_flown || (!is_at_edge && (is_smooth(problem->projectile) ||
                                             promises(problem->projectile, LSI_BOOSTED)))) {
        return LS_OK;
    }
    lsi_trial trial;
    ls_state end;
    bool flown = lsi_shoot_finely(&curve->air, &trial,
                                  (lsi_launch){{pose->arm, shot->velocity}, shot->direction},
                                  shot->time, &end);
    double miss = flown ? distance(end.position, sample->target) : LSI_INFINITY;
    double scale = shot->speed * shot->time + distance(sample->target, pose->arm);
    double rounding = 2 * problem->blur + 16 * DBL_EPSILON * problem->arm_size;
    if (miss <= (is_linear ? 3e-10 : 5e-7) * scale + rounding) {
        return LS_OK;
    }
    problem->unsure |= !is_at_edge && miss < 1e-3 * scale;
    return is_at_edge ? LS_TOO_CLOSE : LS_OUT_OF_RANGE;
}

lsi_speed_excess lsi_speed_excess_of(const lsi_problem *problem, ls_vec3 direction, double speed) {
    const ls_aim_options *options = problem->options;
    ls_vec3 up = problem->projectile->up;
    return (lsi_speed_excess){
        options->max_ground_speed >= 0
            ? speed * length(across(direction, up)) - options->max_ground_speed
            : 0,
        options->max_up_speed >= 0 ? speed * dot(direction, up) - options->max_up_speed : 0};
}

/* The limits that a launch passes by more than `slack`, as a verdict's sides. */
static int limits_passed_by(const lsi_problem *problem, ls_vec3 direction, double speed,
                            double slack) {
    lsi_speed_excess excess = lsi_speed_excess_of(problem, direction, speed);
    return LSI_RUNS_TOO_FAST * (excess.level > slack) +
           LSI_LEAPS_TOO_HIGH * (excess.upward > slack);
}

int lsi_passed_speed_limits(const lsi_problem *problem, const ls_shot *shot) {
    double slack = (has_closed_form(problem->projectile) ? 1e-12 : 1e-8) * shot->speed;
    return limits_passed_by(problem, shot->direction, shot->speed, slack);
}

static lsi_verdict validate_hit(const lsi_curve *curve, const lsi_sample *sample, double speed,
                                ls_shot *shot) {
    lsi_problem *problem = curve->problem;
    const ls_projectile *projectile = problem->projectile;
    const lsi_pointing *pointing = &sample->pointing;
    if (pointing->shortfall > sample->tolerance || pointing->reach < -sample->tolerance) {
        /* What is behind a reversed muzzle is not close: the barrel points away from it. */
        bool faces_away = curve->branch & LSI_REVERSED && pointing->shortfall <= sample->tolerance;
        return verdict_of(faces_away ? LS_OUT_OF_RANGE : LS_TOO_CLOSE);
    }
    lsi_pose pose = pointing->pose;
    ls_angles angles;
    double slack = 2 * sample->tolerance / (fabs(pointing->reach) + problem->arm_size);
    int sides = lsi_fit_joints(problem, &pose, slack, &angles);
    *shot = lsi_shot_from(problem, &pose, angles, speed, sample->time, sample->target);
    lsi_launch launch = launch_of_shot(shot);

    if (!is_sane_vector(shot->velocity) || !isfinite(length(shot->point))) {
        return verdict_of(LS_OUT_OF_RANGE);
    }
    int limits = curve->mode == LS_AIM_FIXED_SPEED ? 0 : lsi_passed_speed_limits(problem, shot);
    if (limits != 0) {
        return (lsi_verdict){.status = LS_OUT_OF_RANGE, .sides = limits};
    }
    /* With no speed at all, any direction meets the condition on the velocity. */
    if (curve->mode == LS_AIM_ELEVATION &&
        !has_elevation(pose.direction, projectile->up, curve->value)) {
        return verdict_of(LS_OUT_OF_RANGE);
    }
    if (curve->mode == LS_AIM_APEX &&
        lsi_summit_of(&curve->air, launch, shot->time).last_rise > 1e-6 * speed) {
        return verdict_of(LS_OUT_OF_RANGE);
    }
    if (problem->turret && !problem->has_first_pose) {
        problem->has_first_pose = true;
        problem->first_pose[0] = pointing->pose.yaw;
        problem->first_pose[1] = pointing->pose.pitch;
    }
    if (sides != 0) {
        return (lsi_verdict){.status = LS_JOINT_LIMIT, .sides = sides};
    }
    if (!promises(projectile, LSI_UNCAPPED) && lsi_is_too_fast(&curve->air, launch, shot->time)) {
        return verdict_of(LS_TOO_FAST);
    }
    if (problem->options->avoid) {
        const void *met = lsi_obstacle_of(problem, shot);
        if (met) {
            return (lsi_verdict){.status = LS_BLOCKED, .obstacle = met};
        }
    }
    ls_status status = confirm(curve, sample, &pose, shot);
    return verdict_of(is_spent(problem->budget) ? LS_NO_CONVERGENCE : status);
}

lsi_verdict lsi_validate_shot(const lsi_curve *curve, const lsi_sample *sample, double speed,
                              ls_shot *shot) {
    if (!curve->air.bridges_slivers || sample->is_flown) {
        return validate_hit(curve, sample, speed, shot);
    }
    /* Settling changes the launch by less than this, and costs many flights. */
    double slack = 4 * widest_sliver(curve->problem->projectile, 1) + 0.05 * speed;
    int limits = limits_passed_by(curve->problem, sample->pointing.pose.direction, speed, slack);
    if (limits != 0 && curve->mode != LS_AIM_FIXED_SPEED) {
        return (lsi_verdict){.status = LS_OUT_OF_RANGE, .sides = limits};
    }
    lsi_sample settled = *sample;
    double miss = lsi_settle_sliver(curve, &settled, &speed);
    if (!(miss < LSI_INFINITY)) {
        /* The speed of arrival jumps at a sliver too, so the real hit may be some steps away. */
        if (curve->mode == LS_AIM_ARRIVAL_SPEED) {
            add_doubt(curve->problem, sample->time, sample->time);
        }
        return verdict_of(sample->pointing.shortfall > 0 || sample->pointing.reach < 0
                              ? LS_TOO_CLOSE
                              : LS_OUT_OF_RANGE);
    }
    lsi_verdict verdict = validate_hit(curve, &settled, speed, shot);
    shot->miss = miss;
    shot->has |= miss > 0 ? LS_SHOT_MISS : 0;
    return verdict;
}

lsi_verdict lsi_validate_free_shot(const lsi_curve *curve, const lsi_sample *sample,
                                   ls_shot *shot) {
    lsi_problem *problem = curve->problem;
    const ls_projectile *projectile = problem->projectile;

    double limit = smaller(problem->speed, curve->fastest);
    double own_reach = sample->pointing.reach - sample->boost;
    bool overshoots = own_reach < -sample->tolerance && sample->pointing.reach > 0;
    if (sample->beyond || overshoots ||
        own_reach > reach_of_speed(projectile, sample->coast, limit) + sample->tolerance) {
        return verdict_of(LS_OUT_OF_RANGE);
    }
    if (isnan(sample->gap) || !sample->converged) {
        problem->unsure = true;
        return verdict_of(LS_OUT_OF_RANGE);
    }
    double speed = clamped(needed_speed(curve, sample), 0, limit);
    /* After a whole turn of spin, shots of every speed meet again, and only rounding tells them
     * apart. */
    double range = length(sample->target) + strongest_push(projectile) * square(sample->time);
    if (turning_rate(projectile) > 0 && sample->pointing.reach > LONGEST_DETOUR * range) {
        return verdict_of(LS_OUT_OF_RANGE);
    }
    if (ls_launch_check(projectile, launch_velocity(problem, &sample->pointing.pose, speed))) {
        return verdict_of(LS_OUT_OF_RANGE);
    }
    return lsi_validate_shot(curve, sample, speed, shot);
}

double lsi_slew_time(const ls_turret *turret, ls_angles from, const ls_shot *shot) {
    const ls_joint *yaw = &turret->def.yaw;
    const ls_joint *pitch = &turret->def.pitch;
    return larger(travel_time(yaw, lsi_joint_travel(yaw, from.yaw, shot->yaw)),
                  travel_time(pitch, lsi_joint_travel(pitch, from.pitch, shot->pitch)));
}

double lsi_joint_cost(const lsi_problem *problem, const ls_shot *shot) {
    const ls_turret *turret = problem->turret;
    double travel = fabs(lsi_joint_travel(&turret->def.yaw, turret->angles.yaw, shot->yaw)) +
                    fabs(lsi_joint_travel(&turret->def.pitch, turret->angles.pitch, shot->pitch));
    /* Radians still break the tie between instant joints. */
    return problem->options->slew ? lsi_slew_time(turret, turret->angles, shot) + 1e-12 * travel
                                  : travel;
}
