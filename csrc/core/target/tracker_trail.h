/* Where a tracker's target has been, at even steps of time.
 *
 * Each of an lsi_trail's `cells`, newest first, is the mean position over one `step`, with the
 * target taken to go straight between sightings. The newest cell stops at the time `end`, and
 * `partial` is the integral of the position from then to the last sighting. */
#ifndef LSI_TRACKER_TRAIL_H
#define LSI_TRACKER_TRAIL_H

#include "../math/vector.h"

void lsi_trail_start(lsi_trail *trail, double time, double horizon);

/* `from` is the last sighting that it was given. */
void lsi_trail_extend(lsi_trail *trail, lsi_sighting from, lsi_sighting to);

/* Changes the step, if it has come to suit the horizon badly. */
void lsi_trail_suit(lsi_trail *trail, double horizon, lsi_sighting last);

/* A cell, with the time of its middle. */
LSI_INLINE lsi_sighting trail_sighting(const lsi_trail *trail, int cell) {
    return (lsi_sighting){trail->end - (cell + 0.5) * trail->step, trail->cells[cell]};
}

/* The mean speed over the last few horizons. */
double lsi_trail_pace(const lsi_trail *trail);

#endif
