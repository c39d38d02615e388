/* A shot as the numbers that a gunner sets, and how far it is from a hit.
 *
 * The launch curve works back from the target to a launch, and may have several answers or none.
 * This goes forward, so it has exactly one, whatever the forces and wherever the turret points. */
#ifndef LSI_CANDIDATE_H
#define LSI_CANDIDATE_H

#include "../../math/least_squares.h"
#include "curve_sample.h"

/* A turret's first two are its yaw and pitch. A free shooter's turn its `direction`, and stay 0. */
enum {
    LSI_TURN,
    LSI_LIFT,
    LSI_MUZZLE_SPEED,
    LSI_WAIT,
    LSI_TIME,
    LSI_SETTINGS
};

typedef struct lsi_candidate {
    double settings[LSI_SETTINGS];
    ls_vec3 direction;
    bool follows_joints; /* with `slew`: its wait counts from when they are there */
} lsi_candidate;

/* One candidate, flown. Lengths are shares of `size`, and a setting changes in its `units`. */
typedef struct lsi_reading {
    lsi_system system; /* the miss, then the mode's condition; and their derivatives */
    double units[LSI_SETTINGS];
    double size;
    double error; /* the length of what the system wants */
    ls_vec3 muzzle, end, target;
} lsi_reading;

/* A bit for each setting that the problem's options leave open. */
unsigned lsi_free_settings(const lsi_problem *problem);

/* Sets its direction, or its joints. */
void lsi_face_candidate(const lsi_problem *problem, lsi_candidate *candidate, const lsi_pose *pose);

lsi_pose lsi_candidate_pose(const lsi_problem *problem, const lsi_candidate *candidate);

/* Only with has_own_delay. */
double lsi_candidate_delay(const lsi_problem *problem, const lsi_candidate *candidate);

/* Keeps its present delay, however the joints are then set. */
void lsi_hold_delay(const lsi_problem *problem, lsi_candidate *candidate);

/* Changes each setting by a step, given in the reading's units. */
void lsi_move_candidate(const lsi_problem *problem, lsi_candidate *candidate,
                        const lsi_reading *reading, const double *steps);

/* Flies it, with a neighbour for each setting that has a bit in `wanted`; the other derivatives are
 * kept. Moves the problem's launch to the candidate's. False if it cannot be flown. */
bool lsi_read_candidate(lsi_problem *problem, const lsi_candidate *candidate, unsigned wanted,
                        double roughness, lsi_reading *reading);

/* Whether a candidate's delay may change. Under `slew` with no `wait` it may not: the search of
 * earliest_launch.h is then trying one delay at a time. */
LSI_INLINE bool has_own_delay(const ls_aim_options *options) {
    return options->wait >= 0;
}

#endif
