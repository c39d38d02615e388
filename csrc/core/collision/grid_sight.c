#include "grid_sight.h"

lsi_grid_sight lsi_grid_sight_from(const ls_grid *grid, ls_vec3 origin) {
    const ls_grid_def *def = &grid->def;
    lsi_grid_sight sight = {
        def, vec3(1 / def->size.x, 1 / def->size.y, def->layers > 0 ? 1 / def->size.z : 0),
        vec3(0, 0, def->layers > 0 ? 0 : 0.5),
        vec3(def->columns + 1, def->rows + 1, def->layers + 1)};
    sight.shift = in_tiles(&sight, sub(origin, def->origin));
    return sight;
}

/* A line's walk along one axis. */
typedef struct axis_walk {
    int cell, step;
    double crossing, spacing; /* as shares of the line: when it next changes cell, and how often */
} axis_walk;

LSI_INLINE axis_walk walk_along(double start, double along) {
    int cell = cell_near_grid(start);
    if (!(fabs(along) > DBL_MIN)) {
        return (axis_walk){cell, 0, LSI_INFINITY, 0};
    }
    double spacing = 1 / fabs(along);
    return (axis_walk){cell, along > 0 ? 1 : -1, fabs(cell + (along > 0) - start) * spacing,
                       spacing};
}

LSI_INLINE void cross_side(axis_walk *walk) {
    walk->cell += walk->step;
    walk->crossing += walk->spacing;
}

/* Amanatides and Woo's walk from tile to tile. */
const int *lsi_hiding_tile(const lsi_grid_sight *sight, ls_vec3 start, ls_vec3 end) {
    const ls_grid_def *def = sight->def;
    ls_vec3 along = sub(end, start);
    if (!is_near_grid(sight, start)) {
        return NULL;
    }
    axis_walk x = walk_along(start.x, along.x), y = walk_along(start.y, along.y),
              z = walk_along(start.z, along.z);
    bool was_open = false;
    double entered = 0;
    for (int left = def->columns + def->rows + def->layers + 6; left > 0 && entered < 1; left--) {
        double leaves = smaller(smaller(x.crossing, y.crossing), z.crossing);
        int tile = tile_or_none(def, x.cell, y.cell, z.cell);
        if (tile > def->shape_count && was_open) {
            ls_vec3 inside = add_scaled(start, along, (entered + smaller(leaves, 1)) / 2);
            ls_vec3 middle = vec3(x.cell + 0.5, y.cell + 0.5, z.cell + 0.5);
            if (largest_component(sub(inside, middle)) < 0.5 - LSI_SIDE_DOUBT) {
                return tile_at(def, x.cell, y.cell, z.cell);
            }
        }
        was_open |= tile <= 0;
        entered = leaves;
        if (x.crossing == leaves) {
            cross_side(&x);
        } else if (y.crossing == leaves) {
            cross_side(&y);
        } else {
            cross_side(&z);
        }
    }
    return NULL;
}

const int *lsi_tile_in_the_way(const ls_surface *surface, ls_vec3 from, ls_vec3 along) {
    if (surface->kind != LS_SURFACE_GRID) {
        return NULL;
    }
    lsi_grid_sight sight = lsi_grid_sight_from(surface->as.grid, from);
    return lsi_hiding_tile(&sight, sight.shift, in_tiles(&sight, along));
}
