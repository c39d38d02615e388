/* Real shots for an engine that begins `fall_gravity` at a whole step.
 *
 * Where such a shot ends up jumps as its launch changes, and leaves slivers that none hits. The
 * launch curve bridges them, so each of its hits is near a real one, or near a sliver's edge. */
#ifndef LSI_SLIVER_H
#define LSI_SLIVER_H

#include "curve_sample.h"

/* Moves a sample and its speed to that hit, or else to that edge. Returns the miss: zero for a hit,
 * and infinite if the launch is not allowed or no sliver is so wide. */
double lsi_settle_sliver(const lsi_curve *curve, lsi_sample *sample, double *speed);

#endif
