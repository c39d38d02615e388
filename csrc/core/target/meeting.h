/* The first contact of a piece of flight with a hitbox that moves. */
#ifndef LSI_MEETING_H
#define LSI_MEETING_H

#include "hitbox.h"

typedef struct lsi_meeting {
    const ls_target *target;
    const lsi_hitbox *hitbox;
    double delay;      /* the target's clock at time 0 of the flight's */
    double resolution; /* of a target that is only sampled */
    lsi_budget *budget;

    /* Results. */
    double time;    /* on the piece's clock */
    ls_vec3 normal; /* out of the hitbox */
    bool failed;    /* the target's position was NaN */
} lsi_meeting;

/* Whether the shot touches the hitbox from outside, between two times of the piece. */
bool lsi_meet_hitbox(lsi_meeting *meeting, lsi_piece *piece, double from, double to);

#endif
