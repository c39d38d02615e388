#include "../collision/obstacle.h"
#include "../physics/stepper.h"
#include "path.h"
#include "target_kind.h"

/* A cubic follows this many radians of a circle to a part in a thousand. */
#define SMOOTH_TURN 0.75

ls_target ls_target_body(ls_body body) {
    return (ls_target){.kind = LS_TARGET_BODY, .as.body = body};
}

ls_target ls_target_path(const ls_path *path, double speed, double distance) {
    return (ls_target){.kind = LS_TARGET_PATH, .as.path = {path, speed, distance}};
}

ls_target ls_target_turning(ls_vec3 position, ls_vec3 velocity, ls_vec3 rate) {
    return (ls_target){.kind = LS_TARGET_TURNING, .as.turning = {position, velocity, rate}};
}

ls_target ls_target_function(ls_position_fn *position, void *context) {
    return (ls_target){.kind = LS_TARGET_FUNCTION, .as.function = {position, context}};
}

ls_target ls_target_flight(ls_flight *flight) {
    return (ls_target){.kind = LS_TARGET_FLIGHT, .as.flight = flight};
}

bool lsi_target_is_sane(const ls_target *target) {
    switch (target->kind) {
    case LS_TARGET_BODY:
        return is_sane_body(&target->as.body);
    case LS_TARGET_PATH:
        return target->as.path.path && is_sane_size(target->as.path.speed) &&
               is_sane(target->as.path.distance);
    case LS_TARGET_TURNING:
        return is_sane_vector(target->as.turning.position) &&
               is_sane_vector(target->as.turning.velocity) &&
               is_sane_vector(target->as.turning.rate);
    case LS_TARGET_FUNCTION:
        return target->as.function.position != NULL;
    case LS_TARGET_FLIGHT:
        return target->as.flight != NULL;
    }
    return false;
}

static lsi_path_place path_place(const ls_target *target, double time, ls_vec3 origin) {
    double along = target->as.path.distance + target->as.path.speed * time;
    return lsi_path_at(target->as.path.path, along, origin);
}

/* A steady turn is a helix: a drift along the axis, and a circle about it. */
typedef struct helix {
    ls_vec3 drift, ahead, inward; /* velocities; the last two are the circle's, a quarter apart */
    double rate;
} helix;

static helix helix_of(const ls_target *target) {
    ls_vec3 velocity = target->as.turning.velocity;
    ls_vec3 axis = unit_or(target->as.turning.rate, zero_vector());
    ls_vec3 ahead = across(velocity, axis);
    return (helix){sub(velocity, ahead), ahead, cross(axis, ahead),
                   length(target->as.turning.rate)};
}

static ls_state turning_state(const ls_target *target, double time, ls_vec3 origin) {
    helix turn = helix_of(target);
    double half_angle = turn.rate * time / 2;
    double sine = sin(half_angle);
    double cosine = cos(half_angle);
    /* Along the chord, which needs no radius, so a slow turn is as exact as a straight line. */
    double chord = half_angle != 0 ? time * sine / half_angle : time;
    ls_vec3 position = add_scaled(sub(target->as.turning.position, origin), turn.drift, time);
    position =
        add_scaled(add_scaled(position, turn.ahead, chord * cosine), turn.inward, chord * sine);
    ls_vec3 velocity = add_scaled(turn.drift, turn.ahead, 1 - 2 * sine * sine);
    return (ls_state){position, add_scaled(velocity, turn.inward, 2 * sine * cosine)};
}

static ls_vec3 ask_position(const ls_target *target, double time) {
    ls_vec3 position = target->as.function.position(target->as.function.context, time);
    return is_sane_vector(position) ? position : vec3((double)NAN, 0, 0);
}

/* The difference looks back where it can: the function need not be defined beyond the lifetime,
 * or before now. */
static ls_state function_state(const ls_target *target, double time, ls_vec3 origin) {
    ls_vec3 position = ask_position(target, time);
    double stride = 1e-6 * larger(time, 0.1);
    double other = time >= stride ? time - stride : time + stride;
    ls_vec3 moved = sub(ask_position(target, other), position);
    return (ls_state){sub(position, origin), scaled(moved, 1 / (other - time))};
}

ls_state lsi_target_state(const ls_target *target, double time, ls_vec3 origin) {
    switch (target->kind) {
    case LS_TARGET_PATH: {
        lsi_path_place place = path_place(target, time, origin);
        return (ls_state){place.position, scaled(place.heading, target->as.path.speed)};
    }
    case LS_TARGET_TURNING:
        return turning_state(target, time, origin);
    case LS_TARGET_FUNCTION:
        return function_state(target, time, origin);
    case LS_TARGET_FLIGHT:
        return lsi_flight_state(target->as.flight, time, origin);
    case LS_TARGET_BODY:
        break;
    }
    return body_state_from(&target->as.body, time, origin);
}

