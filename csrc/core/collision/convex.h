/* How far a point is from a convex solid, and the solid's sum with a box. */
#ifndef LSI_CONVEX_H
#define LSI_CONVEX_H

#include "solid.h"

lsi_nearest lsi_bounded_nearest(const lsi_solid *solid, ls_vec3 point, double skin, ls_vec3 side);

/* On an edge, or on a wall of no thickness, the point belongs to the face that looks to `side`.
 * Most flights end on a plane, which is not worth a call. */
LSI_INLINE lsi_nearest solid_nearest(const lsi_solid *solid, ls_vec3 point, double skin,
                                     ls_vec3 side) {
    if (solid->kind != LSI_HALF_SPACE) {
        return lsi_bounded_nearest(solid, point, skin, side);
    }
    double height = dot(sub(point, solid->points[0]), solid->normal);
    return (lsi_nearest){height - solid->radius, solid->normal};
}

/* Adds an upright box to a solid that has none. */
void lsi_solid_grow(lsi_solid *solid, ls_vec3 half);

/* The solid as it was before it was grown by `shape`. */
lsi_solid lsi_solid_bare(const lsi_solid *solid, const lsi_shape *shape);

/* The point of the solid that is nearest to one outside it. */
ls_vec3 lsi_closest_point(const lsi_solid *solid, ls_vec3 point, double skin);

/* A face that a point is on, or very near. */
typedef struct lsi_near_face {
    ls_vec3 normal;
    double gap;
    bool is_thin; /* the next or last face is its other side */
} lsi_near_face;

#define LSI_MOST_NEAR_FACES 12

/* Fills `faces` with those whose planes pass `within` this of the point, for a point that is about
 * as near to the solid, and gives their number. A rounded solid has one, its tangent plane. */
int lsi_near_faces(const lsi_solid *solid, ls_vec3 point, double skin, double within,
                   lsi_near_face *faces);

#endif
