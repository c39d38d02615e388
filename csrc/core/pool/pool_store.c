#include "pool_store.h"

#include "../flight/slide.h"
#include "smooth_path.h"

ls_pool_def ls_pool_defaults(void) {
    return (ls_pool_def){.projectile = NULL};
}

static const char *flown_fault(const ls_pool_def *def, const ls_projectile *projectile) {
    if (projectile->def.speed == LSI_INFINITY) {
        return "a pool cannot fly a projectile whose speed is inf: a beam hits as it is aimed";
    }
    return def->surface ? ls_surface_check(def->surface, gravity_of(projectile)) : NULL;
}

const char *ls_pool_check(const ls_pool_def *def) {
    if (!def->projectile) {
        return "the projectile is missing";
    }
    if (def->pierce < 0) {
        return "pierce must not be negative";
    }
    if (def->bounce && !def->surface) {
        return "bounce needs surface, the thing to bounce on";
    }
    if (pool_slides(def) && def->homing) {
        return "homing cannot steer a shot that has slide";
    }
    const char *fault = flown_fault(def, def->projectile);
    if (!fault && def->bounce) {
        ls_bounce_def bounce = *def->bounce;
        bounce.surface = def->surface;
        fault = ls_flight_check(def->projectile, (ls_state){zero_vector(), zero_vector()}, &bounce);
    }
    return fault || !def->homing ? fault : ls_homing_check(def->homing);
}

size_t ls_pool_memory(const ls_pool_def *def, int capacity) {
    size_t each = sizeof(lsi_entry) + sizeof(double) + sizeof(lsi_course) + sizeof(int) +
                  (pool_slides(def) ? sizeof(lsi_walk) : 0) +
                  (size_t)marks_each(def) * sizeof(unsigned);
    return each * (size_t)capacity;
}

static bool is_capacity(const void *memory, int capacity) {
    return memory && capacity > 0 && capacity <= LS_MAX_POOL_COUNT;
}

ls_status ls_pool_init(ls_pool *pool, const ls_pool_def *def, void *memory, int capacity) {
    if (ls_pool_check(def) || !is_capacity(memory, capacity)) {
        return LS_INVALID;
    }
    *pool = (ls_pool){*def, memory, .capacity = capacity};
    return LS_OK;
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
    for (int i = 0; i < old.entries; i++) {
        lsi_entry entry = entries_of(pool)[i] = entries_of(&old)[i];
        ids_of(pool)[i] = ids_of(&old)[i];
        if (entry.kind == LSI_GONE) {
            continue;
        }
        const lsi_course *course = &courses_of(&old)[entry.slot];
        courses_of(pool)[entry.slot] = *course;
        if (pool_slides(&old.def)) {
            walks_of(pool)[entry.slot] = walks_of(&old)[entry.slot];
        }
        for (int mark = 0; mark < marks_made(&old, course); mark++) {
            marks_of_slot(pool, entry.slot)[mark] = marks_of_slot(&old, entry.slot)[mark];
        }
    }
    return LS_OK;
}

