#include "candidate.h"

#include "../../physics/extremes.h"
#include "../../physics/volley.h"
#include "../../turret/joint.h"
#include "options.h"

/* Derivatives are differences over this many units. */
#define SETTING_NUDGE 1e-6

#define LAUNCH_TICKS 4

unsigned lsi_free_settings(const lsi_problem *problem) {
    const ls_aim_options *options = problem->options;
    bool is_flat = problem->turret ? problem->turret->def.planar : options->planar;
    return 1u << LSI_TURN | (is_flat ? 0 : 1u << LSI_LIFT) |
           (options->mode == LS_AIM_FIXED_SPEED ? 0 : 1u << LSI_MUZZLE_SPEED) |
           (options->mode == LS_AIM_TIME ? 0 : 1u << LSI_TIME);
}

void lsi_face_candidate(const lsi_problem *problem, lsi_candidate *candidate,
                        const lsi_pose *pose) {
    candidate->direction = pose->direction;
    if (problem->turret) {
        candidate->settings[LSI_TURN] = atan2(pose->yaw.sin, pose->yaw.cos);
        candidate->settings[LSI_LIFT] = atan2(pose->pitch.sin, pose->pitch.cos);
    }
}

lsi_pose lsi_candidate_pose(const lsi_problem *problem, const lsi_candidate *candidate) {
    if (!problem->turret) {
        return (lsi_pose){.direction = candidate->direction};
    }
    ls_angles angles = {candidate->settings[LSI_TURN], candidate->settings[LSI_LIFT]};
    return lsi_pose_at(problem->turret, &problem->axes, angles);
}

/* Past a limit the time goes on growing, so that a search may pass through. */
static double time_to_turn(const ls_joint *joint, double from, double to) {
    lsi_placement placed = lsi_joint_place(joint, to, from);
    return travel_time(joint, lsi_joint_travel(joint, from, placed.angle) + placed.excess);
}

double lsi_candidate_delay(const lsi_problem *problem, const lsi_candidate *candidate) {
    const ls_turret *turret = problem->turret;
    double ready = problem->options->delay;
    if (candidate->follows_joints) {
        const double *settings = candidate->settings;
        ready =
            larger(time_to_turn(&turret->def.yaw, turret->angles.yaw, settings[LSI_TURN]), ready);
        ready = larger(time_to_turn(&turret->def.pitch, turret->angles.pitch, settings[LSI_LIFT]),
                       ready);
        /* Rounding must not leave the joints late. */
        ready *= ready > problem->options->delay ? 1 + 1e-12 : 1;
    }
    return ready + candidate->settings[LSI_WAIT];
}

void lsi_hold_delay(const lsi_problem *problem, lsi_candidate *candidate) {
    candidate->settings[LSI_WAIT] =
        lsi_candidate_delay(problem, candidate) - problem->options->delay;
    candidate->follows_joints = false;
}

void lsi_move_candidate(const lsi_problem *problem, lsi_candidate *candidate,
                        const lsi_reading *reading, const double *steps) {
    for (int i = problem->turret ? LSI_TURN : LSI_MUZZLE_SPEED; i < LSI_SETTINGS; i++) {
        candidate->settings[i] += steps[i] * reading->units[i];
    }
    if (!problem->turret && (steps[LSI_TURN] != 0 || steps[LSI_LIFT] != 0)) {
        ls_vec3 direction = candidate->direction, side = perpendicular(direction);
        ls_vec3 turned = add_scaled(add_scaled(direction, side, steps[LSI_TURN]),
                                    cross(direction, side), steps[LSI_LIFT]);
        candidate->direction = unit_or(turned, direction);
    }
}

/* How far a launch is from the mode's condition, as a length. */
static double condition_error(const lsi_problem *problem, lsi_launch launch, double speed,
                              double time, double size) {
    ls_vec3 up = problem->projectile->up;
    double value = problem->options->value;
    switch (problem->options->mode) {
    case LS_AIM_ELEVATION:
        return size * (atan2(dot(launch.heading, up), length(across(launch.heading, up))) - value);
    case LS_AIM_GROUND_SPEED:
        return time * (speed * length(across(launch.heading, up)) - value);
    case LS_AIM_APEX: {
        lsi_airspace air = airspace_of(problem);
        launch.state.position = add(problem->origin, launch.state.position);
        return lsi_summit_of(&air, launch, time).height - value;
    }
    case LS_AIM_ARRIVAL_SPEED: {
        lsi_airspace air = airspace_of(problem);
        return time * (lsi_arrival_speed(&air, launch, time) - value);
    }
    default:
        return 0;
    }
}

/* How fast the error of `arrival_speed` changes with the time. Under an engine the speed is a
 * staircase, whose mean slope is the better guide until the error is less than a stair. */
