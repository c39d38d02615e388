/* The models that a tracker chooses among. Each is known by its row in tracker_models.c. */
#ifndef LSI_TRACKER_MODELS_H
#define LSI_TRACKER_MODELS_H

#include "../math/vector.h"

/* The first goes straight, and is what the others fall back on. The last two replay a pattern. */
enum {
    LSI_PLAIN_MODEL = 0,
    LSI_FIXED_REPLAY_MODEL = LSI_TRACKER_MODELS - 2,
    LSI_TURNED_REPLAY_MODEL
};

LSI_INLINE bool model_replays(int model) {
    return model >= LSI_FIXED_REPLAY_MODEL;
}

/* How long each of a tracker's fits remembers, in horizons. */
extern const double lsi_fit_memories[LSI_TRACKER_FITS];

/* The typical distance of a sighting from the truth. */
double lsi_sighting_error(const ls_tracker *tracker);

/* What a model that does not replay makes of the sightings so far. It is always a sane target. */
lsi_forecast lsi_model_forecast(const ls_tracker *tracker, int model);

/* Where a forecast has the target, this long after the last sighting. */
ls_vec3 lsi_forecast_position(const ls_tracker *tracker, const lsi_forecast *forecast, double time);

/* A model's miss grows as this power of the time. */
double lsi_model_growth(int model);

#endif
