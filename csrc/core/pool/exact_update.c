/* A shot's pieces and bounces are its flight's own, but they are swept only as far as the update
 * goes, so that it meets the level as that is now. */
#include "exact_update.h"

#include "../collision/first_contact.h"
#include "../flight/slide.h"
#include "pool_store.h"
#include "target_hits.h"

/* A sweep starts this share of the piece's time early. A shot that the last update left exactly on
 * a wall of no thickness could not otherwise tell which side it came from. */
#define OVERLAP 1e-7

/* A surface that is not screened is looked ahead through for this many updates at a time. */
#define LOOK_AHEAD 24

/* The flight whose bounces the shot makes. It has no cache. */
static ls_flight flight_of(const lsi_shot_update *shot) {
    const ls_pool_def *def = &shot->frame->pool->def;
    const lsi_course *course = shot->course;
    ls_flight flight = {
        course->projectile, course->start, def->bounce ? *def->bounce : ls_bounce_defaults(),
        .heading = has_closed_form(course->projectile) ? zero_vector() : shot->rest->heading};
    flight.bounce.surface = def->surface;
    lsi_shape shape = surface_shape(def, course->projectile);
    flight.bounce.radius = shape.radius;
    flight.half_size = shape.half;
    return flight;
}

static void sweep_level(lsi_shot_update *shot, lsi_piece *piece, double from, double to,
                        lsi_sweep *sweep) {
    const ls_pool_def *def = &shot->frame->pool->def;
    const lsi_course *course = shot->course;
    lsi_sweep_start(sweep, course->projectile, course->start,
                    surface_shape(def, course->projectile), &shot->budget);
    if (course->has_departure) {
        sweep->departure = shot->rest->departure;
    }
    sweep->piece = piece;
    sweep->counts_grazes = !def->bounce;
    lsi_sweep_surface(sweep, def->surface, larger(from * (1 - OVERLAP), piece->from), to);
}

static bool may_meet_level(const lsi_shot_update *shot, lsi_piece *piece, double from, double to) {
    const lsi_frame *frame = shot->frame;
    if (!(shot->near & LSI_NEAR_SURFACE) || !frame->pool->def.surface || !(to > from)) {
        return false;
    }
    if (!frame->tiles.grid || shot->course->kind != LSI_UNSCREENED) {
        return true;
    }
    lsi_shape shape = surface_shape(&frame->pool->def, shot->course->projectile);
    lsi_bounds box = stretch_bounds(piece, from, to, outer_radius(&shape));
    return is_near_tile(&frame->tiles, midway(box.min, box.max),
                        scaled(sub(box.max, box.min), 0.5));
}

static void end_with(lsi_shot_update *shot, ls_event_kind kind, const ls_contact *contact) {
    shot->is_gone = true;
    report_event(shot, kind, contact);
}

static void expire(lsi_shot_update *shot, ls_state state, double age) {
    end_with(shot, LS_EVENT_EXPIRED, &(ls_contact){state.position, state.velocity, .time = age});
}

/* A flight that cannot be followed any further ends at the last place that is known. */
static void give_up(lsi_shot_update *shot) {
    const lsi_course *course = shot->course;
    if (course->time > shot->first_age) {
        expire(shot, course->start, shot->last_age);
    } else {
        expire(shot, lsi_pool_state(shot->frame->pool, shot->place), shot->last_age);
    }
}

/* Ends the shot at the sweep's contact, or starts its next leg there. */
static void meet_level(lsi_shot_update *shot, const lsi_sweep *sweep) {
    lsi_course *course = shot->course;
    ls_contact contact = contact_from(sweep->piece, &sweep->touch);
    if (!shot->frame->pool->def.bounce) {
        end_with(shot, LS_EVENT_SURFACE, &contact);
        return;
    }
    ls_flight flight = flight_of(shot);
    lsi_walk walk;
    walk.leg.time = course->time;
    walk.spin = course->has_departure ? shot->rest->spin : zero_vector();
    walk.bounces = course->bounces;
    walk.pieces = 0;
    lsi_bounce record;
    if (!lsi_bounce_make(&flight, &walk, sweep, &record) || record.stops) {
        end_with(shot, LS_EVENT_SURFACE, &contact);
        return;
    }
    report_event(shot, LS_EVENT_BOUNCE, &contact);
    /* A second bounce at the same instant, as in a corner, keeps the first one's approach. */
    if (record.cut > 0 || !course->has_departure) {
        shot->rest->departure.came_from = scaled(contact.velocity, -1);
    }
    shot->rest->departure.side = record.side;
    shot->rest->departure.came_off = contact.normal;
    course->has_departure = true;
    lsi_leg next;
    next.heading = flight.heading;
    shot->rest->spin = lsi_leg_after_bounce(&record, &next);
    store_leg(course, shot->rest, &next);
    course->bounces++;
    shot->near = LSI_NEAR_ALL;
}