ls_status ls_target_at(const ls_target *target, double time, ls_state *state) {
    if (!(lsi_target_is_sane(target) && is_sane_size(time))) {
        return LS_INVALID;
    }
    ls_state found = lsi_target_state(target, time, zero_vector());
    if (!isfinite(length(found.position) + length(found.velocity))) {
        return LS_INVALID;
    }
    *state = found;
    return LS_OK;
}

/* Stops just short of a corner, or hops one that is just ahead. `blur` is how far rounding may have
 * moved it. */
static double beside_corner(double time, double corner, double blur) {
    if (corner == LSI_INFINITY) {
        return corner;
    }
    return corner - time > 2 * blur ? corner - blur : corner + blur;
}

static double path_smooth_until(const ls_target *target, double time) {
    double speed = target->as.path.speed;
    if (speed == 0) {
        return LSI_INFINITY;
    }
    double corner = time + path_place(target, time, zero_vector()).leg_left / speed;
    double covered = fabs(target->as.path.distance) + ls_path_length(target->as.path.path);
    return beside_corner(time, corner, 16 * DBL_EPSILON * (corner + covered / speed));
}

static double flight_smooth_until(ls_flight *flight, double time, double resolution) {
    double end = time + lsi_flight_smooth_span(flight, time, resolution);
    double corner = lsi_flight_next_corner(flight, time, end);
    return smaller(end, beside_corner(time, corner, 16 * DBL_EPSILON * corner));
}

double lsi_target_smooth_until(const ls_target *target, double time, double resolution) {
    double until = LSI_INFINITY;
    switch (target->kind) {
    case LS_TARGET_BODY:
        return until;
    case LS_TARGET_PATH:
        until = path_smooth_until(target, time);
        break;
    case LS_TARGET_TURNING:
        if (!is_zero(cross(target->as.turning.rate, target->as.turning.velocity))) {
            until = time + SMOOTH_TURN / length(target->as.turning.rate);
        }
        break;
    case LS_TARGET_FUNCTION:
        until = time + sampling_interval(resolution, time);
        break;
    case LS_TARGET_FLIGHT:
        until = flight_smooth_until(target->as.flight, time, resolution);
        break;
    }
    return larger(until, time * (1 + 4 * DBL_EPSILON) + DBL_MIN);
}

double lsi_target_top_speed(const ls_target *target, double from, double to, ls_vec3 frame) {
    switch (target->kind) {
    case LS_TARGET_BODY:
        return larger(distance(body_state(&target->as.body, from).velocity, frame),
                      distance(body_state(&target->as.body, to).velocity, frame));
    case LS_TARGET_PATH:
        return target->as.path.speed + length(frame);
    case LS_TARGET_TURNING:
        return length(target->as.turning.velocity) + length(frame);
    case LS_TARGET_FUNCTION:
    case LS_TARGET_FLIGHT:
        break;
    }
    return LSI_INFINITY;
}

static double body_least_along(const ls_body *body, double from, double to, ls_vec3 origin,
                               ls_vec3 axis) {
    double speed = dot(body->velocity, axis);
    double acceleration = dot(body->acceleration, axis);
    double lowest = speed + acceleration * (from + to) / 2 > 0 ? from : to;
    if (acceleration > 0) {
        lowest = clamped(-speed / acceleration, from, to);
    }
    return dot(sub(body->position, origin), axis) + (speed + acceleration * lowest / 2) * lowest;
}

/* The least over all laps, however many there are. */
static double least_over_laps(const ls_target *target, double from, double to, ls_vec3 origin,
                              ls_vec3 axis) {
    if (target->kind == LS_TARGET_PATH) {
        const ls_path *path = target->as.path.path;
        return dot(sub(path->centre, origin), axis) - path->radius;
    }
    helix turn = helix_of(target);
    double drift = dot(turn.drift, axis);
    double inward = dot(turn.inward, axis);
    double swing = sqrt(square(dot(turn.ahead, axis)) + square(inward));
    return dot(sub(target->as.turning.position, origin), axis) + smaller(drift * from, drift * to) +
           (inward - swing * (1 + 4 * DBL_EPSILON)) / turn.rate;
}

double lsi_target_least_along(const ls_target *target, double from, double to, ls_vec3 origin,
                              ls_vec3 axis) {
    if (target->kind == LS_TARGET_BODY) {
        return body_least_along(&target->as.body, from, to, origin, axis);
    }
    ls_state first = lsi_target_state(target, from, origin);
    ls_state last = lsi_target_state(target, to, origin);
    double start = dot(first.position, axis);
    double end = dot(last.position, axis);
    double span = to - from;
    double top_speed = lsi_target_top_speed(target, from, to, zero_vector());
    if (top_speed < LSI_INFINITY) {
        double by_speed = (start + end - top_speed * span) / 2;
        return larger(least_over_laps(target, from, to, origin, axis), by_speed);
    }
    /* A cubic stays within its control points, a third of the span along each tangent. Half is
     * taken, since the motion is only near a cubic. */
    return smaller(start + smaller(dot(first.velocity, axis), 0) * span / 2,
                   end - larger(dot(last.velocity, axis), 0) * span / 2);
}
