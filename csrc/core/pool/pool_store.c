#include "pool_store.h"

#include "../flight/slide.h"
#include "smooth_path.h"

/* Listing states fetches the course this many entries on into the cache early. */
#define ENTRIES_AHEAD 8

size_t ls_pool_memory(const ls_pool_def *def, int capacity) {
    size_t entry = LSI_ENTRY_NUMBERS * sizeof(double) + 2 * sizeof(int);
    size_t slot = sizeof(lsi_course) + sizeof(lsi_course_rest) +
                  (pool_slides(def) ? sizeof(lsi_walk) : 0) + sizeof(int) +
                  (size_t)marks_each(def) * sizeof(unsigned);
    return entry * entry_room(capacity) + slot * (size_t)capacity;
}

static bool is_capacity(const void *memory, int capacity) {
    return memory && capacity > 0 && capacity <= LS_MAX_POOL_COUNT;
}

ls_status ls_pool_init(ls_pool *pool, const ls_pool_def *def, void *memory, int capacity) {
    if (ls_pool_check(def) || !is_capacity(memory, capacity)) {
        return LS_INVALID;
    }
    *pool = (ls_pool){*def, memory, .capacity = capacity, .lanes = LSI_WIDEST};
    return LS_OK;
}

LSI_INLINE void copy_entry(const lsi_entries *from, int place, const lsi_entries *to, int new_place,
                           bool is_flat) {
    to->position[0][new_place] = from->position[0][place];
    to->position[1][new_place] = from->position[1][place];
    to->velocity[0][new_place] = from->velocity[0][place];
    to->velocity[1][new_place] = from->velocity[1][place];
    if (!is_flat) {
        to->position[2][new_place] = from->position[2][place];
        to->velocity[2][new_place] = from->velocity[2][place];
    }
    to->due[new_place] = from->due[place];
    to->id[new_place] = from->id[place];
    to->slot[new_place] = from->slot[place];
    to->kind[new_place] = from->kind[place];
}

ls_status ls_pool_move(ls_pool *pool, void *memory, int capacity) {
    if (!is_capacity(memory, capacity) || capacity < pool->capacity) {
        return LS_INVALID;
    }
    ls_pool old = *pool;
    pool->memory = memory;
    pool->capacity = capacity;
    for (int i = 0; i < old.free_slots; i++) {
        free_slots_of(pool)[i] = free_slots_of(&old)[i];
    }
    const lsi_entries from = entries_from(&old, 0), to = entries_from(pool, 0);
    for (int i = 0; i < old.entries; i++) {
        copy_entry(&from, i, &to, i, old.def.planar);
        if (from.kind[i] == LSI_GONE) {
            continue;
        }
        int slot = from.slot[i];
        const lsi_course *course = &courses_of(&old)[slot];
        courses_of(pool)[slot] = *course;
        if (from.kind[i] == LSI_UNSCREENED || course->has_departure || course->pieces > 0) {
            rests_of(pool)[slot] = rests_of(&old)[slot];
        }
        if (pool_slides(&old.def)) {
            walks_of(pool)[slot] = walks_of(&old)[slot];
        }
        for (int mark = 0; mark < marks_made(&old, course); mark++) {
            marks_of_slot(pool, slot)[mark] = marks_of_slot(&old, slot)[mark];
        }
    }
    return LS_OK;
}

/* A projectile's place among the kinds. Past the last place, shots go unscreened. */
static int take_kind(ls_pool *pool, const ls_projectile *projectile) {
    if (!has_closed_form(projectile) || pool_slides(&pool->def)) {
        return LSI_UNSCREENED;
    }
    int kind = LSI_UNSCREENED;
    for (int i = LSI_FIRST_KIND; i < LSI_POOL_KINDS; i++) {
        if (pool->kinds[i] == projectile) {
            kind = i;
            break;
        }
        kind = kind == LSI_UNSCREENED && pool->kind_users[i] == 0 ? i : kind;
    }
    pool->kinds[kind] = projectile;
    return kind;
}

