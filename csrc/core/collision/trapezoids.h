/* Cutting a polygon into trapezoids with upright sides, which are convex. */
#ifndef LSI_TRAPEZOIDS_H
#define LSI_TRAPEZOIDS_H

#include "../math/vector.h"

/* Edge i runs from point i to the next. */
typedef struct lsi_outline {
    const ls_vec3 *points;
    int count;
} lsi_outline;

/* All that is between two edges, from one x to another. */
typedef struct lsi_trapezoid {
    double left, right;
    int lower, upper;
} lsi_trapezoid;

/* Each edge begins at most two trapezoids when it starts, and one when it ends. */
LSI_INLINE int most_trapezoids(int point_count) {
    return 3 * point_count;
}

LSI_INLINE ls_vec3 edge_end(const lsi_outline *outline, int edge) {
    return outline->points[edge + 1 < outline->count ? edge + 1 : 0];
}

/* The y of an edge that is not upright; exact at its ends. */
LSI_INLINE double edge_y(const lsi_outline *outline, int edge, double x) {
    ls_vec3 a = outline->points[edge];
    ls_vec3 b = edge_end(outline, edge);
    return x == b.x ? b.y : a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x));
}

size_t lsi_cutting_memory(int point_count);

/* Fills `trapezoids` and gives their number, using `memory` meanwhile. If the outline crosses
 * itself that is -1, and `crossing` has two edges at which it does. */
int lsi_cut_trapezoids(const lsi_outline *outline, void *memory, lsi_trapezoid *trapezoids,
                       int *crossing);

#endif
