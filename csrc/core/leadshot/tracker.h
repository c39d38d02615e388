/* Trackers: targets that are made out of sightings.
 *
 * A tracker runs several models of the motion side by side, and predicts by the one that has lately
 * been best `horizon` ahead: staying about one place, going straight, turning, accelerating, or
 * repeating itself. */
#ifndef LEADSHOT_TRACKER_H
#define LEADSHOT_TRACKER_H

#include "target.h"

typedef struct ls_tracker_def {
    double horizon; /* how far ahead its predictions are judged: about the flight time */
    double noise;   /* the standard deviation of each coordinate of a sighting, or LS_UNSET */
} ls_tracker_def;

/* Private, down to ls_tracker: its parts, which the files target/tracker_*.h explain. */
enum {
    LSI_TRACKER_SIGHTINGS = 4,
    LSI_TRACKER_FITS = 6,
    LSI_TRACKER_MODELS = 18,
    LSI_TRACKER_TRIALS = 7,
    LSI_TRAIL_CELLS = 256,
    LSI_REPLAY_POINTS = 64
};

typedef struct lsi_sighting {
    double time;
    ls_vec3 position;
} lsi_sighting;

typedef struct lsi_fit {
    double times[5];
    ls_vec3 places[3];
} lsi_fit;

typedef struct lsi_trail {
    double step, end;
    ls_vec3 partial;
    int count;
    ls_vec3 cells[LSI_TRAIL_CELLS];
} lsi_trail;

typedef struct lsi_replay {
    double start, step;
    ls_vec3 points[LSI_REPLAY_POINTS];
} lsi_replay;

typedef struct lsi_noise {
    double size, weight;
    double residuals[LSI_TRACKER_SIGHTINGS];
} lsi_noise;

typedef struct lsi_model_trial {
    double due;
    ls_vec3 forecasts[LSI_TRACKER_MODELS];
} lsi_model_trial;

typedef struct lsi_model_scores {
    double weight, near_enough, next_review;
    double losses[LSI_TRACKER_MODELS], misses[LSI_TRACKER_MODELS];
    int leader, trial_count;
    lsi_model_trial trials[LSI_TRACKER_TRIALS];
} lsi_model_scores;

typedef struct lsi_forecast {
    int model;
    double start;     /* the time that is 0 to `motion` */
    ls_target motion; /* a body or a turn; not used by a model that replays */
} lsi_forecast;

/* About 12 KB of plain data, which may be copied. */
typedef struct ls_tracker {
    ls_tracker_def def;
    double time; /* the latest that it was given */

    /* Private. */
    int sighting_count;
    lsi_sighting sightings[LSI_TRACKER_SIGHTINGS]; /* the last few, newest first */
    lsi_noise noise;
    lsi_fit fits[LSI_TRACKER_FITS];
    lsi_trail trail;
    lsi_replay replay;
    lsi_model_scores scores;
    lsi_forecast forecast;
} ls_tracker;

/* A horizon of 1, with the noise to be estimated. */
LS_API ls_tracker_def ls_tracker_defaults(void);

/* LS_INVALID unless the horizon is above zero and the noise is not negative. */
LS_API ls_status ls_tracker_init(ls_tracker *tracker, const ls_tracker_def *def);

/* Takes a sighting, or with NULL just lets time pass. One that is older than the last is ignored,
 * and one at the same time takes its place. */
LS_API ls_status ls_tracker_observe(ls_tracker *tracker, double time, const ls_vec3 *position);

/* Keeps what the tracker has learnt. */
LS_API ls_status ls_tracker_set_horizon(ls_tracker *tracker, double horizon);

/* The distance by which it expects to be wrong this long after its latest time. Infinite before the
 * first sighting. */
LS_API double ls_tracker_error(const ls_tracker *tracker, double time);

/* The noise that was given, or else the estimate. */
LS_API double ls_tracker_noise(const ls_tracker *tracker);

/* Keeps the pointer, and follows later sightings. Time 0 is the tracker's latest time. The target
 * is LS_INVALID until the first sighting. */
LS_API ls_target ls_target_tracker(const ls_tracker *tracker);

#endif
