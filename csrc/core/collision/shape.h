/* The shape of the thing that flies. Sweeping it is sweeping a point past solids that are grown by
 * it: their Minkowski sums. */
#ifndef LSI_SHAPE_H
#define LSI_SHAPE_H

#include "../math/vector.h"

/* An upright box with rounded edges. Mostly it is a point, a ball or a plain box. */
typedef struct lsi_shape {
    double radius;
    ls_vec3 half; /* of the box's size */
} lsi_shape;

LSI_INLINE lsi_shape ball_shape(double radius) {
    return (lsi_shape){radius, zero_vector()};
}

LSI_INLINE lsi_shape shape_of(const ls_projectile *projectile) {
    return (lsi_shape){projectile->def.radius, scaled(projectile->def.size, 0.5)};
}

LSI_INLINE bool is_point(const lsi_shape *shape) {
    return shape->radius == 0 && is_zero(shape->half);
}

/* A box's support function: how far it sticks out from its centre along a unit vector. */
LSI_INLINE double box_support(ls_vec3 half, ls_vec3 axis) {
    return half.x * fabs(axis.x) + half.y * fabs(axis.y) + half.z * fabs(axis.z);
}

/* The radius of the ball that holds the shape. */
LSI_INLINE double outer_radius(const lsi_shape *shape) {
    return is_zero(shape->half) ? shape->radius : shape->radius + length(shape->half);
}

#endif
