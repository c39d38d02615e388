/* The future of a target that repeats itself: its trail, played on from where a pattern matches.
 *
 * An lsi_replay holds `points` that are `step` apart from the time `start`. The path is their
 * quadratic B-spline, and goes straight on after the last. */
#ifndef LSI_TRACKER_REPLAY_H
#define LSI_TRACKER_REPLAY_H

#include "tracker_pattern.h"

/* The pattern must have a match. */
void lsi_replay_pattern(const lsi_trail *trail, lsi_pattern pattern, lsi_replay *replay);

/* These take times from the replay's start. */
ls_state lsi_replay_state(const lsi_replay *replay, double time, ls_vec3 origin);
double lsi_replay_next_knot(const lsi_replay *replay, double time);
double lsi_replay_top_speed(const lsi_replay *replay, double from, double to, ls_vec3 frame);

/* As lsi_target_least_along. */
double lsi_replay_floor(const lsi_replay *replay, double from, double to, ls_vec3 origin,
                        ls_vec3 axis);

#endif
