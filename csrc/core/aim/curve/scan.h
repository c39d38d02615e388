/* Finds, in order of time, every point of a launch curve at which its condition holds. */
#ifndef LSI_SCAN_H
#define LSI_SCAN_H

#include "launch_curve.h"
#include "stretch.h"

#define LSI_SCAN_DEPTH 12

typedef struct lsi_scan {
    lsi_curve curve;
    lsi_sample samples[LSI_SCAN_DEPTH + 1];
    int order[LSI_SCAN_DEPTH + 1]; /* [0] is cleared up to; then those ahead, the nearest last */
    int ahead;
    double first_gap;     /* where the scan began */
    double last_root;     /* its time */
    double last_below;    /* the latest time cleared at which the gap was below zero */
    double last_asked;    /* the time of the last call of lsi_has_parted */
    double curvature;     /* of the gap, over the last stretch cleared */
    double precise_until; /* the end of a stretch that is being retraced */
    lsi_split_history history;
    bool finished;
} lsi_scan;

/* The curve must be set up. Roots at `time` itself are not reported. */
void lsi_scan_start(lsi_scan *scan, double time);

/* The next root, valid until the next call. NULL once the scan has finished or passed `until`. */
const lsi_sample *lsi_scan_next(lsi_scan *scan, double until);

/* A step from this sample over which the curve cannot do much. */
double lsi_longest_step(const lsi_curve *curve, const lsi_sample *from, double growth);

#endif
