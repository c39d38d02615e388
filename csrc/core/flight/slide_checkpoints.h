/* Places in a sliding flight from which it can be walked again. */
#ifndef LSI_SLIDE_CHECKPOINTS_H
#define LSI_SLIDE_CHECKPOINTS_H

#include "bounce.h"

/* When these are full every other one goes, so they stay spread over all that is known. */
#define LSI_SPREAD_WALKS 12

/* These trail the latest walk, for searches that step back a little. */
#define LSI_TRAILING_WALKS 2

typedef struct lsi_slide_checkpoints {
    int count, stride; /* of the spread ones */
    lsi_walk spread[LSI_SPREAD_WALKS];
    lsi_walk trailing[LSI_TRAILING_WALKS];
} lsi_slide_checkpoints;

void lsi_checkpoints_clear(lsi_slide_checkpoints *kept);

/* Offers a walk that has just taken a piece. */
void lsi_checkpoints_keep(lsi_slide_checkpoints *kept, const lsi_walk *walk);

/* Moves the walk on to the latest checkpoint that is not after `time`, if that is further. */
void lsi_checkpoints_recall(const lsi_slide_checkpoints *kept, double time, lsi_walk *walk);

#endif
