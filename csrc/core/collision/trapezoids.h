/* Cutting a polygon into trapezoids with upright sides, which are convex. */
#ifndef LSI_TRAPEZOIDS_H
#define LSI_TRAPEZOIDS_H

#include "../math/vector.h"

/* A polygon's points. Edge i runs from point i to the next. */
typedef struct lsi_ring {
    const ls_vec3 *points;
    int count;
} lsi_ring;

/* All that is between two edges, from one x to another. */
typedef struct lsi_trapezoid {
    double left, right;
    int lower, upper;
} lsi_trapezoid;

/* Each edge begins at most two trapezoids when it starts, and one when it ends. */
LSI_INLINE int most_trapezoids(int point_count) {
    return 3 * point_count;
}

LSI_INLINE ls_vec3 edge_end(const lsi_ring *ring, int edge) {
    return ring->points[edge + 1 < ring->count ? edge + 1 : 0];
}

/* The y of an edge that is not upright; exact at its ends. */
LSI_INLINE double edge_y(const lsi_ring *ring, int edge, double x) {
    ls_vec3 a = ring->points[edge];
    ls_vec3 b = edge_end(ring, edge);
    return x == b.x ? b.y : a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x));
}

size_t lsi_cutting_memory(int point_count);

/* Fills `trapezoids` and gives their number, using `memory` meanwhile. If the ring crosses
 * itself that is -1, and `crossing` has two edges at which it does. */
int lsi_cut_trapezoids(const lsi_ring *ring, void *memory, lsi_trapezoid *trapezoids,
                       int *crossing);

#endif