/* `plain` is the stretch from `from` to at least `to`. */
static void meet_targets(lsi_shot_update *shot, lsi_piece *piece, const lsi_plain_stretch *plain,
                         double from, double to) {
    if ((shot->near & LSI_NEAR_TARGET) && shot->frame->cells.targets.count > 0) {
        lsi_hit_targets(shot, piece, plain, from, larger(to, from));
    }
}

/* Flies a stretch of a piece. True if it met the level, and so ended its leg. */
static bool fly_stretch(lsi_shot_update *shot, lsi_piece *piece, double from, double to) {
    const ls_pool_def *def = &shot->frame->pool->def;
    lsi_plain_stretch plain;
    lsi_plain_stretch_of(piece, from, to, &plain);
    ls_contact contact;
    lsi_plain_verdict verdict =
        may_meet_level(shot, piece, from, to) ? LSI_PLAIN_UNSURE : LSI_PLAIN_MISS;
    if (verdict == LSI_PLAIN_UNSURE && shot->frame->tiles.grid) {
        verdict = lsi_plain_tile_contact(&plain, &shot->frame->tiles,
                                         surface_shape(def, shot->course->projectile), &contact);
    }
    if (verdict == LSI_PLAIN_HIT && !def->bounce) {
        meet_targets(shot, piece, &plain, from, contact.time);
        contact.time += piece->epoch;
        contact.label.tag = def->surface->tag;
        if (!shot->is_gone) {
            end_with(shot, LS_EVENT_SURFACE, &contact);
        }
        return true;
    }
    lsi_sweep sweep;
    bool touches = verdict != LSI_PLAIN_MISS;
    if (touches) {
        sweep_level(shot, piece, from, to, &sweep);
        touches = sweep.touch.time <= to && sweep_status(&sweep) == LS_OK;
    }
    meet_targets(shot, piece, &plain, from, touches ? sweep.touch.time : to);
    if (touches && !shot->is_gone) {
        meet_level(shot, &sweep);
    }
    return touches;
}

static double piece_time_of(const lsi_piece *piece, double age) {
    return clamped(age - piece->epoch, piece->from, piece->to);
}

/* Flies a shot that does not slide. If it lives, `piece` is left as the one that it ends in. */
static void fly_legs(lsi_shot_update *shot, lsi_piece *piece) {
    lsi_course *course = shot->course;
    while (!shot->is_gone) {
        lsi_leg leg;
        load_leg(course, shot->rest, &leg);
        if (!lsi_leg_next(course->projectile, &leg, LSI_RESOLUTION, &shot->budget, piece)) {
            give_up(shot);
            return;
        }
        if (fly_stretch(shot, piece, piece_time_of(piece, shot->first_age),
                        piece_time_of(piece, shot->last_age))) {
            continue;
        }
        if (piece->ends >= shot->last_age && !is_spent(&shot->budget)) {
            return; /* The next update makes this piece again. */
        }
        store_leg(course, shot->rest, &leg);
    }
}