const char *ls_pool_shot_check(const ls_pool *pool, const ls_pool_shot *shot) {
    const ls_projectile *projectile = shot->projectile ? shot->projectile : pool->def.projectile;
    if (!is_sane_vector(shot->origin) || !is_sane_vector(shot->velocity) ||
        !is_sane_vector(shot->direction) || !is_sane_size(shot->delay)) {
        return "origin, velocity and direction must be finite, and delay not negative";
    }
    if (pool->def.planar && (shot->origin.z != 0 || shot->velocity.z != 0)) {
        return "a planar pool's shots can have no z";
    }
    const char *fault =
        projectile == pool->def.projectile ? NULL : flown_fault(&pool->def, projectile);
    return fault || has_closed_form(projectile) ? fault
                                                : ls_launch_check(projectile, shot->velocity);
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

void lsi_pool_enter(const ls_pool *pool, lsi_entry *entry, double clock) {
    const lsi_course *course = &courses_of(pool)[entry->slot];
    double age = clock - course->born;
    entry->kind = age < 0 ? LSI_UNSCREENED : course->kind;
    entry->due = -LSI_INFINITY;
    if (entry->kind != LSI_UNSCREENED) {
        entry->state = lsi_smooth_state(course->projectile, course->leg.start,
                                        larger(age - course->leg.time, 0));
        /* Other surfaces have to be looked ahead through first. */
        if (is_surface_screened(&pool->def)) {
            entry->due = due_by(course, course->projectile->def.lifetime);
        }
    }
}

static void start_walk(const lsi_course *course, lsi_walk *walk) {
    *walk = (lsi_walk){.leg = course->leg};
    lsi_slider_start(&walk->slider);
}

ls_status ls_pool_add(ls_pool *pool, const ls_pool_shot *shot, ls_pool_ticket *ticket) {
    if (ls_pool_shot_check(pool, shot)) {
        return LS_INVALID;
    }
    if (pool->count == pool->capacity) {
        return LS_OUT_OF_RANGE;
    }
    if (pool->entries == pool->capacity) {
        lsi_pool_sweep(pool);
    }
    int slot = pool->free_slots > 0 ? free_slots_of(pool)[--pool->free_slots] : pool->slots++;
    lsi_course *course = &courses_of(pool)[slot];
    course->projectile = shot->projectile ? shot->projectile : pool->def.projectile;
    course->born = pool->clock + shot->delay;
    course->owner = shot->owner;
    course->target = pool->def.homing ? shot->target : 0;
    course->kind = course->target ? LSI_UNSCREENED : take_kind(pool, course->projectile);
    course->bounces = course->pierced = 0;
    course->has_departure = false;
    lsi_launch launch = {{shot->origin, shot->velocity}, zero_vector()};
    if (!has_closed_form(course->projectile)) {
        launch.heading = unit_or(shot->direction, launch_along(launch.state).heading);
    }
    leg_start(&course->leg, launch);
    if (pool_slides(&pool->def)) {
        start_walk(course, &walks_of(pool)[slot]);
    }
    pool->kind_users[course->kind]++;
    pool->count++;

    *ticket = (ls_pool_ticket){++pool->last_id, slot};
    ids_of(pool)[pool->entries] = ticket->id;
    lsi_entry *entry = &entries_of(pool)[pool->entries++];
    entry->state = launch.state;
    entry->slot = slot;
    lsi_pool_enter(pool, entry, pool->clock);
    return LS_OK;
}

void lsi_pool_retire(ls_pool *pool, lsi_entry *entry) {
    pool->kind_users[courses_of(pool)[entry->slot].kind]--;
    free_slots_of(pool)[pool->free_slots++] = entry->slot;
    pool->count--;
    entry->kind = LSI_GONE;
}

void lsi_pool_sweep(ls_pool *pool) {
    lsi_entry *entries = entries_of(pool);
    double *ids = ids_of(pool);
    int kept = 0;
    for (int i = 0; i < pool->entries; i++) {
        int is_live = entries[i].kind != LSI_GONE;
        entries[kept] = entries[i];
        ids[kept] = ids[i];
        kept += is_live;
    }
    pool->entries = kept;
}

/* The live entry with this id, or NULL. */
static lsi_entry *find_entry(const ls_pool *pool, double id) {
    const double *ids = ids_of(pool);
    int low = 0, high = pool->entries;
    while (low < high) {
        int middle = (low + high) / 2;
        *(ids[middle] < id ? &low : &high) = middle + (ids[middle] < id);
    }
    lsi_entry *entry = &entries_of(pool)[low];
    return low < pool->entries && ids[low] == id && entry->kind != LSI_GONE ? entry : NULL;
}

int ls_pool_remove(ls_pool *pool, double id) {
    lsi_entry *entry = find_entry(pool, id);
    if (!entry) {
        return -1;
    }
    lsi_pool_retire(pool, entry);
    return entry->slot;
}

void ls_pool_clear(ls_pool *pool) {
    *pool = (ls_pool){pool->def, pool->memory, pool->capacity, .last_id = pool->last_id};
}

int ls_pool_count(const ls_pool *pool) {
    return pool->count;
}

ls_state lsi_pool_state(const ls_pool *pool, const lsi_entry *entry) {
    if (entry->kind == LSI_UNSCREENED) {
        return entry->state;
    }
    const lsi_course *course = &courses_of(pool)[entry->slot];
    lsi_leg leg;
    leg_start(&leg, (lsi_launch){.state = course->leg.start});
    leg.time = course->leg.time;
    lsi_budget budget = budget_of(1);
    lsi_piece piece;
    lsi_leg_next(course->projectile, &leg, LSI_RESOLUTION, &budget, &piece);
    return lsi_reported_state(&piece, larger(pool->clock - course->born, leg.time));
}

bool ls_pool_get(const ls_pool *pool, double id, ls_state *state) {
    const lsi_entry *entry = find_entry(pool, id);
    if (entry) {
        *state = lsi_pool_state(pool, entry);
    }
    return entry != NULL;
}

int ls_pool_states(const ls_pool *pool, int *cursor, ls_state *states, int room) {
    int count = 0;
    for (; *cursor < pool->entries && count < room; ++*cursor) {
        const lsi_entry *entry = &entries_of(pool)[*cursor];
        if (entry->kind != LSI_GONE) {
            states[count++] = lsi_pool_state(pool, entry);
        }
    }
    return count;
}
