/* Screening a block of entries: moving each along its smooth path, and listing those whose move is
 * over a tile, or passes the proxy of a target in its cell. */
#ifndef LSI_SCREEN_H
#define LSI_SCREEN_H

#include "pool_frame.h"
#include "smooth_path.h"

typedef struct lsi_screen {
    lsi_frame frame;
    lsi_smooth_step steps[LSI_POOL_KINDS]; /* with the shot's own size in the stray */
    int only_kind; /* that every screened shot has, or -1 if there are several */
    double widest; /* the furthest that a shot gets from its midpoint, along any axis */
} lsi_screen;

/* Places in a block, with room for a whole store of lanes after the last. */
typedef struct lsi_shortlist {
    int count;
    int at[LSI_BLOCK + LSI_WIDEST];
} lsi_shortlist;

/* Each shot stays within `margin` of middle + half * s, as s goes from -1 to 1. */
typedef struct lsi_block {
    double middle[3][LSI_BLOCK], half[3][LSI_BLOCK], margin[LSI_BLOCK];
    int near[LSI_BLOCK]; /* what screening could not rule out */
    lsi_shortlist found; /* the live shots for which that is anything */
} lsi_block;

/* The entries must be padded to a whole number of lanes. */
typedef void lsi_screen_fn(lsi_screen *screen, int first, int count, lsi_block *block);

#endif
