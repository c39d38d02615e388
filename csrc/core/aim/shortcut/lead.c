#include "../../math/quadratic.h"
#include "lead_inline.h"

static ls_lead_result no_lead(ls_status status) {
    return (ls_lead_result){.status = status};
}

/* As lead_slower, for a target of any speed. */
static ls_lead_result lead_moderate(ls_vec3 gap, ls_vec3 velocity, double speed) {
    double excess = speed * speed - dot(velocity, velocity);
    if (excess > 0) {
        return lead_slower(gap, velocity, speed, excess);
    }

    /* The target is at least as fast, so it has to come closer. Its speed may dwarf the shot's, so
     * the part across is taken from a cross product, and not as a small difference. */
    double range_squared = dot(gap, gap), along = dot(gap, velocity);
    ls_vec3 sweep = cross(gap, velocity);
    double left_squared = speed * speed * range_squared - dot(sweep, sweep);
    if (!(along < 0 && (excess == 0 || left_squared >= 0))) {
        return no_lead(LS_OUT_OF_RANGE);
    }
    double left = excess == 0 ? -along : sqrt(left_squared);
    double time = range_squared / (left - along);
    ls_vec3 direction = unit_or(add_scaled(cross(sweep, gap), gap, left), unit_or(gap, gap));
    return time <= DBL_MAX ? (ls_lead_result){LS_OK, direction, time} : no_lead(LS_OUT_OF_RANGE);
}

static ls_vec3 shifted(ls_vec3 v, int exponent) {
    return vec3(ldexp(v.x, exponent), ldexp(v.y, exponent), ldexp(v.z, exponent));
}

/* Powers of two bring lengths and speeds near 1 without rounding them. */
static ls_lead_result lead_rescaled(ls_vec3 gap, ls_vec3 velocity, double speed) {
    if (is_zero(gap)) {
        return no_lead(LS_TOO_CLOSE);
    }
    if (speed == 0) {
        return no_lead(LS_OUT_OF_RANGE);
    }
    if (speed == LSI_INFINITY) {
        return (ls_lead_result){LS_OK, unit_or(gap, gap), 0};
    }
    int length_exponent, speed_exponent;
    (void)frexp(largest_component(gap), &length_exponent);
    (void)frexp(larger(largest_component(velocity), speed), &speed_exponent);
    ls_lead_result result =
        lead_moderate(shifted(gap, -length_exponent), shifted(velocity, -speed_exponent),
                      ldexp(speed, -speed_exponent));
    result.time = ldexp(result.time, length_exponent - speed_exponent);
    return result.time <= DBL_MAX ? result : no_lead(LS_OUT_OF_RANGE);
}

ls_lead_result ls_lead(ls_vec3 from, ls_vec3 position, ls_vec3 velocity, double speed) {
    ls_vec3 gap = sub(position, from);
    if (is_moderate_chase(from, position, velocity, speed)) {
        return lead_moderate(gap, velocity, speed);
    }
    if (!(is_sane_vector(from) && is_sane_vector(position) && is_sane_vector(velocity) &&
          (is_sane_size(speed) || speed == LSI_INFINITY))) {
        return no_lead(LS_INVALID);
    }
    return lead_rescaled(gap, velocity, speed);
}

ls_aim_ahead_result ls_aim_ahead(ls_vec3 from, ls_vec3 position, ls_vec3 velocity, double speed) {
    ls_lead_result lead = ls_lead(from, position, velocity, speed);
    ls_aim_ahead_result result = {lead.status, lead.direction, {0, 0, 0, 1}, 0};
    if (lead.status != LS_OK) {
        return result;
    }
    /* The sine comes from the target's velocity, which keeps a tiny lead angle's digits. */
    ls_vec3 sight = unit_or(sub(position, from), lead.direction);
    ls_vec3 sweep = cross(sight, velocity);
    double sine = dot(sweep, unit_or(sweep, sweep)) / speed;
    result.lead_angle = atan2(sine, fabs(dot(sight, lead.direction)));
    result.rotation = ls_quat_look_rotation(lead.direction, vec3(0, 1, 0));
    return result;
}

/* When height + rise * t + pull * t^2 / 2 goes down through zero. Negative or NaN for never. */
static double descent_time(double height, double rise, double pull) {
    /* The root of rise^2 - 2 * pull * height, without squares that could vanish. */
    double fall = sqrt(2 * fabs(pull)) * sqrt(fabs(height)), size = larger(fall, fabs(rise));
    double impact = sqrt(rise * rise - 2 * pull * height);
    if (size > 0 && size < 1e-100) {
        impact = size * sqrt(square(rise / size) +
                             ((pull < 0) == (height < 0) ? -1 : 1) * square(fall / size));
    }
    if (height == 0 && rise == 0) {
        return pull < 0 ? 0 : -1;
    }
    bool can_fall = rise > 0 ? pull < 0 : height >= 0;
    return can_fall ? falling_root_by(height + 0.0, rise, pull / 2, impact) : -1;
}

ls_landing_result ls_landing(ls_body ball, ls_plane ground) {
    if (!is_sane_body(&ball) || !is_sane_vector(ground.point) || !is_sane_vector(ground.normal) ||
        is_zero(ground.normal)) {
        return (ls_landing_result){.status = LS_INVALID};
    }
    ls_vec3 up = unit_or(ground.normal, ground.normal);
    double time = descent_time(dot(sub(ball.position, ground.point), up), dot(ball.velocity, up),
                               dot(ball.acceleration, up));
    /* Put back on the plane, so that level ground gives its own coordinate exactly. */
    ls_vec3 point =
        add_scaled(across(body_state(&ball, time).position, up), up, dot(ground.point, up));
    if (!(time >= 0 && total_size(point) <= DBL_MAX)) {
        return (ls_landing_result){.status = LS_NEVER};
    }
    return (ls_landing_result){LS_OK, point, time};
}

ls_status ls_offset_angle(double offset, double range, double *angle) {
    if (!is_sane(offset) || !is_sane_size(range)) {
        return LS_INVALID;
    }
    if (range == 0 || fabs(offset) > range) {
        return LS_TOO_CLOSE;
    }
    *angle = asin(offset / range);
    return LS_OK;
}
