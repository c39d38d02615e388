#include "flight_cache.h"

#include "slide.h"
#include "slide_checkpoints.h"

/* When these are full every other one goes, so no time is further than a sixteenth of the known
 * flight from one. */
#define CHECKPOINTS 32

/* Each bounce may add a piece, and the lifetime may end part of the way into one. */
#define MOST_PIECES (LS_MAX_STEPS + LS_MAX_BOUNCES + 2)

/* How far back a corner's instant bounces are traced. */
#define MOST_AT_ONCE 16

/* In pieces. */
#define FIRST_CHECKPOINT_STRIDE 4

typedef struct checkpoint {
    lsi_stepper stepper;
    int leg_pieces, bounces, pieces;
} checkpoint;

/* It changes only between callbacks, and is whole after each change. After the records come the
 * checkpoints of a flight that slides, or else of one with no closed form. A flight that slides
 * keeps only the contacts in its records. */
typedef struct lsi_flight_cache {
    unsigned long revision; /* of the surface, when the records were made */
    bool can_change, has_recent;
    int known_pieces; /* those that have been searched for a bounce */
    double known_until;
    ls_vec3 passed_side; /* of the last seam that those passed in this leg, or zero */
    int record_count;
    int checkpoint_count, checkpoint_stride;
    lsi_piece recent; /* the last one asked for by time */
    lsi_walk after_recent;
    lsi_bounce records[];
} lsi_flight_cache;

/* Why a piece or a bounce could not be made. */
static ls_status failure_under(const lsi_budget *budget) {
    return is_spent(budget) ? LS_NO_CONVERGENCE : LS_INVALID;
}

static size_t record_room(const ls_bounce_def *bounce) {
    if (!(bounce && bounce->surface)) {
        return 0;
    }
    return (size_t)clamped(bounce->max_bounces, 1, LS_MAX_BOUNCES);
}

size_t lsi_cache_size(const ls_projectile *projectile, const ls_bounce_def *bounce) {
    size_t places = has_closed_form(projectile) ? 0 : CHECKPOINTS * sizeof(checkpoint);
    if (record_room(bounce) > 0 && bounce->slide) {
        places = sizeof(lsi_slide_checkpoints);
    }
    size_t lists = record_room(bounce) * sizeof(lsi_bounce) + places;
    return lists > 0 ? sizeof(lsi_flight_cache) + lists : 0;
}

static checkpoint *checkpoints_of(const ls_flight *flight) {
    return (checkpoint *)(void *)(flight->cache->records + record_room(&flight->bounce));
}

static lsi_slide_checkpoints *slide_checkpoints_of(const ls_flight *flight) {
    return (lsi_slide_checkpoints *)(void *)checkpoints_of(flight);
}

void lsi_cache_init(ls_flight *flight) {
    lsi_flight_cache *cache = flight->cache;
    const ls_surface *surface = flight->bounce.surface;
    cache->can_change = cache->has_recent = false;
    cache->revision = surface ? surface_revision(surface, &cache->can_change) : 0;
    cache->known_pieces = cache->record_count = cache->checkpoint_count = 0;
    cache->known_until = 0;
    cache->passed_side = zero_vector();
    cache->checkpoint_stride = FIRST_CHECKPOINT_STRIDE;
    if (can_slide(flight)) {
        lsi_checkpoints_clear(slide_checkpoints_of(flight));
    }
}

static void forget_if_changed(ls_flight *flight) {
    lsi_flight_cache *cache = flight->cache;
    if (cache && cache->can_change &&
        surface_revision(flight->bounce.surface, &cache->can_change) != cache->revision) {
        lsi_cache_init(flight);
    }
}

static void walk_after(const ls_flight *flight, int bounces, lsi_walk *walk) {
    const lsi_flight_cache *cache = flight->cache;
    walk->bounces = bounces;
    walk->revision = cache ? cache->revision : 0;
    walk->free = (lsi_free_space){zero_vector(), 0};
    leg_start(&walk->leg, (lsi_launch){flight->start, flight->heading});
    if (cache && bounces > 0) {
        walk->spin = lsi_leg_after_bounce(&cache->records[bounces - 1], &walk->leg);
        walk->pieces = cache->records[bounces - 1].pieces;
    } else {
        walk->spin = zero_vector();
        walk->pieces = 0;
    }
    if (can_slide(flight)) {
        lsi_slider_start(&walk->slider);
    }
}

void lsi_walk_start(ls_flight *flight, lsi_walk *walk) {
    forget_if_changed(flight);
    walk_after(flight, 0, walk);
}

