/* Evenly timed positions along a piece. */
#ifndef LSI_PIECE_POINTS_H
#define LSI_PIECE_POINTS_H

#include "piece.h"

/* Fills `points` with positions at first * interval, (first + 1) * interval and so on, on the
 * flight's clock. The piece holds the first. Gives their number, from 1 to `most`. */
int lsi_piece_points(lsi_piece *piece, double interval, double first, int most, ls_vec3 *points);

#endif
