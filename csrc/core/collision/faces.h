/* The flat faces of a surface: the mirrors of a bank shot. */
#ifndef LSI_FACES_H
#define LSI_FACES_H

#include "survey.h"

/* Of the surface itself, not grown by any shape, and measured from the view's origin. */
typedef struct lsi_face {
    ls_vec3 normal;     /* unit, and toward the open */
    ls_vec3 corners[4]; /* in order round it */
    int count;          /* 2 if it is the same at every z; 0 for a whole plane through corners[0] */
    ls_label label;
} lsi_face;

LSI_INLINE ls_vec3 face_middle(const lsi_face *face) {
    ls_vec3 middle = zero_vector();
    for (int i = 0; i < face->count; i++) {
        middle = add_scaled(middle, face->corners[i], 1.0 / face->count);
    }
    return middle;
}

/* Returns false to be given no more. */
typedef bool lsi_face_fn(void *context, const lsi_face *face);

/* Gives `take` every face that is exposed somewhere within the bounds, which are measured from the
 * view's origin, and maybe some others: one is left out only if a single neighbour covers it all. A
 * wall of no thickness has a face for each side that it stops things from. A heightmap has only its
 * top. Spheres, casting functions, and capsules but for their straight sides in 2D, have none. */
void lsi_each_face(const lsi_view *view, const ls_surface *surface, lsi_bounds bounds,
                   lsi_face_fn *take, void *context);

#endif
