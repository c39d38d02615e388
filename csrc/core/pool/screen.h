/* The first pass of an update, over a block of entries. It moves each along its smooth path, and
 * works out where that move has to look for tiles and targets. */
#ifndef LSI_SCREEN_H
#define LSI_SCREEN_H

#include "pool_frame.h"
#include "smooth_path.h"

/* A whole number of lanes at every width. */
#define LSI_BLOCK 256

typedef struct lsi_screen {
    lsi_frame frame;
    lsi_stride strides[LSI_POOL_KINDS]; /* with the shot's own size in the stray */
    int only_kind; /* that every screened shot has, or -1 if there are several */
    double widest; /* the furthest that a shot gets from its midpoint, along any axis */
} lsi_screen;

/* Each shot stays within `margin` of middle + half * s, as s goes from -1 to 1. */
typedef struct lsi_block {
    double middle[3][LSI_BLOCK], half[3][LSI_BLOCK], margin[LSI_BLOCK];
    int tiles[4][LSI_BLOCK]; /* under the corners of the move's box */
    int cell[LSI_BLOCK];
    unsigned near[LSI_BLOCK]; /* what those cannot rule out */
} lsi_block;

/* It may go on past `count` to a whole number of lanes. */
typedef void lsi_screen_fn(lsi_screen *screen, int first, int count, lsi_block *block);

#endif