LSI_INLINE void set_entry(const lsi_entries *entry, int kind, double due, ls_state state,
                          bool is_flat) {
    *entry->kind = kind;
    *entry->due = due;
    *entry->position[0] = state.position.x;
    *entry->position[1] = state.position.y;
    *entry->velocity[0] = state.velocity.x;
    *entry->velocity[1] = state.velocity.y;
    if (!is_flat) {
        *entry->position[2] = state.position.z;
        *entry->velocity[2] = state.velocity.z;
    }
}

void lsi_pool_enter(const ls_pool *pool, int place, double clock) {
    lsi_entries entry = entries_from(pool, place);
    const lsi_course *course = &courses_of(pool)[*entry.slot];
    double age = clock - course->born;
    if (age < 0 || course->kind == LSI_UNSCREENED) {
        set_entry(&entry, LSI_UNSCREENED, -LSI_INFINITY, course->start, pool->def.planar);
        return;
    }
    /* Other surfaces have to be looked ahead through first. */
    double due = is_surface_screened(&pool->def) ? due_by(course, course->projectile->def.lifetime)
                                                 : -LSI_INFINITY;
    set_entry(&entry, course->kind, due,
              lsi_smooth_state(course->projectile, course->start, larger(age - course->time, 0)),
              pool->def.planar);
}

void lsi_pool_pad(const ls_pool *pool) {
    for (int place = pool->entries; place % LSI_WIDEST != 0; place++) {
        lsi_entries entry = entries_from(pool, place);
        set_entry(&entry, LSI_GONE, LSI_INFINITY, (ls_state){zero_vector(), zero_vector()}, false);
    }
}

void lsi_pool_admit(ls_pool *pool, ls_pool_ticket ticket) {
    if (pool->entries == pool->capacity) {
        lsi_pool_compact(pool);
    }
    lsi_course *course = &courses_of(pool)[ticket.slot];
    course->kind = course->target ? LSI_UNSCREENED : take_kind(pool, course->projectile);
    pool->kind_users[course->kind]++;
    pool->count++;
    lsi_entries entry = entries_from(pool, pool->entries);
    *entry.id = ticket.id;
    *entry.slot = ticket.slot;
    lsi_pool_enter(pool, pool->entries++, pool->clock);
}

static void start_walk(const lsi_leg *leg, lsi_walk *walk) {
    *walk = (lsi_walk){.bounces = 0};
    leg_start(&walk->leg, (lsi_launch){leg->start, leg->heading});
    lsi_slider_start(&walk->slider);
}

ls_status ls_pool_add(ls_pool *pool, const ls_pool_shot *shot, ls_pool_ticket *ticket) {
    if (ls_pool_shot_check(pool, shot)) {
        return LS_INVALID;
    }
    if (pool->count == pool->capacity) {
        return LS_OUT_OF_RANGE;
    }
    int slot = take_slot(pool);
    lsi_course *course = &courses_of(pool)[slot];
    course->projectile = shot->projectile ? shot->projectile : pool->def.projectile;
    course->born = pool->clock + shot->delay;
    course->owner = shot->owner;
    course->target = pool->def.homing ? shot->target : 0;
    course->bounces = course->pierced = 0;
    course->has_departure = false;
    lsi_launch launch = {{shot->origin, shot->velocity}, zero_vector()};
    if (!has_closed_form(course->projectile)) {
        launch.heading = unit_or(shot->direction, launch_along(launch.state).heading);
    }
    lsi_leg leg;
    leg_start(&leg, launch);
    store_leg(course, &rests_of(pool)[slot], &leg);
    if (pool_slides(&pool->def)) {
        start_walk(&leg, &walks_of(pool)[slot]);
    }
    pool->top_speed = larger(pool->top_speed, largest_component(shot->velocity) / 2);
    *ticket = (ls_pool_ticket){++pool->last_id, slot};
    lsi_pool_admit(pool, *ticket);
    if (entries_from(pool, pool->entries - 1).kind[0] == LSI_UNSCREENED) {
        rests_of(pool)[slot].state = launch.state;
    }
    return LS_OK;
}

