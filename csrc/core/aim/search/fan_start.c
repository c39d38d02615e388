#include "fan_start.h"

#include "../../turret/joint.h"
#include "../problem/options.h"

/* An aimed start is the most promising of this many, each judged by closed forms alone. */
#define AIMED_DRAWS 12
#define DRAW_TICKS 12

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

/* Draws the time, the direction and the wait, and moves the problem's launch to match. */
static void draw_settings(lsi_polish *polish, int index, double first_time, double last_time) {
    lsi_problem *problem = polish->problem;
    const ls_aim_options *options = problem->options;
    double *settings = polish->candidate.settings;
    double last = smaller(last_time, polish->high[LSI_TIME]), first = smaller(first_time, last / 2);
    settings[LSI_TIME] = options->mode == LS_AIM_TIME
                             ? options->value
                             : first * pow(last / first, sqrt(spread_evenly(index, 2)));
    spread_direction(polish, spread_evenly(index, 5), spread_evenly(index, 7));
    if (polish->free >> LSI_WAIT & 1) {
        settings[LSI_WAIT] = polish->high[LSI_WAIT] * square(spread_evenly(index, 11));
    }
    if (has_own_delay(options)) {
        lsi_problem_launch_at(
            problem, smaller(lsi_candidate_delay(problem, &polish->candidate), LS_LARGEST));
    }
}

/* Sights where closed forms put the aim point, and sets a free speed to match. Returns the speed
 * that the point needs. */
static double point_by_estimate(lsi_polish *polish, int branch, lsi_pointing *pointing) {
    lsi_problem *problem = polish->problem;
    const ls_projectile *projectile = problem->projectile;
    bool is_fixed = problem->options->mode == LS_AIM_FIXED_SPEED;
    double time = polish->candidate.settings[LSI_TIME];
    lsi_linear linear = lsi_linear_at(projectile, time);
    ls_vec3 target = target_after(problem, time).position;
    ls_vec3 drift = lsi_estimated_drift(projectile, &linear, problem->inherited,
                                        is_fixed ? problem->speed : length(target) / time);
    point_barrel(problem, has_branch(problem->turret, branch) ? branch : LSI_FRONT,
                 sub(target, drift), pointing);
    /* The launch speed does what a motor leaves, and the estimate of that may be too great. */
    double own = larger(pointing->reach - estimated_boost(projectile, &linear, time).length,
                        pointing->reach / 8);
    double reach = clamped(own, problem->arm_size / 16, longest_reach(projectile) / 4);
    double speed = speed_of_reach(projectile, linear.coast, reach);
    if (!is_fixed) {
        polish->candidate.settings[LSI_MUZZLE_SPEED] =
            smaller(smaller(speed, projectile->speed_clamp + length(problem->inherited)),
                    polish->high[LSI_MUZZLE_SPEED]);
    }
    return speed;
}

static double share_apart(double a, double b) {
    return fabs(a - b) / (a + b + DBL_MIN);
}

/* Roughly how far an aimed start is from being allowed, in radians and shares. */
static double shortcoming_of(const lsi_polish *polish, const lsi_pointing *pointing,
                             double needed) {
    const lsi_problem *problem = polish->problem;
    const ls_aim_options *options = problem->options;
    const ls_turret *turret = problem->turret;
    const double *settings = polish->candidate.settings;
    ls_vec3 up = problem->projectile->up, direction = pointing->pose.direction;
    double sum = share_apart(needed, settings[LSI_MUZZLE_SPEED]);
    if (options->mode == LS_AIM_ELEVATION) {
        sum += fabs(dot(direction, up) - sin(options->value));
    } else if (options->mode == LS_AIM_GROUND_SPEED) {
        sum += share_apart(needed * length(across(direction, up)), options->value);
    } else if (options->mode == LS_AIM_APEX) {
        double rise = dot(add_scaled(problem->inherited, direction, needed), up);
        sum += share_apart(larger(rise, 0),
                           sqrt(2 * length(gravity_of(problem->projectile)) * options->value));
    }
    if (!turret) {
        return sum;
    }
    lsi_placement yaw = lsi_joint_place(&turret->def.yaw, settings[LSI_TURN], turret->angles.yaw);
    lsi_placement pitch =
        lsi_joint_place(&turret->def.pitch, settings[LSI_LIFT], turret->angles.pitch);
    double ready = options->slew ? lsi_slew_time(turret, turret->angles,
                                                 &(ls_shot){.yaw = yaw.angle, .pitch = pitch.angle})
                                 : 0;
    return sum + fabs(yaw.excess) + fabs(pitch.excess) +
           share_apart(larger(ready, problem->delay), problem->delay) +
           larger(pointing->shortfall, -pointing->reach) / (problem->arm_size + DBL_MIN);
}

static void start_aimed(lsi_polish *polish, int index, double first_time, double last_time) {
    lsi_candidate best = polish->candidate;
    double least = LSI_INFINITY;
    spend(polish->problem->budget, AIMED_DRAWS * DRAW_TICKS);
    for (int draw = 0; draw < AIMED_DRAWS; draw++) {
        draw_settings(polish, index * AIMED_DRAWS + draw, first_time, last_time);
        lsi_pointing pointing;
        double needed = point_by_estimate(
            polish, (int)(LSI_BRANCHES * spread_evenly(index * AIMED_DRAWS + draw, 13)), &pointing);
        lsi_polish_face(polish, &pointing.pose);
        double shortcoming = shortcoming_of(polish, &pointing, needed);
        if (draw == 0 || shortcoming < least) {
            least = shortcoming;
            best = polish->candidate;
        }
    }
    polish->candidate = best;
}

/* With phases the closed forms may be well out, and the hit may need a launch that a clamp cuts. So
 * this draws a speed from half to twice theirs. */
static void spread_speed(lsi_polish *polish, int index) {
    double *speed = &polish->candidate.settings[LSI_MUZZLE_SPEED];
    *speed =
        smaller(*speed * pow(2, 2 * spread_evenly(index, 17) - 1), polish->high[LSI_MUZZLE_SPEED]);
}

/* Of every three starts, one faces any way and two are aimed. Beside a turret's yaw axis the yaw
 * makes little difference to the direction, so there one of those two takes any yaw. */
void lsi_fan_start(lsi_polish *polish, int index, double first_time, double last_time) {
    const ls_turret *turret = polish->problem->turret;
    if (index % 3 == 0) {
        lsi_pointing pointing;
        draw_settings(polish, index, first_time, last_time);
        point_by_estimate(polish, LSI_FRONT, &pointing);
    } else {
        start_aimed(polish, index, first_time, last_time);
    }
    if (index % 2 == 0 && polish->problem->projectile->has_phases &&
        polish->free >> LSI_MUZZLE_SPEED & 1) {
        spread_speed(polish, 5 * index);
    }
    if (index % 3 == 2 && turret && has_doubt(polish->problem)) {
        polish->candidate.settings[LSI_TURN] =
            spread_over_joint(&turret->def.yaw, spread_evenly(index, 5));
    }
}
