#include "bounce.h"

/* In skins: well beyond the four within which a thin wall cannot tell its sides apart. */
#define LEASH 12

/* Newton's restitution along the normal, and Coulomb friction across it. */
static ls_vec3 rebound(const ls_bounce_def *bounce, const ls_contact *contact) {
    double closing = -dot(contact->velocity, contact->normal);
    ls_vec3 slide = add_scaled(contact->velocity, contact->normal, closing);
    closing = larger(closing, 0);
    double grip = bounce->friction * (1 + bounce->restitution) * closing;
    if (grip > 0) {
        slide = scaled(slide, larger(1 - grip / length(slide), 0));
    }
    return add_scaled(slide, contact->normal, bounce->restitution * closing);
}

void lsi_leg_after_bounce(const ls_bounce_def *bounce, const lsi_bounce *record, lsi_leg *leg) {
    const ls_contact *contact = &record->contact;
    leg->start.position = contact->point;
    leg->start.velocity = record->stops ? zero_vector() : rebound(bounce, contact);
    leg->time = contact->time;
    leg->extent = record->extent;
    leg->pieces = 0;
}

/* A slow rebound from a floor is the end. One from a wall is only a slow start to a fall. */
static bool is_too_slow(const ls_flight *flight, ls_vec3 velocity, ls_vec3 normal) {
    ls_vec3 pull = flight->projectile->pull;
    bool is_floor = dot(pull, normal) < -LSI_GRAZE * largest_component(pull);
    return (is_floor ? dot(velocity, normal) : length(velocity)) <= flight->bounce.rest_speed;
}

static double trail(double before, double moved, double last_move, double leash) {
    return clamped(fabs(last_move) > leash ? -last_move : before - moved, -leash, leash);
}

/* In a corner a ball may bounce many times without leaving a wall's skin, so its last velocity does
 * not tell which side of a thin wall it is on. A point that trails it on a short leash does: that
 * never crosses a wall unless the ball has. This is the way to that point. */
static ls_vec3 open_side(const lsi_walk *walk, const lsi_sweep *sweep, double duration) {
    const lsi_touch *touch = &sweep->touch;
    double leash = LEASH * touch->skin;
    if (!is_zero(touch->side)) {
        return scaled(touch->side, leash); /* a seam has worked it out */
    }
    ls_vec3 before = sweep->side;
    if (walk->bounces == 0) {
        before = scaled(vec3(copysign(1, before.x), copysign(1, before.y), copysign(1, before.z)),
                        leash);
    }
    ls_vec3 moved = touch->state.position;
    ls_vec3 last_move = scaled(touch->state.velocity, duration / 2);
    ls_vec3 side = vec3(trail(before.x, moved.x, last_move.x, leash),
                        trail(before.y, moved.y, last_move.y, leash),
                        trail(before.z, moved.z, last_move.z, leash));
    /* Leashed axis by axis, it may have been pulled through a wall that is slanted. */
    bool is_behind = dot(side, touch->normal) <= LSI_GRAZE * leash;
    return is_behind ? add_scaled(across(side, touch->normal), touch->normal, leash) : side;
}

bool lsi_bounce_make(const ls_flight *flight, const lsi_walk *walk, const lsi_sweep *sweep,
                     lsi_bounce *record) {
    const lsi_touch *touch = &sweep->touch;
    record->contact = contact_from(sweep->piece, touch);
    record->side = open_side(walk, sweep, sweep->piece->epoch - walk->leg.time + touch->time);
    record->cut = touch->time;
    record->extent = piece_extent(sweep->piece, touch->state, touch->time);
    record->pieces = walk->pieces;
    record->stops = false;
    lsi_leg next;
    next.heading = flight->heading;
    lsi_leg_after_bounce(&flight->bounce, record, &next);
    ls_vec3 velocity = next.start.velocity;
    record->stops = walk->bounces + 1 >= flight->bounce.max_bounces ||
                    flight->bounce.restitution == 0 ||
                    !(dot(touch->state.velocity, touch->normal) < 0) ||
                    is_too_slow(flight, velocity, touch->normal);
    if (record->stops) {
        return true;
    }
    lsi_piece hop;
    if (!is_sane_vector(velocity) ||
        !lsi_leg_next(flight->projectile, &next, LSI_RESOLUTION, sweep_budget(sweep), &hop)) {
        return false;
    }
    record->stops = !lsi_piece_lifts_off(&hop, touch->normal, 4 * touch->skin);
    return true;
}
