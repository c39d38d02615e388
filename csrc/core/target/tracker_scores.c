#include "tracker_scores.h"

#include "tracker_models.h"
#include "tracker_replay.h"
#include "tracker_trail.h"

#define REVIEWS_A_HORIZON (LSI_TRACKER_TRIALS - 1)

/* The weight that a trial keeps each time that another is settled: it halves in about three
 * horizons. */
#define TRIAL_FADE 0.96

/* Misses within this share of the target's travel in a horizon are all about as good as a hit, and
 * those beyond this many times that are all as bad. */
#define NEAR_SHARE 0.08
#define FARTHEST 30.0
#define PLACE_BLUR 1e-9 /* of the coordinates: a miss that is all rounding */

/* A model must lose this much less than a simpler one, and less again to take over the lead. */
#define TO_BEAT_SIMPLER 0.97
#define TO_BEAT_LEADER 0.93
#define LEAST_GAIN 1e-9

static void settle_trial(lsi_model_scores *scores, const lsi_model_trial *trial, ls_vec3 truth) {
    scores->weight = scores->weight * TRIAL_FADE + 1;
    for (int model = 0; model < LSI_TRACKER_MODELS; model++) {
        double miss = smaller(distance(trial->forecasts[model], truth), LS_LARGEST);
        double loss = log(1 + square(smaller(miss / scores->near_enough, FARTHEST)));
        scores->losses[model] += (loss - scores->losses[model]) / scores->weight;
        scores->misses[model] += (miss - scores->misses[model]) / scores->weight;
    }
}

static void settle_due_trials(lsi_model_scores *scores, lsi_sighting before, lsi_sighting last) {
    int kept = 0;
    for (int i = 0; i < scores->trial_count; i++) {
        const lsi_model_trial *trial = &scores->trials[i];
        if (trial->due <= last.time) {
            double share = clamped((last.time - trial->due) / (last.time - before.time), 0, 1);
            settle_trial(scores, trial, part_way(last.position, before.position, share));
        } else if (kept++ != i) {
            scores->trials[kept - 1] = *trial;
        }
    }
    scores->trial_count = kept;
}

static int best_model(const lsi_model_scores *scores) {
    int best = LSI_PLAIN_MODEL;
    double least = LSI_INFINITY;
    for (int model = 0; model < LSI_TRACKER_MODELS; model++) {
        double loss = scores->losses[model] * (model == scores->leader ? TO_BEAT_LEADER : 1);
        if (loss < least * TO_BEAT_SIMPLER - LEAST_GAIN) {
            best = model;
            least = loss;
        }
    }
    return best;
}

/* Where a replaying model has the target at the trial's time. The leader's replay is kept; without
 * a match, the model goes straight and cannot lead. */
static void enter_replay(ls_tracker *tracker, int model, lsi_pattern pattern,
                         lsi_model_trial *trial) {
    bool leads = model == tracker->scores.leader;
    if (pattern.lag == 0) {
        trial->forecasts[model] = trial->forecasts[LSI_PLAIN_MODEL];
        tracker->scores.leader = leads ? LSI_PLAIN_MODEL : tracker->scores.leader;
        return;
    }
    lsi_replay spare;
    lsi_replay *replay = leads ? &tracker->replay : &spare;
    lsi_replay_pattern(&tracker->trail, pattern, replay);
    trial->forecasts[model] =
        lsi_replay_state(replay, trial->due - replay->start, zero_vector()).position;
}

static void review(ls_tracker *tracker) {
    lsi_model_scores *scores = &tracker->scores;
    double time = tracker->sightings[0].time;
    double horizon = tracker->def.horizon;
    scores->next_review = time + horizon / REVIEWS_A_HORIZON;
    scores->leader = best_model(scores);

    /* Nothing can be checked before the next sighting. */
    double ahead = larger(horizon, time - tracker->sightings[1].time);
    lsi_model_trial trial = {.due = time + ahead};
    for (int model = 0; !model_replays(model); model++) {
        lsi_forecast forecast = lsi_model_forecast(tracker, model);
        trial.forecasts[model] = lsi_forecast_position(tracker, &forecast, ahead);
    }
    lsi_pattern fixed, turned;
    lsi_find_patterns(&tracker->trail, &fixed, &turned);
    enter_replay(tracker, LSI_FIXED_REPLAY_MODEL, fixed, &trial);
    enter_replay(tracker, LSI_TURNED_REPLAY_MODEL, turned, &trial);
    if (scores->trial_count < LSI_TRACKER_TRIALS) {
        scores->trials[scores->trial_count++] = trial;
    }
}

void lsi_score_models(ls_tracker *tracker) {
    lsi_model_scores *scores = &tracker->scores;
    lsi_sighting last = tracker->sightings[0];
    if (last.time >= scores->next_review) {
        double travel = lsi_trail_pace(&tracker->trail) * tracker->def.horizon;
        double rounding = PLACE_BLUR * largest_component(last.position) + DBL_MIN;
        scores->near_enough =
            smaller(NEAR_SHARE * travel + lsi_sighting_error(tracker) + rounding, LS_LARGEST);
    }
    settle_due_trials(scores, tracker->sightings[1], last);
    if (last.time >= scores->next_review) {
        review(tracker);
    }
}
