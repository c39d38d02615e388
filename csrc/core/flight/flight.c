/* Checking a flight, and making it. */
#include "flight_cache.h"

ls_bounce_def ls_bounce_defaults(void) {
    return (ls_bounce_def){.restitution = 1, .radius = LS_UNSET, .max_bounces = 64};
}

size_t ls_flight_memory(const ls_projectile *projectile, const ls_bounce_def *bounce) {
    return projectile ? lsi_cache_size(projectile, bounce) : 0;
}

static const char *bounce_fault(const ls_bounce_def *bounce, ls_vec3 gravity) {
    if (!(is_sane_size(bounce->restitution) && is_sane_size(bounce->friction) &&
          (is_sane_size(bounce->radius) || bounce->radius == LS_UNSET) &&
          is_sane_size(bounce->rest_speed))) {
        return "restitution, friction, radius and rest_speed must be finite and not negative";
    }
    if (!(is_sane_size(bounce->inertia) && is_sane_size(bounce->angular_damping))) {
        return "inertia and angular_damping must be finite and not negative";
    }
    if (bounce->angular_damping > 0 && bounce->inertia == 0) {
        return "angular_damping needs inertia, without which the ball cannot spin";
    }
    if (bounce->max_bounces < 0 || bounce->max_bounces > LS_MAX_BOUNCES) {
        return "max_bounces is negative or past its limit";
    }
    return ls_surface_check(bounce->surface, gravity);
}

const char *ls_flight_check(const ls_projectile *projectile, ls_state start,
                            const ls_bounce_def *bounce) {
    if (!projectile) {
        return "the projectile is missing";
    }
    if (!(is_sane_vector(start.position) && is_sane_vector(start.velocity))) {
        return "position and velocity must be finite";
    }
    const char *fault =
        has_closed_form(projectile) ? NULL : ls_launch_check(projectile, start.velocity);
    return fault || !bounce ? fault : bounce_fault(bounce, gravity_of(projectile));
}

ls_status ls_flight_init(ls_flight *flight, const ls_projectile *projectile, ls_state start,
                         const ls_bounce_def *bounce, void *memory, size_t size) {
    size_t needed = ls_flight_memory(projectile, bounce);
    if (!flight || ls_flight_check(projectile, start, bounce) || size < needed ||
        (needed > 0 && !memory)) {
        return LS_INVALID;
    }
    *flight = (ls_flight){projectile, start, .bounce = bounce ? *bounce : ls_bounce_defaults()};
    if (flight->bounce.radius == LS_UNSET) {
        lsi_shape shape = shape_of(projectile);
        flight->bounce.radius = shape.radius;
        flight->half_size = shape.half;
    }
    if (has_motor(projectile)) {
        flight->heading = launch_along(start).heading;
    }
    if (needed > 0) {
        flight->cache = memory;
        lsi_cache_init(flight);
    }
    return LS_OK;
}

ls_status ls_flight_set_heading(ls_flight *flight, ls_vec3 heading) {
    if (!flight || !is_sane_vector(heading)) {
        return LS_INVALID;
    }
    flight->heading = unit_or(heading, zero_vector());
    if (flight->cache) {
        lsi_cache_init(flight);
    }
    return LS_OK;
}
