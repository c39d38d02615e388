#include "target_hits.h"

#include "../target/meeting.h"
#include "../target/target_kind.h"

/* A point hits a point if it passes within the accuracy of an aimed shot, as a share of its way. */
#define CLOSED_FORM_AIM 1e-9
#define INTEGRATED_AIM 1e-6

typedef struct stretch_search {
    lsi_shot_update *shot;
    lsi_piece *piece;
    const lsi_plain_stretch *plain;
    double from, to;
} stretch_search;

static bool may_hit(const lsi_shot_update *shot, unsigned key) {
    const ls_pool *pool = shot->frame->pool;
    const unsigned *marks = marks_of_slot(pool, shot->ticket.slot);
    for (int i = marks_made(pool, shot->course) - 1; i >= 0; i--) {
        if (marks[i] == key) {
            return false;
        }
    }
    return key == 0 || key != shot->course->owner;
}

/* Targets may jump between updates, so a stretch may start inside one. */
static bool starts_inside(const stretch_search *search, lsi_meeting *found) {
    lsi_piece *piece = search->piece;
    double now = larger(found->delay + (piece->epoch + search->from), 0);
    ls_vec3 offset =
        sub(piece_state(piece, search->from).position,
            lsi_target_state(found->target, now, piece->origin, found->budget).position);
    if (!(dot(offset, offset) <= square(found->hitbox->radius))) {
        return false;
    }
    lsi_nearest nearest = lsi_hitbox_nearest(found->hitbox, offset, 0,
                                             search->shot->frame->pool->def.planar, found->budget);
    found->time = search->from;
    found->normal = nearest.normal;
    return nearest.gap <= 0;
}

static lsi_plain_verdict meet_plainly(const stretch_search *search, const ls_target *target,
                                      const ls_surface *hitbox, lsi_shape shape,
                                      ls_contact *contact) {
    const ls_body *body = target_body(target);
    if (!body || hitbox->kind != LS_SURFACE_SPHERE || !is_zero(shape.half) ||
        hitbox->as.sphere.radius + shape.radius == 0) {
        return LSI_PLAIN_UNSURE;
    }
    ls_body ball = {add(body->position, hitbox->as.sphere.centre), body->velocity,
                    body->acceleration};
    lsi_plain_verdict verdict =
        lsi_plain_ball_contact(search->plain, &ball, search->piece->epoch - search->shot->first_age,
                               hitbox->as.sphere.radius + shape.radius, contact);
    return verdict == LSI_PLAIN_HIT && contact->time > search->to ? LSI_PLAIN_MISS : verdict;
}

static double aim_blur(const stretch_search *search) {
    lsi_piece *piece = search->piece;
    double flown = largest_component(piece_state(piece, search->to).position) + piece->prior_size;
    return (has_closed_form(piece->projectile) ? CLOSED_FORM_AIM : INTEGRATED_AIM) * flown +
           piece->place_skin;
}

static bool meet_by_sweep(const stretch_search *search, const ls_target *target,
                          const ls_surface *surface, lsi_shape shape, ls_contact *contact) {
    lsi_shot_update *shot = search->shot;
    lsi_piece *piece = search->piece;
    lsi_hitbox hitbox = lsi_hitbox_of(surface, shape);
    if (hitbox.radius == 0) {
        hitbox = lsi_hitbox_of(surface, ball_shape(aim_blur(search)));
    }
    lsi_meeting found = {target, &hitbox, -shot->first_age, LSI_RESOLUTION,
                         .budget = &shot->budget};
    if (!starts_inside(search, &found) &&
        !lsi_meet_hitbox(&found, piece, search->from, search->to)) {
        return false;
    }
    ls_state state = piece_state(piece, found.time);
    if (found.time > search->from) {
        state.velocity = lsi_piece_arrival(piece, found.time, state.velocity);
    }
    *contact = (ls_contact){add(piece->origin, state.position), state.velocity, found.normal,
                            .time = found.time};
    return true;
}

static void try_target_hit(void *context, int index) {
    const stretch_search *search = context;
    lsi_shot_update *shot = search->shot;
    const ls_pool_targets *targets = &shot->frame->cells.targets;
    if (!may_hit(shot, target_key(targets, index))) {
        return;
    }
    const ls_target *target = &targets->first[index];
    const ls_surface *hitbox = target_hitbox(targets, index);
    lsi_shape shape = shape_of(shot->course->projectile);
    ls_contact contact;
    lsi_plain_verdict verdict = meet_plainly(search, target, hitbox, shape, &contact);
    if (verdict == LSI_PLAIN_HIT ||
        (verdict == LSI_PLAIN_UNSURE && meet_by_sweep(search, target, hitbox, shape, &contact))) {
        contact.time += search->piece->epoch;
        ls_event *event = report_event(shot, LS_EVENT_TARGET, &contact);
        if (event) {
            event->index = index;
        }
    }
}

/* Sorts the stretch's contacts, and drops those after the one that ends the shot. */
static void settle_hits(lsi_shot_update *shot, int first) {
    const ls_pool *pool = shot->frame->pool;
    ls_events *events = shot->frame->events;
    lsi_course *course = shot->course;
    if (events->count - first > 1) {
        lsi_sort_events(events->items + first, events->count - first, shot->frame->dt);
    }
    int kept = first;
    for (int i = first; i < events->count && !shot->is_gone; i++) {
        unsigned key = target_key(&shot->frame->cells.targets, events->items[i].index);
        if (i > first && !may_hit(shot, key)) {
            continue; /* the game listed this target twice */
        }
        shot->is_gone = course->pierced >= pool->def.pierce;
        if (!shot->is_gone) {
            marks_of_slot(pool, shot->ticket.slot)[course->pierced++ % marks_each(&pool->def)] =
                key;
        }
        if (kept < i) {
            events->items[kept] = events->items[i];
        }
        events->items[kept++].gone = shot->is_gone;
    }
    events->count = kept;
}

void lsi_hit_targets(lsi_shot_update *shot, lsi_piece *piece, const lsi_plain_stretch *plain,
                     double from, double to) {
    stretch_search search = {shot, piece, plain, from, to};
    int first = shot->frame->events->count;
    if (shot->near >= LSI_ONLY_TARGET) {
        try_target_hit(&search, (int)(shot->near / LSI_ONLY_TARGET) - 1);
    } else {
        lsi_shape shape = shape_of(shot->course->projectile);
        lsi_bounds box = stretch_bounds(piece, from, to, outer_radius(&shape) + aim_blur(&search));
        lsi_each_target_in(&shot->frame->cells, box, try_target_hit, &search);
    }
    settle_hits(shot, first);
}
