/* Where a launch ends up, and how it must change to end up elsewhere. A flight through air is kept
 * with its derivatives, so that launches near it are answered without flying again. */
#ifndef LSI_SHOOTING_H
#define LSI_SHOOTING_H

#include "../math/matrix.h"
#include "airspace.h"

typedef struct lsi_trial {
    bool flown;
    ls_state launch, end;
    double time;
    ls_vec3 acceleration;
    lsi_matrix position_change, velocity_change; /* at the end, by the launch velocity */
    lsi_matrix correction;                       /* the inverse of position_change... */
    double corrected_time;                       /* ...carried on to the time last asked for */
    double error;                                /* of the integration */
} lsi_trial;

/* The state after `time`, to within about `accuracy`, or as near as the contract asks if that is
 * less strict. A first flight may be rougher, as its launch is only a guess: `error` says what was
 * reached. False if the flight cannot be flown. With phases, `trial` is left alone. */
bool lsi_shoot(const lsi_airspace *air, lsi_trial *trial, lsi_launch launch, double time,
               double accuracy, ls_state *end, double *error);

/* The same, always as near as the contract asks. */
bool lsi_shoot_finely(const lsi_airspace *air, lsi_trial *trial, lsi_launch launch, double time,
                      ls_state *end);

#endif
