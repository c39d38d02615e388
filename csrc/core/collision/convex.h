/* The convex solids that surfaces are made of, and how far a point is from each. */
#ifndef LSI_CONVEX_H
#define LSI_CONVEX_H

#include "../trajectory/piece.h"

typedef enum lsi_convex_kind {
    LSI_HALF_SPACE,
    LSI_BALL,
    LSI_BOX,
    LSI_PRISM /* all that is under a triangle, or under a segment that is the same at every z */
} lsi_convex_kind;

/* Placed relative to a piece's origin. */
typedef struct lsi_convex {
    lsi_convex_kind kind;
    int corners;       /* of a prism's top */
    ls_vec3 points[3]; /* a point of the plane; the centre; min and max; the top's corners */
    ls_vec3 normal;    /* of the plane, or the prism's top */
    ls_vec3 up;        /* a prism's */
    double radius;     /* the solid is grown by this much, which rounds its edges */
    double skin;       /* what rounding may have done to its place */
} lsi_convex;

/* The whole shape lies behind the plane that is `gap` from the point, against `normal`. */
typedef struct lsi_nearest {
    double gap; /* negative inside */
    ls_vec3 normal;
} lsi_nearest;

/* For a ball, box or prism. On an edge, or on a wall of no thickness, the point belongs to the face
 * that looks to `side`. */
lsi_nearest lsi_solid_nearest(const lsi_convex *shape, ls_vec3 point, double skin, ls_vec3 side);

/* The same for any shape. Most flights end on a plane, which is not worth a call. */
LSI_INLINE lsi_nearest convex_nearest(const lsi_convex *shape, ls_vec3 point, double skin,
                                      ls_vec3 side) {
    if (shape->kind != LSI_HALF_SPACE) {
        return lsi_solid_nearest(shape, point, skin, side);
    }
    double height = dot(sub(point, shape->points[0]), shape->normal);
    return (lsi_nearest){height - shape->radius, shape->normal};
}

/* The least coordinate of the shape along the unit vector `up`, which may be minus infinity. */
double lsi_convex_bottom(const lsi_convex *shape, ls_vec3 up);

/* Makes a shape that has its radius and skin the solid behind a plane. */
LSI_INLINE void place_half_space(ls_plane plane, ls_vec3 origin, lsi_convex *shape) {
    ls_vec3 point = sub(plane.point, origin);
    ls_vec3 normal = plane.normal;
    shape->kind = LSI_HALF_SPACE;
    shape->points[0] = point;
    shape->normal = normal;
    shape->skin += LSI_PLACE_SKIN * largest_component(vec3(point.x * normal.x, point.y * normal.y,
                                                           point.z * normal.z));
}

#endif