static double arrival_error_rate(const lsi_problem *problem, lsi_launch launch, double time,
                                 double error) {
    double step = step_of(problem->projectile);
    if (step > 0) {
        double stair = condition_error(problem, launch, 0, time + step, 0) - error;
        if (fabs(error) > fabs(stair)) {
            return stair / step;
        }
    }
    double nudge = time * SETTING_NUDGE;
    return (condition_error(problem, launch, 0, time + nudge, 0) - error) / nudge;
}

/* A candidate and up to three neighbours. Positions are measured from the candidate's origin. */
typedef struct neighbours {
    int count;
    int setting[4]; /* that each differs in */
    lsi_launch launches[4];
    ls_vec3 targets[4];
    double conditions[4];
} neighbours;

static void add_neighbour(lsi_problem *problem, neighbours *all, const lsi_candidate *candidate,
                          const lsi_reading *reading, int setting) {
    double steps[LSI_SETTINGS] = {0};
    steps[setting] = SETTING_NUDGE;
    lsi_candidate moved = *candidate;
    lsi_move_candidate(problem, &moved, reading, steps);
    double speed = moved.settings[LSI_MUZZLE_SPEED], time = moved.settings[LSI_TIME];
    int lane = all->count++;
    all->setting[lane] = setting;
    all->targets[lane] = reading->target;

    lsi_problem later;
    const lsi_problem *launcher = problem;
    ls_vec3 shift = zero_vector();
    double delay =
        has_own_delay(problem->options) ? lsi_candidate_delay(problem, &moved) : problem->delay;
    if (delay != problem->delay) {
        later = *problem;
        lsi_problem_launch_at(&later, delay);
        /* Not the difference of the origins, which may be far away and coarsely rounded. */
        shift = scaled(launcher_velocity(problem), delay - problem->delay);
        all->targets[lane] = add_scaled(reading->target, target_after(problem, time).velocity,
                                        delay - problem->delay);
        launcher = &later;
    }
    lsi_pose pose = lsi_candidate_pose(launcher, &moved);
    lsi_launch *launch = &all->launches[lane];
    *launch = launch_from(launcher, &pose, speed);
    all->conditions[lane] = condition_error(launcher, *launch, speed, time, reading->size);
    launch->state.position = add(launch->state.position, shift);
}

bool lsi_read_candidate(lsi_problem *problem, const lsi_candidate *candidate, unsigned wanted,
                        double roughness, lsi_reading *reading) {
    if (has_own_delay(problem->options)) {
        double delay = lsi_candidate_delay(problem, candidate);
        if (!is_sane(delay)) {
            return false;
        }
        lsi_problem_launch_at(problem, delay);
    }
    double speed = candidate->settings[LSI_MUZZLE_SPEED], time = candidate->settings[LSI_TIME];
    ls_state target = target_after(problem, time);
    lsi_pose pose = lsi_candidate_pose(problem, candidate);
    double size = speed * time + distance(target.position, pose.arm);
    double *units = reading->units;
    units[LSI_TURN] = units[LSI_LIFT] = 1;
    units[LSI_MUZZLE_SPEED] = size / time;
    units[LSI_TIME] = time;
    units[LSI_WAIT] = larger(time, problem->options->wait / 4);
    reading->size = size;
    reading->muzzle = pose.arm;
    reading->target = target.position;

    neighbours all;
    all.launches[0] = launch_from(problem, &pose, speed);
    double condition = condition_error(problem, all.launches[0], speed, time, size);
    lsi_airspace air = airspace_of(problem);
    double condition_rate = problem->options->mode == LS_AIM_ARRIVAL_SPEED
                                ? arrival_error_rate(problem, all.launches[0], time, condition)
                                : 0;
    lsi_system *system = &reading->system;
    int setting = 0;
    do {
        for (all.count = 1; setting < LSI_TIME && (all.count < 4 || !(wanted >> setting & 1));
             setting++) {
            if (wanted >> setting & 1) {
                add_neighbour(problem, &all, candidate, reading, setting);
            }
        }
        ls_state ends[4];
        if (!spend(problem->budget, LAUNCH_TICKS * (all.count + 1)) ||
            !lsi_fly_volley(&air, all.launches, all.count, time, roughness, ends)) {
            return false;
        }
        ls_vec3 miss = sub(ends[0].position, target.position);
        for (int lane = 1; lane < all.count; lane++) {
            ls_vec3 change = sub(sub(ends[lane].position, all.targets[lane]), miss);
            set_column(system->columns[all.setting[lane]], change, all.conditions[lane] - condition,
                       1 / (SETTING_NUDGE * size));
        }
        set_column(system->columns[LSI_TIME], sub(ends[0].velocity, target.velocity),
                   condition_rate, time / size);
        set_column(system->wanted, miss, condition, -1 / size);
        reading->end = ends[0].position;
        reading->error = sqrt(dot(miss, miss) + square(condition)) / size;
    } while (setting < LSI_TIME);
    return reading->error < LSI_INFINITY;
}
