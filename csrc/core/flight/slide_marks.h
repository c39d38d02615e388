/* Places in a sliding flight from which it can be walked again. */
#ifndef LSI_SLIDE_MARKS_H
#define LSI_SLIDE_MARKS_H

#include "bounce.h"

/* When these are full every other one goes, so they stay spread over all that is known. */
#define LSI_SPREAD_MARKS 12

/* These trail the latest walk, for searches that step back a little. */
#define LSI_TRAILING_MARKS 2

typedef struct lsi_slide_marks {
    int count, stride; /* of the spread ones */
    lsi_walk spread[LSI_SPREAD_MARKS];
    lsi_walk trailing[LSI_TRAILING_MARKS];
} lsi_slide_marks;

void lsi_marks_clear(lsi_slide_marks *marks);

/* Offers a walk that has just taken a piece. */
void lsi_marks_keep(lsi_slide_marks *marks, const lsi_walk *walk);

/* Moves the walk on to the latest mark that is not after `time`, if that is further. */
void lsi_marks_recall(const lsi_slide_marks *marks, double time, lsi_walk *walk);

#endif
