/* Pattern matching: finding when the target last moved as it has just now. */
#ifndef LSI_TRACKER_PATTERN_H
#define LSI_TRACKER_PATTERN_H

#include "../math/vector.h"

typedef struct lsi_pattern {
    double lag;   /* in cells; 0 if the trail has no match */
    ls_quat turn; /* takes the old moves to the new */
} lsi_pattern;

/* The best match facing the same way, and the best facing any way. The first suits a patrol or a
 * dodge on the spot, and the second a weave along a bend. */
void lsi_find_patterns(const lsi_trail *trail, lsi_pattern *fixed, lsi_pattern *turned);

#endif
