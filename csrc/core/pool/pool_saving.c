/* The same functions save a shot and restore it, so the two orders cannot differ. They skip the
 * fields that the shot has not set yet. */
#include "pool_saving.h"

#include "../flight/slide.h"
#include "pool_def.h"
#include "pool_store.h"

/* Flights may go further than their input may, but their squares have to stay finite. */
#define LARGEST_SAVED 1e150

/* No count in a flight gets near this. */
#define MOST_SAVED_COUNT 1000000000

typedef struct shot_codec {
    const double *from; /* NULL while saving */
    double *to;
    int at, count;
    bool is_sound;
} shot_codec;

static void code_number(shot_codec *codec, double *number) {
    LSI_ASSERT(codec->at < LSI_MOST_SHOT_NUMBERS);
    if (codec->to) {
        codec->to[codec->at] = clamped(*number, -LARGEST_SAVED, LARGEST_SAVED);
    } else if (codec->from && codec->at < codec->count &&
               fabs(codec->from[codec->at]) <= LARGEST_SAVED) {
        *number = codec->from[codec->at];
    } else {
        codec->is_sound = false;
    }
    codec->at++;
}

static void code_size(shot_codec *codec, double *size) {
    code_number(codec, size);
    codec->is_sound &= *size >= 0;
}

static void code_count(shot_codec *codec, int *count, int most) {
    double number = *count;
    code_number(codec, &number);
    *count = (int)clamped(number, 0, most);
    codec->is_sound &= *count == number;
}

static void code_flag(shot_codec *codec, bool *flag) {
    int count = *flag;
    code_count(codec, &count, 1);
    *flag = count == 1;
}

static void code_vector(shot_codec *codec, ls_vec3 *vector) {
    code_number(codec, &vector->x);
    code_number(codec, &vector->y);
    code_number(codec, &vector->z);
}

static void code_state(shot_codec *codec, ls_state *state) {
    code_vector(codec, &state->position);
    code_vector(codec, &state->velocity);
}

static void code_leg(shot_codec *codec, const ls_projectile *projectile, lsi_leg *leg) {
    code_state(codec, &leg->start);
    code_vector(codec, &leg->heading);
    code_size(codec, &leg->time);
    code_size(codec, &leg->prior_size);
    code_count(codec, &leg->pieces, MOST_SAVED_COUNT);
    lsi_stepper *stepper = &leg->stepper;
    if (leg->pieces > 0) {
        code_size(codec, &stepper->time);
    }
    if (leg->pieces > 0 && !has_closed_form(projectile)) {
        code_vector(codec, &stepper->origin);
        code_vector(codec, &stepper->offset);
        code_vector(codec, &stepper->velocity);
        code_vector(codec, &stepper->heading);
        code_vector(codec, &stepper->acceleration);
        code_vector(codec, &stepper->arrival);
        code_size(codec, &stepper->step);
    }
}

static void code_departure(shot_codec *codec, lsi_departure *departure) {
    code_vector(codec, &departure->side);
    code_vector(codec, &departure->came_from);
    code_vector(codec, &departure->came_off);
}

static void code_foothold(shot_codec *codec, lsi_foothold *hold) {
    code_vector(codec, &hold->normal);
    code_size(codec, &hold->hover);
}

static void code_met_face(shot_codec *codec, lsi_met_face *face) {
    code_foothold(codec, &face->hold);
    code_vector(codec, &face->place);
}

