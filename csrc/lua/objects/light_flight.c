#include "light_flight.h"

bool lsl_load_launch(const lsl_launch_numbers *numbers, const lsl_projectile *projectile,
                     const lsl_surface *surface, lsl_launch *launch) {
    launch->dimension = numbers->dimension == 2 ? 2 : 3;
    launch->start.position = lsl_load_vector(&numbers->position);
    launch->start.velocity = lsl_load_vector(&numbers->velocity);
    launch->bounce.surface = NULL;
    if (!projectile || !has_closed_form(&projectile->core) ||
        (projectile->dimension && projectile->dimension != launch->dimension)) {
        return false;
    }
    if (numbers->bounces != 1) {
        return !surface;
    }
    const ls_bounce_def usual = ls_bounce_defaults();
    ls_bounce_def *bounce = &launch->bounce;
    double most = lsl_given_or(numbers->max_bounces, usual.max_bounces);
    bounce->max_bounces = (int)clamped(most, 0, LS_MAX_BOUNCES);
    bounce->restitution = lsl_given_or(numbers->restitution, usual.restitution);
    bounce->friction = lsl_given_or(numbers->friction, usual.friction);
    bounce->radius = lsl_given_or(numbers->radius, usual.radius);
    bounce->rest_speed = lsl_given_or(numbers->rest_speed, usual.rest_speed);
    bounce->slide = numbers->slide == 1;
    bounce->inertia = lsl_given_or(numbers->inertia, usual.inertia);
    bounce->angular_damping = lsl_given_or(numbers->angular_damping, usual.angular_damping);
    launch->ground.kind = LS_SURFACE_GROUND;
    launch->ground.tag = 0;
    launch->ground.as.ground = numbers->ground;
    bounce->surface = surface ? &surface->core : &launch->ground;
    return bounce->max_bounces == most &&
           (!surface || lsl_is_plain_surface(surface, launch->dimension));
}