void lsi_sweep_leg(const ls_flight *flight, const lsi_walk *walk, lsi_shape shape,
                   lsi_budget *budget, lsi_sweep *sweep) {
    if (can_slide(flight)) {
        lsi_sweep_slider(flight, walk, shape, budget, sweep);
        return;
    }
    int bounces = walk->bounces;
    lsi_sweep_start(sweep, flight->projectile, flight->start, shape, budget);
    if (bounces > 0) {
        /* Bounces that took no time say nothing of the way that it came. */
        const lsi_bounce *records = flight->cache->records;
        int first = bounces - 1;
        while (first > 0 && first > bounces - MOST_AT_ONCE && records[first].cut == 0) {
            first--;
        }
        sweep->departure.came_from = scaled(records[first].contact.velocity, -1);
        sweep->departure.side = records[bounces - 1].side;
        sweep->departure.came_off = records[bounces - 1].contact.normal;
    }
}

/* Looks for a bounce in the first piece that has not been searched. */
static ls_status search_piece(ls_flight *flight, lsi_walk *walk, lsi_budget *budget,
                              lsi_piece *piece) {
    lsi_sweep sweep;
    lsi_sweep_leg(flight, walk, flight_shape(flight), budget, &sweep);
    sweep.piece = piece;
    sweep.counts_grazes = false;
    sweep.free = walk->free;
    if (!piece->starts_leg && !is_zero(flight->cache->passed_side)) {
        sweep.departure.side = flight->cache->passed_side;
        sweep.has_passed_seam = true;
    }
    lsi_sweep_piece(&sweep, flight->bounce.surface, piece->to);
    walk->free = sweep.free;
    bool bounces = sweep.touch.time <= piece->to;
    lsi_bounce record;
    if (sweep_status(&sweep) != LS_OK ||
        (bounces && !lsi_bounce_make(flight, walk, &sweep, &record))) {
        return failure_under(budget);
    }
    /* A callback may have asked this flight, and got here first. */
    lsi_flight_cache *cache = flight->cache;
    if (cache->revision == walk->revision && cache->known_pieces + 1 == walk->pieces) {
        cache->known_pieces++;
        cache->passed_side = sweep.has_passed_seam ? sweep.departure.side : zero_vector();
        cache->known_until = bounces ? record.contact.time : piece->ends;
        if (bounces) {
            LSI_ASSERT((size_t)cache->record_count < record_room(&flight->bounce));
            cache->records[cache->record_count++] = record;
        }
    }
    return LS_OK;
}

static void keep_checkpoint(ls_flight *flight, const lsi_walk *walk) {
    lsi_flight_cache *cache = flight->cache;
    checkpoint *list = checkpoints_of(flight);
    if (walk->pieces != (cache->checkpoint_count + 1) * cache->checkpoint_stride) {
        return;
    }
    LSI_ASSERT(cache->checkpoint_count < CHECKPOINTS);
    list[cache->checkpoint_count++] =
        (checkpoint){walk->leg.stepper, walk->leg.pieces, walk->bounces, walk->pieces};
    list[cache->checkpoint_count - 1].stepper.time =
        walk->leg.pieces > 0 ? walk->leg.stepper.time : walk->leg.time;
    if (cache->checkpoint_count == CHECKPOINTS) {
        cache->checkpoint_count /= 2;
        cache->checkpoint_stride *= 2;
        for (int i = 0; i < cache->checkpoint_count; i++) {
            list[i] = list[2 * i + 1];
        }
    }
}

static bool is_at_rest(const ls_flight *flight, int bounces) {
    return bounces > 0 && !can_slide(flight) && flight->cache->records[bounces - 1].stops;
}

/* Only a callback that changes the surface and then asks this flight can make a walk stale. */
static bool is_stale(const ls_flight *flight, const lsi_walk *walk) {
    return flight->cache && flight->cache->revision != walk->revision;
}

static ls_status slide_next(ls_flight *flight, lsi_walk *walk, lsi_budget *budget,
                            lsi_piece *piece) {
    lsi_flight_cache *cache = flight->cache;
    int bounces = walk->bounces;
    ls_contact contact;
    if (!lsi_slide_next(flight, walk, budget, piece, &contact) || is_stale(flight, walk)) {
        return failure_under(budget);
    }
    if (walk->bounces > bounces && bounces == cache->record_count) {
        LSI_ASSERT((size_t)bounces < record_room(&flight->bounce));
        cache->records[cache->record_count++].contact = contact;
    }
    cache->known_until = larger(cache->known_until, piece->ends);
    lsi_checkpoints_keep(slide_checkpoints_of(flight), walk);
    return LS_OK;
}