static void code_walk(shot_codec *codec, const ls_projectile *projectile, lsi_walk *walk) {
    code_leg(codec, projectile, &walk->leg);
    code_vector(codec, &walk->spin);
    code_count(codec, &walk->bounces, LS_MAX_BOUNCES);
    code_count(codec, &walk->pieces, MOST_SAVED_COUNT);
    lsi_slider *slider = &walk->slider;
    code_count(codec, &slider->footing.count, LSI_MOST_FOOTHOLDS);
    for (int i = 0; i < slider->footing.count; i++) {
        code_foothold(codec, &slider->footing.holds[i]);
    }
    code_departure(codec, &slider->departure);
    code_vector(codec, &slider->swerve);
    code_size(codec, &slider->stride);
    code_size(codec, &slider->reached);
    code_size(codec, &slider->haste);
    code_count(codec, &slider->stalls, MOST_SAVED_COUNT);
    code_flag(codec, &slider->has_landed);
    code_flag(codec, &slider->is_at_rest);
    code_flag(codec, &slider->is_outside);
    code_met_face(codec, &slider->met[0]);
    code_met_face(codec, &slider->met[1]);
    code_met_face(codec, &slider->rough);
}

typedef struct whole_shot {
    double id;
    lsi_course course;
    lsi_course_rest rest;
    lsi_walk walk;
} whole_shot;

static void code_shot(shot_codec *codec, const ls_pool *pool, whole_shot *shot) {
    lsi_course *course = &shot->course;
    code_size(codec, &shot->id);
    code_size(codec, &course->born);
    code_count(codec, &course->bounces, LS_MAX_BOUNCES);
    code_count(codec, &course->pierced, pool->def.pierce);
    code_state(codec, &shot->rest.state);
    lsi_leg leg = {.pieces = 0};
    load_leg(course, &shot->rest, &leg);
    code_leg(codec, course->projectile, &leg);
    store_leg(course, &shot->rest, &leg);
    code_flag(codec, &course->has_departure);
    if (course->has_departure) {
        code_vector(codec, &shot->rest.spin);
        code_departure(codec, &shot->rest.departure);
    }
    if (pool_slides(&pool->def)) {
        code_walk(codec, course->projectile, &shot->walk);
    }
}

int lsi_pool_export(const ls_pool *pool, int place, double *numbers, lsi_shot_links *links) {
    lsi_entries entries = entries_from(pool, 0);
    if (entries.kind[place] == LSI_GONE) {
        return 0;
    }
    int slot = entries.slot[place];
    whole_shot shot = {entries.id[place], courses_of(pool)[slot], .rest = rests_of(pool)[slot]};
    if (pool_slides(&pool->def)) {
        shot.walk = walks_of(pool)[slot];
    }
    shot.rest.state = lsi_pool_state(pool, place);
    const lsi_course *course = &shot.course;
    *links = (lsi_shot_links){{shot.id, slot}, course->projectile,        course->owner,
                              course->target,  marks_of_slot(pool, slot), marks_made(pool, course)};
    shot_codec codec = {.is_sound = true};
    codec.to = numbers;
    code_shot(&codec, pool, &shot);
    return codec.at;
}

bool lsi_pool_import(ls_pool *pool, const double *numbers, int count, lsi_shot_links *links) {
    whole_shot shot = {
        .course = {links->projectile, .owner = links->owner, .target = links->target}};
    shot_codec codec = {numbers, NULL, 0, count, true};
    code_shot(&codec, pool, &shot);
    const lsi_course *course = &shot.course;
    double id = shot.id;
    double before = pool->entries > 0 ? entries_from(pool, 0).id[pool->entries - 1] : 0;
    bool is_flat = course->start.position.z == 0 && course->start.velocity.z == 0;
    if (!codec.is_sound || codec.at != count || !(id > before && id <= pool->last_id) ||
        id != floor(id) || links->mark_count != marks_made(pool, course) ||
        (pool->def.planar && !is_flat) || lsi_flown_fault(&pool->def, course->projectile) ||
        pool->clock - course->born > course->projectile->def.lifetime) {
        return false;
    }
    int slot = take_slot(pool);
    courses_of(pool)[slot] = *course;
    rests_of(pool)[slot] = shot.rest;
    if (pool_slides(&pool->def)) {
        walks_of(pool)[slot] = shot.walk;
    }
    for (int i = 0; i < links->mark_count; i++) {
        marks_of_slot(pool, slot)[i] = links->marks[i];
    }
    links->ticket = (ls_pool_ticket){id, slot};
    lsi_pool_admit(pool, links->ticket);
    return true;
}