/* A slider's pieces come already cut at their contacts. */
static void fly_slider(lsi_shot_update *shot, lsi_piece *piece) {
    lsi_walk *kept = &walks_of(shot->frame->pool)[shot->ticket.slot];
    ls_flight flight = flight_of(shot);
    kept->free = (lsi_free_space){zero_vector(), 0}; /* the level may have changed */
    while (!shot->is_gone) {
        lsi_walk walk = *kept;
        ls_contact contact;
        if (!lsi_slide_next(&flight, &walk, &shot->budget, piece, &contact)) {
            give_up(shot);
            return;
        }
        double from = piece_time_of(piece, shot->first_age);
        if (piece->ends >= shot->first_age) {
            meet_targets(shot, piece, &(lsi_plain_stretch){.count = 0}, from,
                         piece_time_of(piece, shot->last_age));
        }
        if (piece->ends == LSI_INFINITY && !shot->is_gone) {
            ls_state rest = lsi_reported_state(piece, piece->begins);
            ls_vec3 normal = kept->slider.footing.count > 0 ? kept->slider.footing.holds[0].normal
                                                            : kept->slider.departure.came_off;
            end_with(shot, LS_EVENT_SURFACE,
                     &(ls_contact){rest.position, rest.velocity, normal, .time = piece->begins});
        }
        if (piece->ends > shot->last_age || shot->is_gone) {
            return;
        }
        if (walk.bounces > kept->bounces && piece->ends >= shot->first_age) {
            report_event(shot, LS_EVENT_BOUNCE, &contact);
        }
        *kept = walk;
    }
}

/* A new velocity starts a new leg, as a bounce does. */
static void steer(lsi_shot_update *shot, ls_state state) {
    lsi_frame *frame = shot->frame;
    lsi_course *course = shot->course;
    int index = lsi_target_with_key(&frame->cells, course->target);
    ls_vec3 velocity;
    if (index < 0 ||
        ls_homing_steer(frame->pool->def.homing, state, &frame->cells.targets.first[index],
                        frame->dt, &velocity) != LS_OK ||
        is_zero(sub(velocity, state.velocity))) {
        return;
    }
    if (shot->first_age > course->time) {
        ls_vec3 back = scaled(state.velocity, -1);
        shot->rest->spin = course->has_departure ? shot->rest->spin : zero_vector();
        shot->rest->departure = (lsi_departure){back, back, zero_vector()};
        course->has_departure = true;
    }
    lsi_leg leg;
    leg_start(&leg, launch_along((ls_state){state.position, velocity}));
    leg.time = shot->first_age;
    store_leg(course, shot->rest, &leg);
}

/* The age up to which the shot is sure to be clear of the level. */
static double clear_until(lsi_shot_update *shot, lsi_piece *piece) {
    double lifetime = shot->course->projectile->def.lifetime;
    double horizon = smaller(shot->last_age + LOOK_AHEAD * shot->frame->dt, lifetime);
    lsi_sweep sweep;
    sweep_level(shot, piece, piece_time_of(piece, shot->last_age), piece_time_of(piece, horizon),
                &sweep);
    return sweep_status(&sweep) == LS_OK ? smaller(piece->epoch + sweep.touch.time, horizon) : 0;
}

void lsi_update_exactly(lsi_frame *frame, int place, unsigned near) {
    ls_pool *pool = frame->pool;
    lsi_entries entry = entries_from(pool, place);
    lsi_course *course = &courses_of(pool)[*entry.slot];
    double lifetime = course->projectile->def.lifetime, age = frame->ends - course->born;
    if (age < 0) {
        return;
    }
    lsi_shot_update shot = {frame,
                            course,
                            &rests_of(pool)[*entry.slot],
                            {*entry.id, *entry.slot},
                            place,
                            near,
                            pool->clock - course->born,
                            smaller(age, lifetime),
                            budget_for(course->projectile),
                            false};
    if (course->target && shot.first_age >= 0) {
        steer(&shot, shot.rest->state);
    }
    int bounces = course->bounces;
    lsi_piece piece;
    (pool_slides(&pool->def) ? fly_slider : fly_legs)(&shot, &piece);
    if (!shot.is_gone && (age >= lifetime || *entry.kind == LSI_UNSCREENED)) {
        ls_state state = lsi_reported_state(&piece, shot.last_age);
        if (!is_sane_vector(state.position) || !is_sane_vector(state.velocity)) {
            give_up(&shot);
        } else if (age >= lifetime) {
            expire(&shot, state, lifetime);
        } else {
            shot.rest->state = state;
        }
    }
    if (shot.is_gone) {
        lsi_pool_retire(pool, place);
        return;
    }
    if (*entry.kind != course->kind || course->bounces != bounces) {
        lsi_pool_enter(pool, place, frame->ends);
    }
    if (*entry.kind != LSI_UNSCREENED && *entry.due <= frame->ends && frame->can_look_ahead) {
        *entry.due = due_by(course, clear_until(&shot, &piece));
    }
}
