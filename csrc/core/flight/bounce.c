#include "bounce.h"

/* In skins: well beyond the four within which a thin wall cannot tell its sides apart. */
#define LEASH 12

/* A rebound that gets no further than this many skins from the face is the last. */
#define LIFT_OFF_SKINS 4

lsi_motion lsi_rebound(const ls_bounce_def *bounce, double restitution, ls_vec3 normal,
                       lsi_motion motion) {
    double closing = -dot(motion.velocity, normal);
    motion.velocity = add_scaled(motion.velocity, normal, closing);
    closing = larger(closing, 0);
    if (bounce->friction > 0) {
        lsi_footing face;
        face.holds[0].normal = normal;
        face.count = 1;
        lsi_grip grip = lsi_grip_under(bounce, &face, scaled(normal, -(1 + restitution) * closing));
        motion = lsi_rubbed(&face, &grip, motion);
    }
    motion.velocity = add_scaled(motion.velocity, normal, restitution * closing);
    return motion;
}

ls_vec3 lsi_leg_after_bounce(const lsi_bounce *record, lsi_leg *leg) {
    leg->start.position = record->contact.point;
    leg->start.velocity = record->stops ? zero_vector() : record->rebound.velocity;
    leg->time = record->contact.time;
    leg->prior_size = record->prior_size;
    leg->pieces = 0;
    return record->rebound.spin;
}

/* A slow rebound from a floor is the end. One from a wall is only a slow start to a fall. */
static bool is_too_slow(const ls_flight *flight, ls_vec3 velocity, ls_vec3 normal) {
    ls_vec3 pull = flight->projectile->pull;
    bool is_floor = dot(pull, normal) < -LSI_GRAZE * largest_component(pull);
    return (is_floor ? dot(velocity, normal) : length(velocity)) <= flight->bounce.rest_speed;
}

/* One axis of the way to the trailing point. A move longer than the leash pulls it straight. */
static double trail(double before, double moved, double last_move, double leash) {
    return clamped(fabs(last_move) > leash ? -last_move : before - moved, -leash, leash);
}

/* In a corner a ball may bounce many times without leaving a wall's skin, so its last velocity does
 * not tell which side of a thin wall it is on. A point that trails it on a short leash does: that
 * never crosses a wall unless the ball has. This is the way to that point. */
ls_vec3 lsi_open_side(const lsi_walk *walk, const lsi_sweep *sweep) {
    const lsi_touch *touch = &sweep->touch;
    double duration = sweep->piece->epoch - walk->leg.time + touch->time;
    double leash = LEASH * touch->skin;
    if (!is_zero(touch->side)) {
        return scaled(touch->side, leash); /* a seam has worked it out */
    }
    ls_vec3 before = sweep->departure.side;
    if (!has_bounced(sweep)) {
        before = scaled(vec3(copysign(1, before.x), copysign(1, before.y), copysign(1, before.z)),
                        leash);
    }
    ls_vec3 moved = touch->state.position;
    ls_vec3 last_move = scaled(touch->state.velocity, duration / 2);
    ls_vec3 side = vec3(trail(before.x, moved.x, last_move.x, leash),
                        trail(before.y, moved.y, last_move.y, leash),
                        trail(before.z, moved.z, last_move.z, leash));
    /* Leashed axis by axis, it may have been pulled through a wall that is slanted. */
    return side_in_front(side, touch->normal, leash);
}

bool lsi_bounce_make(const ls_flight *flight, const lsi_walk *walk, const lsi_sweep *sweep,
                     lsi_bounce *record) {
    const ls_bounce_def *bounce = &flight->bounce;
    const lsi_touch *touch = &sweep->touch;
    record->contact = contact_from(sweep->piece, touch);
    record->side = lsi_open_side(walk, sweep);
    ls_vec3 spin = spin_after(bounce, walk->spin, record->contact.time - walk->leg.time);
    record->rebound = lsi_rebound(bounce, bounce->restitution, touch->normal,
                                  (lsi_motion){touch->state.velocity, spin});
    record->cut = touch->time;
    record->prior_size = flight_size(sweep->piece, touch->state, touch->time);
    record->pieces = walk->pieces;
    record->stops = false;
    lsi_leg next;
    next.heading = flight->heading;
    lsi_leg_after_bounce(record, &next);
    ls_vec3 velocity = next.start.velocity;
    record->stops = walk->bounces + 1 >= bounce->max_bounces || bounce->restitution == 0 ||
                    touch->kind == LSI_WEDGED || !(dot(touch->state.velocity, touch->normal) < 0) ||
                    is_too_slow(flight, velocity, touch->normal);
    if (record->stops) {
        return true;
    }
    lsi_piece hop;
    if (!is_sane_vector(velocity) ||
        !lsi_leg_next(flight->projectile, &next, LSI_RESOLUTION, sweep_budget(sweep), &hop)) {
        return false;
    }
    record->stops = !lsi_piece_lifts_off(&hop, touch->normal, LIFT_OFF_SKINS * touch->skin);
    return true;
}
