/* One update of a pool, and one shot's exact flight through it. */
#ifndef LSI_POOL_FRAME_H
#define LSI_POOL_FRAME_H

#include "event_list.h"
#include "plain_contacts.h"
#include "pool_layout.h"
#include "target_cells.h"
#include "tile_screen.h"

typedef struct lsi_frame {
    ls_pool *pool;
    double dt;
    double ends; /* on the pool's clock, which stays at the start until the update is over */
    lsi_target_cells cells;
    lsi_tile_screen tiles;
    bool can_look_ahead; /* the surface has no casting function, so it changes only by revisions */
    ls_events *events;
    bool lost_events;
} lsi_frame;

/* What screening could not rule out for a shot. */
enum {
    LSI_NEAR_SURFACE = 1,
    LSI_NEAR_TARGET = 2,
    LSI_NEAR_ALL = LSI_NEAR_SURFACE | LSI_NEAR_TARGET,
    LSI_MAY_BE_CLEAR = 4, /* of the surface: no tile has been looked at */
    LSI_ONLY_TARGET = 8   /* times the place of the one target that it may meet, from 1; or 0 */
};

/* One shot, while it is flown through the update. */
typedef struct lsi_shot_update {
    lsi_frame *frame;
    lsi_course *course;
    lsi_course_rest *rest;
    ls_pool_ticket ticket;
    int place; /* of its entry */
    unsigned near;
    double first_age; /* at the start of the update; below zero if it has not left */
    double last_age;  /* at its end, or the lifetime */
    lsi_budget budget;
    bool is_gone;
} lsi_shot_update;

/* Adds an event at a contact whose time is the shot's age. NULL if there is no room. */
LSI_INLINE ls_event *report_event(lsi_shot_update *shot, ls_event_kind kind,
                                  const ls_contact *contact) {
    ls_event *event = append_event(shot->frame->events);
    if (!event) {
        shot->frame->lost_events = true;
        return NULL;
    }
    *event = (ls_event){*contact, shot->ticket, kind, -1, shot->is_gone, 0};
    event->contact.time = clamped(contact->time - shot->first_age, 0, shot->frame->dt);
    return event;
}

/* The box that holds a stretch of a piece, and everything within `margin` of it. */
LSI_INLINE lsi_bounds stretch_bounds(lsi_piece *piece, double from, double to, double margin) {
    ls_vec3 hull[LSI_HULL_POINTS];
    lsi_bounds bounds = bounds_of(hull, lsi_piece_hull(piece, from, to, hull), margin);
    return (lsi_bounds){add(bounds.min, piece->origin), add(bounds.max, piece->origin)};
}

#endif
