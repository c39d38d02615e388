/* Compiles trajectory/: a flight as a run of formulas. */
#include "trajectory/leg.c"
#include "trajectory/piece.c"
#include "trajectory/piece_crossing.c"
#include "trajectory/piece_points.c"
