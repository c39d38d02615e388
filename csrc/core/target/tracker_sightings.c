#include "tracker_sightings.h"

#include "tracker_fit.h"
#include "tracker_models.h"
#include "tracker_scores.h"
#include "tracker_trail.h"

/* The estimate of the noise is a mean over about this many sightings. */
#define NOISE_MEMORY 40

/* A residual counts for at most this many times the estimate. */
#define NOISE_CLIP 3

/* The root mean square of a normal vector's length, over its mean: 1.13 in 2D and 1.09 in 3D. */
#define MEAN_TO_RMS 1.11

/* The leader is set aside while it is this many times further from the last sighting than it
 * usually is a whole horizon ahead. */
#define SURPRISE 3

ls_tracker_def ls_tracker_defaults(void) {
    return (ls_tracker_def){.horizon = 1, .noise = LS_UNSET};
}

static bool is_sound_tracker_def(const ls_tracker_def *def) {
    return def->horizon > 0 && is_sane(def->horizon) &&
           (def->noise == LS_UNSET || is_sane_size(def->noise));
}

ls_status ls_tracker_init(ls_tracker *tracker, const ls_tracker_def *def) {
    if (!is_sound_tracker_def(def)) {
        return LS_INVALID;
    }
    *tracker = (ls_tracker){.def = *def, .time = -LS_LARGEST};
    return LS_OK;
}

/* The third divided difference of the last four sightings, scaled to have a sighting's own error.
 * A parabola leaves none. */
static double residual_of(const lsi_sighting *sightings) {
    ls_vec3 sum = zero_vector();
    double weights = 0;
    for (int i = 0; i < LSI_TRACKER_SIGHTINGS; i++) {
        double product = 1;
        for (int other = 0; other < LSI_TRACKER_SIGHTINGS; other++) {
            product *= other == i ? 1 : sightings[i].time - sightings[other].time;
        }
        double weight = 1 / product;
        sum = add_scaled(sum, sub(sightings[i].position, sightings[0].position), weight);
        weights += square(weight);
    }
    double residual = sqrt(dot(sum, sum) / weights);
    return is_sane(residual) ? residual : 0;
}

/* A corner or a jump spoils three residuals in a row, while noise is in all four. So the least of
 * the last four says how far the estimate may rise. */
static void estimate_noise(lsi_noise *noise, const lsi_sighting *sightings) {
    double residual = MEAN_TO_RMS * residual_of(sightings);
    double least = residual;
    for (int i = LSI_TRACKER_SIGHTINGS - 1; i > 0; i--) {
        noise->residuals[i] = noise->weight > 0 ? noise->residuals[i - 1] : residual;
        least = smaller(least, noise->residuals[i]);
    }
    noise->residuals[0] = residual;
    noise->weight = smaller(noise->weight + 1, NOISE_MEMORY);
    residual = smaller(residual, NOISE_CLIP * larger(noise->size, least));
    noise->size += (residual - noise->size) / noise->weight;
}

static void renew_forecast(ls_tracker *tracker) {
    const lsi_model_scores *scores = &tracker->scores;
    int leader = scores->leader;
    tracker->forecast = model_replays(leader)
                            ? (lsi_forecast){.model = leader, .start = tracker->replay.start}
                            : lsi_model_forecast(tracker, leader);
    if (leader == LSI_PLAIN_MODEL) {
        return;
    }
    ls_vec3 expected = lsi_forecast_position(tracker, &tracker->forecast, 0);
    double usual = SURPRISE * scores->misses[leader] + scores->near_enough;
    if (!(distance(expected, tracker->sightings[0].position) <= usual)) {
        tracker->forecast = lsi_model_forecast(tracker, LSI_PLAIN_MODEL);
    }
}

static void take_first_sighting(ls_tracker *tracker, lsi_sighting seen) {
    tracker->sightings[0] = seen;
    tracker->sighting_count = 1;
    for (int i = 0; i < LSI_TRACKER_FITS; i++) {
        tracker->fits[i] = (lsi_fit){.times = {1}};
    }
    lsi_trail_start(&tracker->trail, seen.time, tracker->def.horizon);
    tracker->scores.next_review = seen.time;
}

