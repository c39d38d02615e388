/* Adding, finding and removing a pool's shots. */
#ifndef LSI_POOL_STORE_H
#define LSI_POOL_STORE_H

#include "pool_layout.h"

/* Ends the shot of an entry. The entry stays in its place until the pool is swept. */
void lsi_pool_retire(ls_pool *pool, lsi_entry *entry);

/* Closes the gaps that gone shots have left among the entries. */
void lsi_pool_sweep(ls_pool *pool);

/* The state of a live shot, as its flight has it. */
ls_state lsi_pool_state(const ls_pool *pool, const lsi_entry *entry);

/* Sets up the entry of a course as of `clock`. One that is unscreened keeps its state. */
void lsi_pool_enter(const ls_pool *pool, lsi_entry *entry, double clock);

/* With more shots than this, adding has to sweep too often. */
LSI_INLINE int comfortable_count(int capacity) {
    return capacity - capacity / 8;
}

/* Whether a binding should move the pool to more memory before it adds a shot. */
LSI_INLINE bool pool_is_crowded(const ls_pool *pool) {
    return pool->count >= comfortable_count(pool->capacity);
}

#endif
