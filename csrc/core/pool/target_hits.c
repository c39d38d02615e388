#include "target_hits.h"

#include "../target/meeting.h"
#include "../target/target_kind.h"

/* A point hits a point if it passes within the accuracy of an aimed shot, as a share of its way. */
#define CLOSED_FORM_AIM 1e-9
#define INTEGRATED_AIM 1e-6

typedef struct stretch_search {
    lsi_flying *shot;
    lsi_piece *piece;
    double from, to;
    double aim_blur;
} stretch_search;

static bool may_hit(const lsi_flying *shot, unsigned key) {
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
    if (!(dot(offset, offset) <= square(found->hitbox->reach))) {
        return false;
    }
    lsi_nearest nearest = lsi_hitbox_nearest(found->hitbox, offset, 0,
                                             search->shot->frame->pool->def.planar, found->budget);
    found->time = search->from;
    found->normal = nearest.normal;
    return nearest.gap <= 0;
}

static void try_target_hit(void *context, int index) {
    const stretch_search *search = context;
    lsi_flying *shot = search->shot;
    lsi_piece *piece = search->piece;
    const ls_pool_targets *targets = &shot->frame->cells.targets;
    if (!may_hit(shot, target_key(targets, index))) {
        return;
    }
    lsi_hitbox hitbox =
        lsi_hitbox_of(target_hitbox(targets, index), shape_of(shot->course->projectile));
    if (hitbox.reach == 0) {
        hitbox = lsi_hitbox_of(hitbox.surface, ball_shape(search->aim_blur));
    }
    lsi_meeting found = {&targets->first[index], &hitbox, -shot->first_age, LSI_RESOLUTION,
                         .budget = &shot->budget};
    if (!starts_inside(search, &found) &&
        !lsi_meet_hitbox(&found, piece, search->from, search->to)) {
        return;
    }
    ls_state state = piece_state(piece, found.time);
    if (found.time > search->from) {
        state.velocity = lsi_piece_arrival(piece, found.time, state.velocity);
    }
    ls_contact contact = {add(piece->origin, state.position), state.velocity, found.normal,
                          .time = piece->epoch + found.time};
    ls_event *event = report_event(shot, LS_EVENT_TARGET, &contact);
    if (event) {
        event->index = index;
    }
}

/* Goes through the stretch's contacts in order, and drops those after the one that ends the shot.
 */
static void settle_hits(lsi_flying *shot, int first) {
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
            continue; /* it is in the list twice */
        }
        shot->is_gone = course->pierced >= pool->def.pierce;
        if (!shot->is_gone) {
            marks_of_slot(pool, shot->ticket.slot)[course->pierced++ % marks_each(&pool->def)] =
                key;
        }
        events->items[kept] = events->items[i];
        events->items[kept++].gone = shot->is_gone;
    }
    events->count = kept;
}

void lsi_hit_targets(lsi_flying *shot, lsi_piece *piece, double from, double to) {
    const ls_projectile *projectile = shot->course->projectile;
    lsi_shape shape = shape_of(projectile);
    lsi_bounds box = stretch_bounds(piece, from, to, outer_radius(&shape));
    double flown = largest_component(sub(box.max, piece->origin)) + piece->extent;
    double blur = (has_closed_form(projectile) ? CLOSED_FORM_AIM : INTEGRATED_AIM) * flown;
    stretch_search search = {shot, piece, from, to, blur + piece->place_skin};
    int first = shot->frame->events->count;
    lsi_each_target_in(&shot->frame->cells, widened(box, each(search.aim_blur)), try_target_hit,
                       &search);
    settle_hits(shot, first);
}