static void take_sighting(ls_tracker *tracker, lsi_sighting seen) {
    lsi_sighting last = tracker->sightings[0];
    for (int i = 0; i < LSI_TRACKER_FITS; i++) {
        lsi_fit_add(&tracker->fits[i], seen.time - last.time, sub(seen.position, last.position),
                    larger(lsi_fit_memories[i] * tracker->def.horizon, DBL_MIN));
    }
    if (seen.time == last.time) {
        tracker->sightings[0] = seen;
        return;
    }
    for (int i = LSI_TRACKER_SIGHTINGS - 1; i > 0; i--) {
        tracker->sightings[i] = tracker->sightings[i - 1];
    }
    tracker->sightings[0] = seen;
    tracker->sighting_count += tracker->sighting_count < LSI_TRACKER_SIGHTINGS;
    if (tracker->sighting_count == LSI_TRACKER_SIGHTINGS && tracker->def.noise == LS_UNSET) {
        estimate_noise(&tracker->noise, tracker->sightings);
    }
    lsi_trail_suit(&tracker->trail, tracker->def.horizon, last);
    lsi_trail_extend(&tracker->trail, last, seen);
    lsi_score_models(tracker);
}

ls_status ls_tracker_observe(ls_tracker *tracker, double time, const ls_vec3 *position) {
    if (!is_sane(time) || (position && !is_sane_vector(*position))) {
        return LS_INVALID;
    }
    tracker->time = larger(tracker->time, time);
    if (!position || (tracker->sighting_count > 0 && time < tracker->sightings[0].time)) {
        return LS_OK;
    }
    (tracker->sighting_count == 0 ? take_first_sighting
                                  : take_sighting)(tracker, (lsi_sighting){time, *position});
    renew_forecast(tracker);
    return LS_OK;
}

ls_status ls_tracker_set_horizon(ls_tracker *tracker, double horizon) {
    ls_tracker_def def = {horizon, tracker->def.noise};
    if (!is_sound_tracker_def(&def)) {
        return LS_INVALID;
    }
    tracker->def = def;
    return LS_OK;
}

/* From the error of where it thinks the target is now, up to the model's mean miss at the horizon.
 * Until a trial has been settled, the whole of the target's travel is in doubt. */
double ls_tracker_error(const ls_tracker *tracker, double time) {
    if (tracker->sighting_count == 0) {
        return LSI_INFINITY;
    }
    const lsi_forecast *forecast = &tracker->forecast;
    double horizon = tracker->def.horizon;
    ls_vec3 now = lsi_forecast_position(tracker, forecast, 0);
    double miss = tracker->scores.weight > 0
                      ? tracker->scores.misses[forecast->model]
                      : distance(now, lsi_forecast_position(tracker, forecast, horizon));
    double at_once =
        larger(lsi_sighting_error(tracker), distance(now, tracker->sightings[0].position));
    double ahead = (tracker->time - tracker->sightings[0].time + larger(time, 0)) / horizon;
    if (miss <= at_once) {
        return at_once + (miss - at_once) * smaller(ahead, 1);
    }
    return smaller(at_once + (miss - at_once) * pow(ahead, lsi_model_growth(forecast->model)),
                   DBL_MAX);
}

static bool is_count_within(int count, int most) {
    return count >= 0 && count <= most;
}

static bool are_sightings_sound(const ls_tracker *tracker) {
    double later = tracker->time;
    for (int i = 0; i < tracker->sighting_count; i++) {
        lsi_sighting seen = tracker->sightings[i];
        if (!is_sane(seen.time) || !is_sane_vector(seen.position) || seen.time > later) {
            return false;
        }
        later = seen.time;
    }
    return true;
}

bool lsi_tracker_resume(ls_tracker *tracker) {
    const lsi_model_scores *scores = &tracker->scores;
    if (!(is_sound_tracker_def(&tracker->def) && is_sane(tracker->time) &&
          is_count_within(tracker->sighting_count, LSI_TRACKER_SIGHTINGS) &&
          is_count_within(tracker->trail.count, LSI_TRAIL_CELLS) &&
          is_count_within(scores->trial_count, LSI_TRACKER_TRIALS) &&
          is_count_within(scores->leader, LSI_TRACKER_MODELS - 1) && are_sightings_sound(tracker) &&
          tracker->noise.size >= 0 && tracker->noise.weight >= 0 && scores->weight >= 0 &&
          (!model_replays(scores->leader) || tracker->replay.step > 0))) {
        return false;
    }
    if (tracker->sighting_count == 0) {
        return true;
    }
    renew_forecast(tracker);
    return tracker->trail.step > 0;
}
