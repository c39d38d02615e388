#include "tracker_replay.h"

#include "../math/matrix.h"
#include "tracker_trail.h"

/* A time within this share of a step before a knot is at that knot. */
#define KNOT_BLUR 1e-6

enum {
    LAST_POINT = LSI_REPLAY_POINTS - 1
};

/* The replay's first two points are the trail's last two, and the trail goes on before them. */
static ls_vec3 move_into(const lsi_trail *trail, const lsi_replay *replay, int point) {
    return point > 1 ? sub(replay->points[point], replay->points[point - 1])
                     : sub(trail->cells[1 - point], trail->cells[2 - point]);
}

void lsi_replay_pattern(const lsi_trail *trail, lsi_pattern pattern, lsi_replay *replay) {
    int lag = (int)pattern.lag;
    double further = pattern.lag - lag;
    LSI_ASSERT(lag >= 1 && lag + 1 < trail->count);
    replay->start = trail_sighting(trail, 1).time;
    replay->step = trail->step;
    replay->points[0] = trail->cells[1];
    replay->points[1] = trail->cells[0];
    ls_vec3 x = ls_quat_rotate(pattern.turn, vec3(1, 0, 0));
    ls_vec3 y = ls_quat_rotate(pattern.turn, vec3(0, 1, 0));
    lsi_matrix turn = {x, y, cross(x, y)};
    for (int point = 2; point < LAST_POINT; point++) {
        ls_vec3 move = add_scaled(scaled(move_into(trail, replay, point - lag), 1 - further),
                                  move_into(trail, replay, point - lag - 1), further);
        replay->points[point] = add(replay->points[point - 1], transformed(&turn, move));
    }
    /* It ends in the pattern's mean drift. Repeating for ever would make each refusal a long
     * search. */
    ls_vec3 drift = scaled(sub(trail->cells[0], trail->cells[lag]), 1.0 / lag);
    replay->points[LAST_POINT] = add(replay->points[LAST_POINT - 1], drift);
}

/* The point whose piece of the spline holds this time. */
static int point_near(const lsi_replay *replay, double time) {
    return (int)clamped(time / replay->step + 0.5, 1, LAST_POINT - 1);
}

ls_state lsi_replay_state(const lsi_replay *replay, double time, ls_vec3 origin) {
    int point = point_near(replay, time);
    const ls_vec3 *middle = &replay->points[point];
    ls_vec3 before = sub(middle[0], middle[-1]);
    ls_vec3 bend = sub(sub(middle[1], middle[0]), before);
    double steps = time / replay->step - point;
    double share = clamped(steps + 0.5, 0, 1);
    ls_vec3 position = add_scaled(sub(*middle, origin), before, steps);
    position = add_scaled(position, bend, share * (steps + 0.5 - share / 2));
    return (ls_state){position, scaled(add_scaled(before, bend, share), 1 / replay->step)};
}

double lsi_replay_next_knot(const lsi_replay *replay, double time) {
    double knot = floor(time / replay->step + 0.5 + KNOT_BLUR) + 0.5;
    return knot < LAST_POINT ? knot * replay->step : LSI_INFINITY;
}

/* The velocity is always between two neighbouring moves. */
double lsi_replay_top_speed(const lsi_replay *replay, double from, double to, ls_vec3 frame) {
    double most = 0;
    bool is_past_end = from > (LAST_POINT - 0.5) * replay->step;
    for (int point = is_past_end ? LAST_POINT : point_near(replay, from);
         point <= point_near(replay, to) + 1; point++) {
        ls_vec3 move = sub(replay->points[point], replay->points[point - 1]);
        move = add_scaled(move, frame, -replay->step);
        most = larger(most, dot(move, move));
    }
    return sqrt(most) / replay->step;
}

/* Between its ends, a stretch of the spline is within the hull of the points that it passes. */
double lsi_replay_floor(const lsi_replay *replay, double from, double to, ls_vec3 origin,
                        ls_vec3 axis) {
    double least = smaller(dot(lsi_replay_state(replay, from, origin).position, axis),
                           dot(lsi_replay_state(replay, to, origin).position, axis));
    if (from > (LAST_POINT - 0.5) * replay->step) {
        return least;
    }
    for (int point = point_near(replay, from); point <= point_near(replay, to); point++) {
        least = smaller(least, dot(sub(replay->points[point], origin), axis));
    }
    return least;
}
