/* Pattern matching: find when the target last moved as it has just now, and play on from there.
 *
 * An lsi_replay is that future, as `points` that are `step` apart from the time `start`. The path
 * is their quadratic B-spline, and goes straight on after the last. */
#ifndef LSI_TRACKER_PATTERN_H
#define LSI_TRACKER_PATTERN_H

#include "../math/vector.h"

typedef struct lsi_pattern {
    double lag;   /* in cells; 0 if the trail has no match */
    ls_quat turn; /* takes the old moves to the new */
} lsi_pattern;

/* The best match facing the same way, and the best facing any way. The first suits a patrol or a
 * dodge on the spot, and the second a weave along a bend. */
void lsi_find_patterns(const lsi_trail *trail, lsi_pattern *fixed, lsi_pattern *turned);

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
