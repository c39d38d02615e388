/* Flight from a launch or a bounce onward, cut into pieces. The cuts depend on the start alone. */
#ifndef LSI_LEG_H
#define LSI_LEG_H

#include "../physics/stepper.h"
#include "piece.h"

typedef struct lsi_leg {
    ls_state start;
    ls_vec3 heading;     /* of the launch: a bounce does not turn it */
    double time;         /* of the start, on the flight's clock */
    double prior_size;   /* of the flight before it */
    int pieces;          /* taken so far */
    lsi_stepper stepper; /* where they end; only its time is kept for a closed form */
} lsi_leg;

LSI_INLINE void leg_start(lsi_leg *leg, lsi_launch launch) {
    leg->start = launch.state;
    leg->heading = launch.heading;
    leg->time = leg->prior_size = 0;
    leg->pieces = 0;
}

/* `resolution` is how often a force that is not smooth is sampled. False if the flight stops being
 * finite, or the budget is spent. */
bool lsi_leg_next(const ls_projectile *projectile, lsi_leg *leg, double resolution,
                  lsi_budget *budget, lsi_piece *piece);

/* A piece that goes on for ever at the leg's starting velocity. */
void lsi_leg_coast(const ls_projectile *projectile, const lsi_leg *leg, lsi_piece *piece);

/* Makes the piece Hermite's quintic, which has the offsets, velocities and accelerations of both
 * ends. The piece's `to` must already be its duration. */
void lsi_fit_quintic(const lsi_stepper *first, const lsi_stepper *last, lsi_piece *piece);

#endif
