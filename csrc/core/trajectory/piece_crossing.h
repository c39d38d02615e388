/* When a piece of flight first gets to a plane: the one question that every search asks. */
#ifndef LSI_PIECE_CROSSING_H
#define LSI_PIECE_CROSSING_H

#include "piece.h"

/* A plane at level + rate * time along the unit vector `axis`. */
typedef struct lsi_barrier {
    ls_vec3 axis;
    double level, rate;
    double slack; /* turning back or running out of time this close to it counts as reaching it */
} lsi_barrier;

/* The first time at which the piece has come down to the barrier, or infinity. */
double lsi_piece_crossing(lsi_piece *piece, const lsi_barrier *barrier, double from, double to);

/* Whether a piece that starts on a plane gets `height` above it before it is that far below. */
bool lsi_piece_lifts_off(lsi_piece *piece, ls_vec3 normal, double height);

#endif
