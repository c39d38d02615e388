/* Whether the gap can reach zero between two samples of a scan. */
#ifndef LSI_STRETCH_H
#define LSI_STRETCH_H

#include "../problem/curve_sample.h"

/* Where the speed needed is far above the limit, no root can be allowed. The edge of such a stretch
 * is looked for down to this share of the time. */
#define LSI_BEYOND_RESOLUTION 0.03

/* What a scan has met so far that bears on how to split. */
typedef struct lsi_split_history {
    double least_time; /* before which a hole or too high a speed is not looked into */
    int failures;      /* of shooting */
    bool stalled;      /* the last split gained little, so the next one halves */
} lsi_split_history;

LSI_INLINE bool is_root(const lsi_sample *sample) {
    return fabs(sample->gap) <= sample->tolerance;
}

LSI_INLINE bool is_usable(const lsi_sample *sample) {
    return !isnan(sample->gap) && !sample->beyond;
}

/* NaN if the stretch holds no root, else the time at which to split it. What it cannot settle, it
 * notes in the problem. */
double lsi_split_time(const lsi_curve *curve, const lsi_split_history *history, const lsi_sample *a,
                      const lsi_sample *b);

/* Where the gap is as steep as a square root, rounding can carry it right over the tolerance. */
bool lsi_is_lost_in_rounding(const lsi_curve *curve, const lsi_sample *a, const lsi_sample *b);

#endif
