/* Boxes that hold things, and the moving box with which a search looks for them. */
#ifndef LSI_BOUNDS_H
#define LSI_BOUNDS_H

#include "../trajectory/piece.h"

/* The bounds on z of something that is the same at every z. */
#define LSI_ENDLESS (DBL_MAX / 4)

/* Bounds and regions are widened by this share of their size: more than a sweep looks at. */
#define LSI_BOUNDS_SLACK (256 * LSI_PLACE_SKIN)

typedef struct lsi_bounds {
    ls_vec3 min, max;
} lsi_bounds;

LSI_INLINE lsi_bounds empty_bounds(void) {
    return (lsi_bounds){each(LSI_ENDLESS), each(-LSI_ENDLESS)};
}

LSI_INLINE lsi_bounds joined(lsi_bounds a, lsi_bounds b) {
    return (lsi_bounds){least_of(a.min, b.min), most_of(a.max, b.max)};
}

LSI_INLINE lsi_bounds including(lsi_bounds bounds, ls_vec3 point) {
    return joined(bounds, (lsi_bounds){point, point});
}

/* The corner that is furthest along a direction. */
LSI_INLINE ls_vec3 corner_toward(const lsi_bounds *bounds, ls_vec3 way) {
    ls_vec3 min = bounds->min, max = bounds->max;
    return vec3(way.x > 0 ? max.x : min.x, way.y > 0 ? max.y : min.y, way.z > 0 ? max.z : min.z);
}

LSI_INLINE lsi_bounds widened(lsi_bounds bounds, ls_vec3 margin) {
    return (lsi_bounds){sub(bounds.min, margin), add(bounds.max, margin)};
}

/* The bounds of some points, with room for the skin of the solid that they make. */
LSI_INLINE lsi_bounds bounds_of(const ls_vec3 *points, int count, double radius) {
    lsi_bounds bounds = empty_bounds();
    for (int i = 0; i < count; i++) {
        bounds = including(bounds, points[i]);
    }
    double size = larger(largest_component(bounds.min), largest_component(bounds.max)) + radius;
    return widened(bounds, each(radius + LSI_BOUNDS_SLACK * size));
}

LSI_INLINE lsi_bounds at_every_z(lsi_bounds bounds) {
    bounds.min.z = -LSI_ENDLESS;
    bounds.max.z = LSI_ENDLESS;
    return bounds;
}

/* The longest side that has an end. */
LSI_INLINE double bounds_size(const lsi_bounds *bounds) {
    ls_vec3 size = sub(bounds->max, bounds->min);
    return larger(larger(size.x, size.y), size.z < LSI_ENDLESS ? size.z : 0);
}

/* Where a surface is, and about how large its solids are. */
typedef struct lsi_extent {
    lsi_bounds bounds;
    double grain; /* infinite for a single solid */
} lsi_extent;

/* The places that a box passes over, as it moves along a line. */
typedef struct lsi_region {
    ls_vec3 start, along;
    ls_vec3 margin;  /* half of the box's size: above zero on every axis */
    ls_vec3 inverse; /* of each component of `along` */
} lsi_region;

LSI_INLINE lsi_region region_between(ls_vec3 from, ls_vec3 to, ls_vec3 margin) {
    ls_vec3 along = sub(to, from);
    return (lsi_region){from, along, margin, vec3(1 / along.x, 1 / along.y, 1 / along.z)};
}

/* A run of shares of the way along a region. It is empty if `first` is after `last`. */
typedef struct lsi_run {
    double first, last;
} lsi_run;

/* The part of a run in which the region overlaps the slab from `low` to `high` on one axis. */
LSI_INLINE lsi_run run_within(const lsi_region *region, lsi_run run, int axis, double low,
                              double high) {
    double start = component(region->start, axis);
    double margin = component(region->margin, axis);
    double at_low = (low - start - margin) * component(region->inverse, axis);
    double at_high = (high - start + margin) * component(region->inverse, axis);
    return (lsi_run){larger(smaller(at_low, at_high), run.first),
                     smaller(larger(at_low, at_high), run.last)};
}

/* Kay and Kajiya's slab test. The region is measured from `origin`. */
LSI_INLINE bool region_meets(const lsi_region *region, ls_vec3 origin, const lsi_bounds *bounds) {
    ls_vec3 min = sub(bounds->min, origin);
    ls_vec3 max = sub(bounds->max, origin);
    lsi_run run = run_within(region, (lsi_run){0, 1}, 0, min.x, max.x);
    run = run_within(region, run, 1, min.y, max.y);
    run = run_within(region, run, 2, min.z, max.z);
    return run.first <= run.last;
}

#endif
