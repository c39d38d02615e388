/* Least-squares fits to a tracker's sightings, in which old sightings fade.
 *
 * An lsi_fit holds the weighted sums of t^k (`times`) and of p t^k (`places`), with t and p
 * measured from the latest sighting. That serves a mean, a line and a parabola alike, takes
 * sightings at any spacing, and keeps its digits however large the game's clock and coordinates
 * are. */
#ifndef LSI_TRACKER_FIT_H
#define LSI_TRACKER_FIT_H

#include "../math/vector.h"

/* Adds a sighting that is `gap` later than the last and `moved` from it. With no gap, it takes the
 * place of the last. Sightings fade over about the time `memory`. */
void lsi_fit_add(lsi_fit *fit, double gap, ls_vec3 moved, double memory);

/* The best polynomial of degree 0, 1 or 2, from the latest sighting. If the sightings do not settle
 * one of that degree, it is of the next lower. */
ls_body lsi_fit_solve(const lsi_fit *fit, int degree);

/* The variance of the line's velocity is at most that of a sighting divided by this. */
double lsi_fit_time_spread(const lsi_fit *fit);

#endif
