/* The convex solids that every surface is made of. */
#ifndef LSI_SOLID_H
#define LSI_SOLID_H

#include "bounds.h"
#include "shape.h"

/* The square of a shorter offset has too few digits left to give a direction. */
#define LSI_LEAST_GAP 1e-145

/* Those of a triangle that is grown by a box. */
#define LSI_MOST_SLABS 13

typedef enum lsi_solid_kind {
    LSI_HALF_SPACE,
    LSI_BALL,
    LSI_BOX,
    LSI_PRISM,   /* all that is under a triangle, or under a segment that is the same at every z */
    LSI_POLYTOPE /* a segment, a triangle or a flat quadrilateral, as the slabs that hold it */
} lsi_solid_kind;

/* All that lies between two parallel planes. `low` may be minus infinity. */
typedef struct lsi_slab {
    ls_vec3 axis;
    double low, high;
} lsi_slab;

/* Placed relative to a search's origin, and grown by the shape that flies. */
typedef struct lsi_solid {
    lsi_solid_kind kind;
    ls_vec3 points[4]; /* a point of the plane; the centre; min and max; else the corners */
    int corners;       /* of a polytope, or a prism's top */
    ls_vec3 normal;    /* of the plane, the prism's top, or a one-way wall's front */
    ls_vec3 up;        /* a prism's, which stays with it if it becomes a polytope; else zero */
    double radius;     /* it is grown by this much, which rounds its edges */
    ls_vec3 half;      /* and by this box, which is already in all but a polytope's corners */
    double skin;       /* what rounding may have done to its place */
    bool is_flat;      /* it is the same at every z */
    bool is_one_way;
    int slab_count; /* of a polytope; the first is its face, if it is thin */
    lsi_slab slabs[LSI_MOST_SLABS];
} lsi_solid;

/* The whole solid lies behind the plane that is `gap` from the point, against `normal`. */
typedef struct lsi_nearest {
    double gap; /* negative inside */
    ls_vec3 normal;
} lsi_nearest;

LSI_INLINE lsi_nearest nearest_by_offset(ls_vec3 offset, ls_vec3 side) {
    double gap = length(offset);
    return (lsi_nearest){gap, gap > LSI_LEAST_GAP ? scaled(offset, 1 / gap)
                                                  : unit_or(side, vec3(0, 1, 0))};
}

/* Whether rounding can hide which side of a slab a point is on. */
LSI_INLINE bool is_thin(double low, double high, double skin) {
    return high - low <= 4 * skin;
}

/* One side of a slab: how far a point is outside it, and 1 or -1 for the way that it looks. */
typedef struct lsi_slab_side {
    double gap, sign;
} lsi_slab_side;

/* The side that `place` is nearer to. A point that is lost in a thin slab goes by `side`. */
LSI_INLINE lsi_slab_side nearer_side(double low, double high, double place, double skin,
                                     double side) {
    bool is_lost = is_thin(low, high, skin) && fabs(place - low) <= 4 * skin;
    bool is_upper = is_lost ? side >= 0 : place - high > low - place;
    return is_upper ? (lsi_slab_side){place - high, 1} : (lsi_slab_side){low - place, -1};
}

LSI_INLINE lsi_nearest nearest_at_side(lsi_slab_side side, ls_vec3 axis) {
    return (lsi_nearest){side.gap, without_minus_zero(scaled(axis, side.sign))};
}

LSI_INLINE void place_box(lsi_bounds box, bool is_flat, lsi_solid *solid) {
    box = is_flat ? at_every_z(box) : box;
    solid->kind = LSI_BOX;
    solid->points[0] = box.min;
    solid->points[1] = box.max;
    solid->is_flat = is_flat;
}

/* Makes a solid that has its radius and skin the half-space behind a plane. */
LSI_INLINE void place_half_space(ls_plane plane, ls_vec3 origin, lsi_solid *solid) {
    ls_vec3 point = sub(plane.point, origin);
    ls_vec3 normal = plane.normal;
    solid->kind = LSI_HALF_SPACE;
    solid->points[0] = point;
    solid->normal = normal;
    solid->skin += LSI_PLACE_SKIN * largest_component(vec3(point.x * normal.x, point.y * normal.y,
                                                           point.z * normal.z));
}

#endif
