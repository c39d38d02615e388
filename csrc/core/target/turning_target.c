/* A target in a steady turn. That is a helix: a drift along the axis, and a circle about it. */
#include "target_parts.h"

/* A cubic follows this many radians of a circle to a part in a thousand. */
#define SMOOTH_TURN 0.75

typedef struct helix {
    ls_vec3 drift, ahead, inward; /* velocities; the last two are the circle's, a quarter apart */
    double rate;
} helix;

ls_target ls_target_turning(ls_vec3 position, ls_vec3 velocity, ls_vec3 rate) {
    return (ls_target){.kind = LS_TARGET_TURNING, .as.turning = {position, velocity, rate}};
}

static bool turning_target_is_sane(const ls_target *target) {
    return is_sane_vector(target->as.turning.position) &&
           is_sane_vector(target->as.turning.velocity) && is_sane_vector(target->as.turning.rate);
}

static helix helix_of(const ls_target *target) {
    ls_vec3 velocity = target->as.turning.velocity;
    ls_vec3 axis = unit_or(target->as.turning.rate, zero_vector());
    ls_vec3 ahead = across(velocity, axis);
    return (helix){sub(velocity, ahead), ahead, cross(axis, ahead),
                   length(target->as.turning.rate)};
}

static ls_state turning_target_state(const ls_target *target, double time, ls_vec3 origin,
                                     lsi_budget *budget) {
    (void)budget;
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

static double turning_target_smooth_until(const ls_target *target, double time, double resolution,
                                          lsi_budget *budget) {
    (void)resolution, (void)budget;
    bool is_straight = is_zero(cross(target->as.turning.rate, target->as.turning.velocity));
    return is_straight ? LSI_INFINITY : time + SMOOTH_TURN / length(target->as.turning.rate);
}

static double turning_target_top_speed(const ls_target *target, double from, double to,
                                       ls_vec3 frame) {
    (void)from, (void)to;
    return length(target->as.turning.velocity) + length(frame);
}

/* Over many laps, the bottom of the circle is a better bound than the speed gives. */
static double turning_target_floor(const ls_target *target, double from, double to, ls_vec3 origin,
                                   ls_vec3 axis) {
    helix turn = helix_of(target);
    double drift = dot(turn.drift, axis);
    double inward = dot(turn.inward, axis);
    double swing = sqrt(square(dot(turn.ahead, axis)) + square(inward));
    double bottom = dot(sub(target->as.turning.position, origin), axis) +
                    smaller(drift * from, drift * to) +
                    (inward - swing * (1 + 4 * DBL_EPSILON)) / turn.rate;
    return larger(bottom, floor_by_speed(target, from, to, origin, axis));
}
