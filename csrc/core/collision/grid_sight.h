/* Quick, one-sided answers about a grid's full tiles, for ruling things out before a sweep. What is
 * within rounding of a tile's side is left in doubt. */
#ifndef LSI_GRID_SIGHT_H
#define LSI_GRID_SIGHT_H

#include "lattice.h"

/* In tiles: how near to a side is in doubt. */
#define LSI_SIDE_DOUBT 1e-4

/* Measures a point in tiles from the grid's corner. Without layers, z is always 0.5. */
typedef struct lsi_grid_sight {
    const ls_grid_def *def;
    ls_vec3 scale, shift;
    ls_vec3 limit; /* a tile past the far corner */
} lsi_grid_sight;

/* For points that are measured from `origin`. */
lsi_grid_sight lsi_grid_sight_from(const ls_grid *grid, ls_vec3 origin);

LSI_INLINE ls_vec3 span_in_tiles(const lsi_grid_sight *sight, ls_vec3 span) {
    return vec3(span.x * sight->scale.x, span.y * sight->scale.y, span.z * sight->scale.z);
}

LSI_INLINE ls_vec3 in_tiles(const lsi_grid_sight *sight, ls_vec3 point) {
    return add(span_in_tiles(sight, point), sight->shift);
}

LSI_INLINE bool is_near_grid(const lsi_grid_sight *sight, ls_vec3 at) {
    return at.x > -1 && at.x < sight->limit.x && at.y > -1 && at.y < sight->limit.y && at.z > -1 &&
           at.z < sight->limit.z;
}

/* A floor that needs no call, for a coordinate that is near the grid. */
LSI_INLINE int cell_near_grid(double coordinate) {
    return (int)(coordinate + 2) - 2;
}

LSI_INLINE int tile_or_none(const ls_grid_def *def, int column, int row, int layer) {
    return has_tile(def, column, row, layer) ? *tile_at(def, column, row, layer) : 0;
}

/* Whether any tile that holds or touches a place, which is in tiles, is `solid` or else empty. */
LSI_INLINE bool touches_tile(const lsi_grid_sight *sight, ls_vec3 at, bool solid) {
    if (!is_near_grid(sight, at)) {
        return !solid;
    }
    ls_vec3 low = sub(at, each(LSI_SIDE_DOUBT)), high = add(at, each(LSI_SIDE_DOUBT));
    int z = cell_near_grid(low.z);
    do {
        int y = cell_near_grid(low.y);
        do {
            int x = cell_near_grid(low.x);
            do {
                if ((tile_or_none(sight->def, x, y, z) > 0) == solid) {
                    return true;
                }
            } while (++x <= high.x);
        } while (++y <= high.y);
    } while (++z <= high.z);
    return false;
}

/* A full tile that the line surely goes into after an empty one, or NULL. Its ends are in tiles. */
const int *lsi_hiding_tile(const lsi_grid_sight *sight, ls_vec3 start, ls_vec3 end);

/* The same for a line in the world, from `from` by `along`. NULL unless the surface is a grid. */
const int *lsi_tile_in_the_way(const ls_surface *surface, ls_vec3 from, ls_vec3 along);

#endif
