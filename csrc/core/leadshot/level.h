/* Surfaces with many parts. Each is checked once, when it is made, and indexed, so that a search
 * costs what lies along the flight and not what is in the level.
 *
 * They keep what they are made from, which must not change, and `memory`, which has `size` bytes
 * and is aligned for a double and a pointer. A _memory function gives the size that is needed, or 0
 * past a limit. */
#ifndef LEADSHOT_LEVEL_H
#define LEADSHOT_LEVEL_H

#include "surface.h"

#define LS_MAX_POLYGON_POINTS 10000
#define LS_MAX_TRIANGLES 1000000
#define LS_MAX_TILES 16777216 /* 4,096 a side, or 256 in 3D */

/* Makes a list that answers as ls_surface_list(parts, count) does. */
LS_API size_t ls_indexed_memory(const ls_surface *parts, int count);
LS_API ls_status ls_surface_indexed(ls_surface *list, const ls_surface *parts, int count,
                                    void *memory, size_t size);

/* Makes a solid polygon that is the same at every z. It may be wound either way, repeat points and
 * touch itself. It is LS_INVALID if it has no area, or crosses itself: then `crossing`, unless it
 * is NULL, gets the first points of two edges that cross, and otherwise -1 twice. */
LS_API size_t ls_polygon_memory(int count);
LS_API ls_status ls_surface_polygon(ls_surface *polygon, const ls_vec3 *points, int count,
                                    void *memory, size_t size, int *crossing);

/* Two-sided triangles of no thickness. Some may have no area. */
typedef struct ls_mesh_def {
    const ls_vec3 *vertices;
    int vertex_count;
    const int *triangles; /* three indices into the vertices for each, from 0 */
    int triangle_count;
} ls_mesh_def;

LS_API ls_mesh_def ls_mesh_defaults(void);

/* LS_INVALID if a triangle names a vertex that is missing, or is not finite. */
LS_API size_t ls_mesh_memory(int triangle_count);
LS_API ls_status ls_surface_mesh(ls_surface *mesh, const ls_mesh_def *def, void *memory,
                                 size_t size);

/* A tile of value v is empty if v <= 0, has the shape shapes[v - 1] if v <= shape_count, and is
 * otherwise full. Shapes are measured from a tile's least corner, have bounds and never change. */
typedef struct ls_grid_def {
    int *tiles; /* a tile is at [(layer * rows + row) * columns + column]; kept, not copied */
    int columns, rows, layers; /* along x, y and z; no layers makes it the same at every z */
    ls_vec3 size;              /* of a tile */
    ls_vec3 origin;            /* the least corner of the first tile */
    const ls_surface *shapes;
    int shape_count;
} ls_grid_def;

/* It needs no other memory: the tiles are their own index. */
typedef struct ls_grid {
    ls_grid_def def;

    /* Private. */
    ls_vec3 overhang; /* the furthest that a shape sticks out of its tile */
    double grain;
    int depth;
    bool has_curves;
    unsigned long revision;
} ls_grid;

/* Tiles that are 1 a side, from the origin. */
LS_API ls_grid_def ls_grid_defaults(void);

/* NULL if the surface can be a tile's shape, else a static sentence that says why not. */
LS_API const char *ls_tile_shape_check(const ls_surface *shape);

/* LS_INVALID for no tiles or too many, a size that is not above zero, or an unsound shape. */
LS_API ls_status ls_grid_init(ls_grid *grid, const ls_grid_def *def);

/* The one way to change a tile after ls_grid_init. Without layers, `layer` is 0. */
LS_API ls_status ls_grid_set(ls_grid *grid, int column, int row, int layer, int value);

/* Keeps the pointer, and follows ls_grid_set. */
LS_API ls_surface ls_surface_grid(const ls_grid *grid);

#endif
