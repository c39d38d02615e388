/* A tracker as a target. Its forecast is a body, a turn or a replay, each on its own clock. */
#include "target_kind.h"
#include "tracker_models.h"
#include "tracker_replay.h"

ls_target ls_target_tracker(const ls_tracker *tracker) {
    return (ls_target){.kind = LS_TARGET_TRACKER, .as.tracker = tracker};
}

/* What the forecast's clock reads at the target's time 0. */
static double forecast_age(const ls_tracker *tracker) {
    return tracker->time - tracker->forecast.start;
}

/* NULL while the tracker replays. */
static const ls_target *forecast_motion(const ls_tracker *tracker) {
    return model_replays(tracker->forecast.model) ? NULL : &tracker->forecast.motion;
}

static bool tracker_target_is_sane(const ls_target *target) {
    return target->as.tracker && target->as.tracker->sighting_count > 0;
}

static ls_state tracker_target_state(const ls_target *target, double time, ls_vec3 origin,
                                     lsi_budget *budget) {
    (void)budget;
    const ls_tracker *tracker = target->as.tracker;
    const ls_target *motion = forecast_motion(tracker);
    time += forecast_age(tracker);
    return motion ? lsi_target_state(motion, time, origin, NULL)
                  : lsi_replay_state(&tracker->replay, time, origin);
}

static double tracker_target_smooth_until(const ls_target *target, double time, double resolution,
                                          lsi_budget *budget) {
    const ls_tracker *tracker = target->as.tracker;
    const ls_target *motion = forecast_motion(tracker);
    double age = forecast_age(tracker);
    double until = motion ? lsi_target_smooth_until(motion, time + age, resolution, budget)
                          : lsi_replay_next_knot(&tracker->replay, time + age);
    return until - age;
}

static double tracker_target_top_speed(const ls_target *target, double from, double to,
                                       ls_vec3 frame) {
    const ls_tracker *tracker = target->as.tracker;
    const ls_target *motion = forecast_motion(tracker);
    double age = forecast_age(tracker);
    return motion ? lsi_target_top_speed(motion, from + age, to + age, frame)
                  : lsi_replay_top_speed(&tracker->replay, from + age, to + age, frame);
}

static double tracker_target_floor(const ls_target *target, double from, double to, ls_vec3 origin,
                                   ls_vec3 axis) {
    const ls_tracker *tracker = target->as.tracker;
    const ls_target *motion = forecast_motion(tracker);
    double age = forecast_age(tracker);
    return motion ? lsi_target_least_along(motion, from + age, to + age, origin, axis, NULL)
                  : lsi_replay_floor(&tracker->replay, from + age, to + age, origin, axis);
}
