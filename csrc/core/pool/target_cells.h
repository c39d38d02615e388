/* The broad phase over an update's targets: a uniform grid that wraps round, so that it needs no
 * bounds. Each target is listed in every cell that comes within `pad` of it during the update, so a
 * shot that moves no further than that from its midpoint reads only that point's cell. */
#ifndef LSI_TARGET_CELLS_H
#define LSI_TARGET_CELLS_H

#include "../target/hitbox.h"

/* Cell coordinates are offset by this, so that truncation rounds down, and stay under twice it. */
#define LSI_CELL_BIAS 536870912.0

/* The target's hitbox stays within `radius` of centre + half_move * s, as s goes from -1 to 1. */
typedef struct lsi_proxy {
    ls_vec3 centre, half_move;
    double radius;
    int visit; /* the last query that gave it */
} lsi_proxy;

/* Lists end in link 0. */
typedef struct lsi_link {
    int target, next;
} lsi_link;

typedef struct lsi_target_cells {
    ls_pool_targets targets;
    lsi_proxy *proxies;
    lsi_link *links;
    int *heads;        /* the first link of each cell */
    int large;         /* the list of those that would be in too many cells */
    double per_length; /* 1 over a cell's side */
    double pad;
    int masks[3], shifts[3]; /* each axis's bits in a cell's index */
    int visits;              /* how many queries there have been */

    int *by_key; /* an open hash table of places from 1; NULL until it is asked for */
} lsi_target_cells;

/* The cells get a smaller pad than `pad` if that would dwarf the targets. False if a target is
 * unsound, or its position is not finite. */
bool lsi_cells_build(lsi_target_cells *cells, const ls_pool_targets *targets, double dt, double pad,
                     bool is_flat);

/* The place of the first target that lsi_cells_build refuses, or -1. */
int lsi_first_unsound_target(const ls_pool_targets *targets, double dt);

LSI_INLINE const ls_surface *target_hitbox(const ls_pool_targets *targets, int index) {
    return &targets->hitboxes[targets->share_hitbox ? 0 : index];
}

LSI_INLINE unsigned target_key(const ls_pool_targets *targets, int index) {
    return targets->keys ? targets->keys[index] : (unsigned)index + 1;
}

/* The place of the target with this key, or -1. */
int lsi_target_with_key(lsi_target_cells *cells, unsigned key);

typedef void lsi_target_fn(void *context, int index);

/* Gives `take` each target that may come within a box during the update, once. */
void lsi_each_target_in(lsi_target_cells *cells, lsi_bounds box, lsi_target_fn *take,
                        void *context);

#endif
