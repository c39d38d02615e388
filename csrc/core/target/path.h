/* Places along a path. */
#ifndef LSI_PATH_H
#define LSI_PATH_H

#include "../math/vector.h"

typedef struct lsi_path_place {
    ls_vec3 position; /* from the origin that was asked for */
    ls_vec3 heading;  /* unit, or zero once the path has ended */
    double leg_left;  /* the distance to the next corner; infinite once the path has ended */
} lsi_path_place;

/* O(log n). Before the start of an open path, a walker waits at the first point. */
lsi_path_place lsi_path_at(const ls_path *path, double along, ls_vec3 origin);

#endif