ls_status lsi_walk_next(ls_flight *flight, lsi_walk *walk, lsi_budget *budget, lsi_piece *piece) {
    const lsi_flight_cache *cache = flight->cache;
    if (is_stale(flight, walk)) {
        return LS_INVALID;
    }
    if (cache && is_at_rest(flight, walk->bounces)) {
        lsi_leg_coast(flight->projectile, &walk->leg, piece);
        return LS_OK;
    }
    if (walk->pieces++ >= MOST_PIECES) {
        return LS_OUT_OF_RANGE;
    }
    if (can_slide(flight)) {
        return slide_next(flight, walk, budget, piece);
    }
    if (!lsi_leg_next(flight->projectile, &walk->leg, LSI_RESOLUTION, budget, piece)) {
        return failure_under(budget);
    }
    if (!cache) {
        return LS_OK;
    }
    bool is_new = flight->bounce.surface && walk->pieces > cache->known_pieces;
    if (is_stale(flight, walk) || (is_new && search_piece(flight, walk, budget, piece) != LS_OK) ||
        is_stale(flight, walk)) {
        return failure_under(budget);
    }
    const lsi_bounce *record = &cache->records[walk->bounces];
    if (walk->bounces < cache->record_count && record->pieces == walk->pieces) {
        piece->to = record->cut;
        piece->ends = record->contact.time;
        walk->spin = lsi_leg_after_bounce(record, &walk->leg);
        walk->bounces++;
        walk->free.radius = 0;
    }
    if (!has_closed_form(flight->projectile)) {
        keep_checkpoint(flight, walk);
    }
    return LS_OK;
}

const ls_contact *lsi_known_contact(const ls_flight *flight, int index) {
    LSI_ASSERT(index < flight->cache->record_count);
    return &flight->cache->records[index].contact;
}

int lsi_flight_contacts_by(const ls_flight *flight, double time) {
    int low = 0;
    int high = flight->cache ? flight->cache->record_count : 0;
    while (low < high) {
        int middle = (low + high) / 2;
        if (flight->cache->records[middle].contact.time <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The latest remembered place that is not after `time`. */
static void walk_before(const ls_flight *flight, double time, lsi_walk *walk) {
    const lsi_flight_cache *cache = flight->cache;
    walk_after(flight, can_slide(flight) ? 0 : lsi_flight_contacts_by(flight, time), walk);
    if (!cache) {
        return;
    }
    if (cache->has_recent && cache->recent.ends <= time &&
        cache->after_recent.pieces > walk->pieces) {
        *walk = cache->after_recent;
    }
    if (can_slide(flight)) {
        lsi_checkpoints_recall(slide_checkpoints_of(flight), time, walk);
        return;
    }
    const checkpoint *list = checkpoints_of(flight);
    for (int i = cache->checkpoint_count - 1; i >= 0 && list[i].pieces > walk->pieces; i--) {
        if (list[i].stepper.time <= time) {
            walk_after(flight, list[i].bounces, walk);
            walk->leg.stepper = list[i].stepper;
            walk->leg.pieces = list[i].leg_pieces;
            walk->pieces = list[i].pieces;
        }
    }
}

ls_status lsi_flight_piece_at(ls_flight *flight, double time, lsi_budget *budget,
                              lsi_piece *piece) {
    lsi_flight_cache *cache = flight->cache;
    forget_if_changed(flight);
    if (cache && cache->has_recent && time >= cache->recent.begins && time < cache->recent.ends) {
        *piece = cache->recent;
        piece->projectile = flight->projectile;
        return LS_OK;
    }
    lsi_walk walk;
    walk_before(flight, time, &walk);
    do {
        ls_status status = lsi_walk_next(flight, &walk, budget, piece);
        if (status != LS_OK) {
            return status;
        }
    } while (piece->ends <= time);
    if (cache) {
        cache->recent = *piece;
        cache->after_recent = walk;
        cache->has_recent = true;
    }
    return LS_OK;
}

ls_status lsi_flight_contact(ls_flight *flight, int index, double until, lsi_budget *budget,
                             ls_contact *contact) {
    const lsi_flight_cache *cache = flight->cache;
    if ((size_t)index >= record_room(&flight->bounce)) {
        return LS_NEVER;
    }
    forget_if_changed(flight);
    if (index >= cache->record_count && cache->known_until <= until) {
        lsi_walk walk;
        walk_before(flight, cache->known_until, &walk);
        while (index >= cache->record_count && cache->known_until <= until &&
               cache->known_until < LSI_INFINITY && !is_at_rest(flight, cache->record_count)) {
            lsi_piece piece;
            ls_status status = lsi_walk_next(flight, &walk, budget, &piece);
            if (status != LS_OK) {
                return status;
            }
        }
    }
    if (index >= cache->record_count || cache->records[index].contact.time > until) {
        return LS_NEVER;
    }
    *contact = cache->records[index].contact;
    return LS_OK;
}
