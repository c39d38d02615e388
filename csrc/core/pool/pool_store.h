/* Adding, finding and removing a pool's shots. */
#ifndef LSI_POOL_STORE_H
#define LSI_POOL_STORE_H

#include "pool_layout.h"

/* Shots are mostly added in runs, so the course of the slot this far down the free list is fetched
 * into the cache early. */
#define LSI_SLOTS_AHEAD 3

/* For a pool that is not full. */
LSI_INLINE int take_slot(ls_pool *pool) {
    if (pool->free_slots >= LSI_SLOTS_AHEAD) {
        prefetch_course(&courses_of(pool)[free_slots_of(pool)[pool->free_slots - LSI_SLOTS_AHEAD]]);
    }
    return pool->free_slots > 0 ? free_slots_of(pool)[--pool->free_slots] : pool->slots++;
}

/* Gives an entry to the shot whose course has been put in that slot. */
void lsi_pool_admit(ls_pool *pool, ls_pool_ticket ticket);

/* Ends the shot of an entry. The entry stays in its place until the pool is compacted. */
void lsi_pool_retire(ls_pool *pool, int place);

/* Closes the gaps that gone shots have left among the entries. */
void lsi_pool_compact(ls_pool *pool);

/* Fills the last lanes with gone entries. */
void lsi_pool_pad(const ls_pool *pool);

/* The state of a live shot, as its flight has it. */
ls_state lsi_pool_state(const ls_pool *pool, int place);

/* Sets up an entry from its course, as of `clock`. */
void lsi_pool_enter(const ls_pool *pool, int place, double clock);

/* With more shots than this, adding has to compact too often. */
LSI_INLINE int comfortable_count(int capacity) {
    return capacity - capacity / 8;
}

/* Whether a binding should move the pool to more memory before it adds a shot. */
LSI_INLINE bool pool_is_crowded(const ls_pool *pool) {
    return pool->count >= comfortable_count(pool->capacity);
}

#endif
