/* A target with a constant acceleration. */
#include "target_kind.h"

ls_target ls_target_body(ls_body body) {
    return (ls_target){.kind = LS_TARGET_BODY, .as.body = body};
}

static bool body_target_is_sane(const ls_target *target) {
    return is_sane_body(&target->as.body);
}

static ls_state body_target_state(const ls_target *target, double time, ls_vec3 origin,
                                  lsi_budget *budget) {
    (void)budget;
    return body_state_from(&target->as.body, time, origin);
}

static double body_target_smooth_until(const ls_target *target, double time, double resolution,
                                       lsi_budget *budget) {
    (void)target, (void)time, (void)resolution, (void)budget;
    return LSI_INFINITY;
}

/* The velocity moves along a line, so it is furthest from the frame's at one end. */
static double body_target_top_speed(const ls_target *target, double from, double to,
                                    ls_vec3 frame) {
    return larger(distance(body_state(&target->as.body, from).velocity, frame),
                  distance(body_state(&target->as.body, to).velocity, frame));
}

static double body_target_floor(const ls_target *target, double from, double to, ls_vec3 origin,
                                ls_vec3 axis) {
    const ls_body *body = &target->as.body;
    double speed = dot(body->velocity, axis);
    double acceleration = dot(body->acceleration, axis);
    double lowest = speed + acceleration * (from + to) / 2 > 0 ? from : to;
    if (acceleration > 0) {
        lowest = clamped(-speed / acceleration, from, to);
    }
    return dot(sub(body->position, origin), axis) + (speed + acceleration * lowest / 2) * lowest;
}
