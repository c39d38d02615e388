/* Turns a point of the launch curve into a shot, or says what forbids it. */
#ifndef LSI_VALIDATE_SHOT_H
#define LSI_VALIDATE_SHOT_H

#include "../../base/statuses.h"
#include "curve_sample.h"

typedef struct lsi_verdict {
    ls_status status;
    /* Two refusals that differ in these may have an allowed shot between them. */
    int sides;            /* which limits of joints or speeds were passed */
    const void *obstacle; /* what was met */
} lsi_verdict;

LSI_INLINE bool verdicts_differ(lsi_verdict a, lsi_verdict b) {
    return a.status != b.status || a.sides != b.sides || a.obstacle != b.obstacle;
}

/* Bits of `sides`. The four below these are the two limits of each joint. */
enum {
    LSI_RUNS_TOO_FAST = 16,
    LSI_LEAPS_TOO_HIGH = 32
};

/* By how much a launch passes `max_ground_speed` and `max_up_speed`, if above zero. */
typedef struct lsi_speed_excess {
    double level, upward;
} lsi_speed_excess;

lsi_speed_excess lsi_speed_excess_of(const lsi_problem *problem, ls_vec3 direction, double speed);

/* `shot` is complete only if the verdict is LS_OK. */
lsi_verdict lsi_validate_shot(const lsi_curve *curve, const lsi_sample *sample, double speed,
                              ls_shot *shot);

/* The same, at the speed that the sample needs, which must be within the limit. */
lsi_verdict lsi_validate_free_shot(const lsi_curve *curve, const lsi_sample *sample, ls_shot *shot);

/* The pose's angles, inside the joint limits. If a limit moved them, the pose is changed to match;
 * if it moved them by more than `slack`, the result says which limits did. */
int lsi_fit_joints(const lsi_problem *problem, lsi_pose *pose, double slack, ls_angles *angles);

/* Which of `max_ground_speed` and `max_up_speed` a shot passes, as a verdict's `sides`. */
int lsi_passed_speed_limits(const lsi_problem *problem, const ls_shot *shot);

ls_shot lsi_shot_from(const lsi_problem *problem, const lsi_pose *pose, ls_angles angles,
                      double speed, double time, ls_vec3 target);

/* The time that the joints take from `from` to the shot's angles. */
double lsi_slew_time(const ls_turret *turret, ls_angles from, const ls_shot *shot);

/* How far the joints must go to a shot: in time when slewing, else in radians. */
double lsi_joint_cost(const lsi_problem *problem, const ls_shot *shot);

LSI_INLINE bool is_over_the_top(const ls_shot *shot) {
    return cos(shot->pitch) < -1e-9;
}

LSI_INLINE bool has_elevation(ls_vec3 direction, ls_vec3 up, double elevation) {
    return fabs(dot(direction, up) - sin(elevation)) <= 1e-5;
}

/* Whether two poses' times or speeds are the same, so that the joints' travel decides. */
LSI_INLINE bool is_tie(const lsi_problem *problem, double a, double b) {
    return fabs(a - b) <= (has_closed_form(problem->projectile) ? 1e-9 : 1e-5) * a;
}

#endif
