#include "tracker_models.h"

#include "target_kind.h"
#include "tracker_fit.h"
#include "tracker_replay.h"
#include "tracker_trail.h"

/* Two velocities disagree when they are further apart than this many times the bound on the
 * rougher one's error. */
#define DISAGREEMENT 1.5

/* A sharper change of heading from one chord to the next is a reversal, and no turn. */
#define SHARPEST_TURN 2.5

typedef enum model_kind {
    STAYING, /* these three are the degrees of their polynomials */
    STRAIGHT,
    ACCELERATING,
    STRAIGHT_SINCE_CHANGE,
    TURNING,
    REPEATING
} model_kind;

const double lsi_fit_memories[LSI_TRACKER_FITS] = {0.04, 0.12, 0.36, 1.1, 3.3, 10};

/* Simplest first. `setting` is a polynomial's fit, or the cells in each of a turn's two chords,
 * where 0 means the last three sightings. Saved trackers hold their scores in this order. */
static const struct {
    model_kind kind;
    int setting;
} model_rows[] = {
    {STRAIGHT_SINCE_CHANGE, 0},
    {STRAIGHT, 1},
    {STRAIGHT, 2},
    {STRAIGHT, 3},
    {STRAIGHT, 4},
    {STAYING, 0},
    {STAYING, 3},
    {STAYING, 5},
    {ACCELERATING, 0},
    {ACCELERATING, 1},
    {ACCELERATING, 2},
    {ACCELERATING, 3},
    {TURNING, 0},
    {TURNING, 2},
    {TURNING, 5},
    {TURNING, 11},
    {REPEATING, 0},
    {REPEATING, 0},
};
LSI_MUST_HOLD(every_model_has_a_row, sizeof model_rows / sizeof *model_rows == LSI_TRACKER_MODELS);

/* A tracker whose last sighting has no z is taken for a 2D one. */
static double root_dimensions(const ls_tracker *tracker) {
    return tracker->sightings[0].position.z == 0 ? sqrt(2) : sqrt(3);
}

double lsi_sighting_error(const ls_tracker *tracker) {
    return tracker->def.noise == LS_UNSET ? tracker->noise.size
                                          : tracker->def.noise * root_dimensions(tracker);
}

double ls_tracker_noise(const ls_tracker *tracker) {
    return tracker->def.noise == LS_UNSET ? tracker->noise.size / root_dimensions(tracker)
                                          : tracker->def.noise;
}

/* The line with the longest memory that agrees with every shorter one, given the noise: Lepski's
 * method. So it smooths a steady course, and takes up a new one as soon as that shows. With no
 * noise it is the line through the last two sightings. */
static ls_body line_since_change(const ls_tracker *tracker) {
    if (tracker->sighting_count < 2) {
        return (ls_body){0};
    }
    const lsi_sighting *sightings = tracker->sightings;
    double gap = sightings[0].time - sightings[1].time;
    double allowance = square(DISAGREEMENT * lsi_sighting_error(tracker));
    ls_body line = {.velocity = scaled(sub(sightings[0].position, sightings[1].position), 1 / gap)};
    ls_vec3 velocities[LSI_TRACKER_FITS + 1] = {line.velocity};
    double spreads[LSI_TRACKER_FITS + 1] = {square(gap) / 8};

    for (int fit = 0; fit < LSI_TRACKER_FITS; fit++) {
        ls_body longer = lsi_fit_solve(&tracker->fits[fit], STRAIGHT);
        for (int shorter = 0; shorter <= fit; shorter++) {
            ls_vec3 difference = sub(longer.velocity, velocities[shorter]);
            if (!(dot(difference, difference) * spreads[shorter] < allowance)) {
                return line;
            }
        }
        line = longer;
        velocities[fit + 1] = longer.velocity;
        spreads[fit + 1] = lsi_fit_time_spread(&tracker->fits[fit]);
    }
    return line;
}

/* The steady turn through three places, from the last of them. False for a reversal. */
static bool turn_through(lsi_sighting first, lsi_sighting middle, lsi_sighting last,
                         lsi_forecast *forecast) {
    ls_vec3 earlier = sub(middle.position, first.position);
    ls_vec3 later = sub(last.position, middle.position);
    ls_vec3 normal = cross(earlier, later);
    double angle = atan2(length(normal), dot(earlier, later));
    double rate = 2 * angle / (last.time - first.time);
    double span = last.time - middle.time;
    double half_angle = rate * span / 2;
    if (!(angle < SHARPEST_TURN && half_angle > 0)) {
        return false;
    }
    /* The tangent is half the arc's angle on from its chord, and the arc is longer. */
    ls_vec3 axis = unit_or(normal, zero_vector());
    ls_vec3 tangent = add_scaled(cross(axis, later), later, 1 / tan(half_angle));
    forecast->start = last.time;
    forecast->motion =
        ls_target_turning(last.position, scaled(tangent, rate / 2), scaled(axis, rate));
    return true;
}

static bool find_turn(const ls_tracker *tracker, int cells, lsi_forecast *forecast) {
    const lsi_sighting *sightings = tracker->sightings;
    const lsi_trail *trail = &tracker->trail;
    if (cells == 0) {
        return tracker->sighting_count >= 3 &&
               turn_through(sightings[2], sightings[1], sightings[0], forecast);
    }
    return 2 * cells < trail->count &&
           turn_through(trail_sighting(trail, 2 * cells), trail_sighting(trail, cells),
                        trail_sighting(trail, 0), forecast);
}

lsi_forecast lsi_model_forecast(const ls_tracker *tracker, int model) {
    model_kind kind = model_rows[model].kind;
    int setting = model_rows[model].setting;
    lsi_sighting last = tracker->sightings[0];
    lsi_forecast forecast = {.model = model, .start = last.time};
    if (kind != TURNING || !find_turn(tracker, setting, &forecast)) {
        ls_body body = kind <= ACCELERATING ? lsi_fit_solve(&tracker->fits[setting], (int)kind)
                                            : line_since_change(tracker);
        body.position = add(body.position, last.position);
        forecast.motion = ls_target_body(body);
    }
    if (!lsi_target_is_sane(&forecast.motion)) {
        forecast.motion = ls_target_body((ls_body){.position = last.position});
    }
    return forecast;
}

ls_vec3 lsi_forecast_position(const ls_tracker *tracker, const lsi_forecast *forecast,
                              double time) {
    time += tracker->sightings[0].time - forecast->start;
    return model_replays(forecast->model)
               ? lsi_replay_state(&tracker->replay, time, zero_vector()).position
               : lsi_target_state(&forecast->motion, time, zero_vector(), NULL).position;
}

double lsi_model_growth(int model) {
    model_kind kind = model_rows[model].kind;
    return kind == STAYING ? 0.5 : kind == ACCELERATING || kind == TURNING ? 2 : 1;
}
