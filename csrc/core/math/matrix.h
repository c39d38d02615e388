/* 3 by 3 matrices, and affine maps. */
#ifndef LSI_MATRIX_H
#define LSI_MATRIX_H

#include "vector.h"

typedef struct lsi_matrix {
    ls_vec3 x, y, z; /* columns */
} lsi_matrix;

LSI_INLINE lsi_matrix diagonal(double value) {
    return (lsi_matrix){vec3(value, 0, 0), vec3(0, value, 0), vec3(0, 0, value)};
}

LSI_INLINE ls_vec3 transformed(const lsi_matrix *m, ls_vec3 v) {
    return add_scaled(add_scaled(scaled(m->x, v.x), m->y, v.y), m->z, v.z);
}

LSI_INLINE lsi_matrix product(const lsi_matrix *a, const lsi_matrix *b) {
    return (lsi_matrix){transformed(a, b->x), transformed(a, b->y), transformed(a, b->z)};
}

/* The product with the transpose of `m`. */
LSI_INLINE ls_vec3 projected(const lsi_matrix *m, ls_vec3 v) {
    return vec3(dot(m->x, v), dot(m->y, v), dot(m->z, v));
}

/* m + column * row */
LSI_INLINE lsi_matrix plus_outer(const lsi_matrix *m, ls_vec3 column, ls_vec3 row) {
    return (lsi_matrix){add_scaled(m->x, column, row.x), add_scaled(m->y, column, row.y),
                        add_scaled(m->z, column, row.z)};
}

/* Not finite if it has no inverse. */
LSI_INLINE lsi_matrix inverted(const lsi_matrix *m) {
    ls_vec3 first = cross(m->y, m->z);
    ls_vec3 second = cross(m->z, m->x);
    ls_vec3 third = cross(m->x, m->y);
    double factor = 1 / dot(m->x, first);
    return (lsi_matrix){scaled(vec3(first.x, second.x, third.x), factor),
                        scaled(vec3(first.y, second.y, third.y), factor),
                        scaled(vec3(first.z, second.z, third.z), factor)};
}

typedef struct lsi_affine {
    lsi_matrix matrix;
    ls_vec3 offset;
} lsi_affine;

LSI_INLINE ls_vec3 mapped(const lsi_affine *map, ls_vec3 point) {
    return add(transformed(&map->matrix, point), map->offset);
}

#endif
