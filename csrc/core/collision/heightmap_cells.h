/* A heightmap is a prism under each triangle. This finds those near a stretch of flight. */
#ifndef LSI_HEIGHTMAP_CELLS_H
#define LSI_HEIGHTMAP_CELLS_H

#include "lattice.h"
#include "sweep.h"

/* A heightmap as one sweep sees it. In its own axes x runs along the columns, y along the rows, and
 * z is the height above its origin, with the solid side below. */
typedef struct lsi_heightmap_view {
    const ls_heightmap_def *def;
    const lsi_survey *survey;
    lsi_piece *piece; /* of a sweep */
    ls_vec3 corner;   /* its origin, from the piece's */
    ls_vec3 aside, up;
    double sign; /* of a height, along `up` */
    double top;  /* a bound on the heights */
    double per_cell;
    double radius; /* of the ball that holds the shape */
    double skin;
} lsi_heightmap_view;

/* A stretch of flight: its hull, and that hull's bounds in the map's own axes. */
typedef struct lsi_map_window {
    ls_vec3 hull[LSI_HULL_POINTS];
    int count;
    ls_vec3 min, max;
    double margin; /* the ball's radius, and more than its skin */
} lsi_map_window;

/* Hands out the prisms that a ball in the window may touch. */
typedef struct lsi_prism_scan {
    const lsi_map_window *window;
    lsi_cell_range columns, rows;
    int column, row, half;
} lsi_prism_scan;

LSI_INLINE ls_vec3 in_own_axes(const lsi_heightmap_view *terrain, ls_vec3 position) {
    ls_vec3 offset = sub(position, terrain->corner);
    return vec3(offset.x, dot(offset, terrain->aside), dot(offset, terrain->up));
}

lsi_heightmap_view lsi_heightmap_view_of(const lsi_survey *survey, lsi_piece *piece,
                                         const ls_heightmap *map);

/* A bound on the heights of one cell. */
double lsi_cell_top(const lsi_heightmap_view *terrain, int column, int row);

/* Makes the solid under one of a cell's two triangles, or under a profile's one segment. */
void lsi_place_prism(const lsi_heightmap_view *terrain, int column, int row, int half,
                     lsi_solid *prism);

/* Fills in the bounds and margin of a window that has its hull. */
void lsi_bound_window(const lsi_heightmap_view *terrain, lsi_map_window *window);

lsi_prism_scan lsi_prisms_under(const lsi_heightmap_view *terrain, const lsi_map_window *window);

/* Moves on to the first cell, from this one, that is near the window. */
bool lsi_prisms_find_cell(const lsi_heightmap_view *terrain, lsi_prism_scan *scan);

bool lsi_prisms_next(const lsi_heightmap_view *terrain, lsi_prism_scan *scan, lsi_solid *prism);

/* The prism that the ball is deepest in or nearest to, and its gap in skins. */
double lsi_deepest_prism(const lsi_heightmap_view *terrain, double time, lsi_solid *deepest);

#endif