void lsi_pool_retire(ls_pool *pool, int place) {
    lsi_entries entry = entries_from(pool, place);
    pool->kind_users[courses_of(pool)[*entry.slot].kind]--;
    free_slots_of(pool)[pool->free_slots++] = *entry.slot;
    pool->count--;
    *entry.kind = LSI_GONE;
    *entry.due = LSI_INFINITY;
}

void lsi_pool_compact(ls_pool *pool) {
    const lsi_entries entries = entries_from(pool, 0);
    const bool is_flat = pool->def.planar;
    int kept = 0;
    for (int i = 0, count = pool->entries; i < count; i++) {
        int is_live = entries.kind[i] != LSI_GONE;
        copy_entry(&entries, i, &entries, kept, is_flat);
        kept += is_live;
    }
    pool->entries = kept;
}

/* The place of the live entry with this id, or -1. */
static int find_entry(const ls_pool *pool, double id) {
    lsi_entries entries = entries_from(pool, 0);
    int low = 0, high = pool->entries;
    while (low < high) {
        int middle = (low + high) / 2;
        if (entries.id[middle] < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < pool->entries && entries.id[low] == id && entries.kind[low] != LSI_GONE ? low : -1;
}

int ls_pool_remove(ls_pool *pool, double id) {
    int place = find_entry(pool, id);
    if (place < 0) {
        return -1;
    }
    lsi_pool_retire(pool, place);
    return entries_from(pool, 0).slot[place];
}

void ls_pool_clear(ls_pool *pool) {
    *pool = (ls_pool){pool->def, pool->memory, pool->capacity, .lanes = pool->lanes,
                      .last_id = pool->last_id};
}

int ls_pool_count(const ls_pool *pool) {
    return pool->count;
}

/* `piece` is kept from shot to shot, since neighbours mostly share a projectile and an age, and so
 * the closed form that it has worked out. Its projectile is NULL at first. */
LSI_INLINE ls_state state_by(const ls_pool *pool, int slot, int kind, lsi_piece *piece) {
    if (kind == LSI_UNSCREENED) {
        return rests_of(pool)[slot].state;
    }
    const lsi_course *course = &courses_of(pool)[slot];
    if (piece->projectile != course->projectile) {
        lsi_leg leg;
        leg_start(&leg, (lsi_launch){.state = course->start});
        lsi_budget budget = budget_of(1);
        lsi_leg_next(course->projectile, &leg, LSI_RESOLUTION, &budget, piece);
    }
    piece->origin = course->start.position;
    piece->terms[1] = course->start.velocity;
    piece->epoch = course->time;
    return lsi_reported_state(piece, larger(pool->clock - course->born, piece->epoch));
}

ls_state lsi_pool_state(const ls_pool *pool, int place) {
    lsi_entries entry = entries_from(pool, place);
    lsi_piece piece;
    piece.projectile = NULL;
    return state_by(pool, *entry.slot, *entry.kind, &piece);
}

bool ls_pool_get(const ls_pool *pool, double id, ls_state *state) {
    int place = find_entry(pool, id);
    if (place >= 0) {
        *state = lsi_pool_state(pool, place);
    }
    return place >= 0;
}

int ls_pool_states(const ls_pool *pool, int *cursor, ls_state *states, int room) {
    const lsi_entries entries = entries_from(pool, 0);
    const lsi_course *courses = courses_of(pool);
    lsi_piece piece;
    piece.projectile = NULL;
    int count = 0, place = *cursor;
    for (; place < pool->entries && count < room; place++) {
        if (place + ENTRIES_AHEAD < pool->entries) {
            prefetch_course(&courses[entries.slot[place + ENTRIES_AHEAD]]);
        }
        if (entries.kind[place] != LSI_GONE) {
            states[count++] = state_by(pool, entries.slot[place], entries.kind[place], &piece);
        }
    }
    *cursor = place;
    return count;
}
