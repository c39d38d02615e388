/* A quick look at whether a box is near any tile of a flat grid. */
#ifndef LSI_TILE_SCREEN_H
#define LSI_TILE_SCREEN_H

#include "../collision/bounds.h"

/* A box over more tiles than this is taken to be near one. */
#define LSI_MOST_SCREENED_TILES 64

/* A screen's `skin`, as a share of the grid's coordinates. */
#define LSI_TILE_SKIN 1e-9

typedef struct lsi_tile_screen {
    const ls_grid *grid;                       /* or NULL */
    double origin[2], per_length[2], count[2]; /* the last two count tiles */
    unsigned columns;
    int last_tile;
    double skin;  /* well over any rounding of a place in the grid */
    double slack; /* that, and the furthest that a shape sticks out of its tile */
} lsi_tile_screen;

LSI_INLINE lsi_tile_screen tile_screen_of(const ls_grid *grid) {
    const ls_grid_def *def = &grid->def;
    double size =
        largest_component(def->origin) + def->size.x * def->columns + def->size.y * def->rows;
    double skin = LSI_TILE_SKIN * size;
    return (lsi_tile_screen){grid,
                             {def->origin.x, def->origin.y},
                             {1 / def->size.x, 1 / def->size.y},
                             {def->columns, def->rows},
                             (unsigned)def->columns,
                             def->columns * def->rows - 1,
                             skin,
                             larger(grid->overhang.x, grid->overhang.y) + skin};
}

LSI_INLINE bool is_over_grid(const lsi_tile_screen *screen, ls_vec3 point) {
    double x = (point.x - screen->origin[0]) * screen->per_length[0];
    double y = (point.y - screen->origin[1]) * screen->per_length[1];
    return x >= 0 && x <= screen->count[0] && y >= 0 && y <= screen->count[1];
}

/* False only if no tile that is not empty is within `half` of `middle`, on both axes. */
LSI_INLINE bool is_near_tile(const lsi_tile_screen *screen, ls_vec3 middle, ls_vec3 half) {
    double x = (middle.x - screen->origin[0]) * screen->per_length[0];
    double y = (middle.y - screen->origin[1]) * screen->per_length[1];
    double wide = (half.x + screen->slack) * screen->per_length[0];
    double high = (half.y + screen->slack) * screen->per_length[1];
    const ls_grid_def *def = &screen->grid->def;
    double left = larger(x - wide, 0), right = smaller(x + wide, screen->count[0] - 0.5);
    double low = larger(y - high, 0), top = smaller(y + high, screen->count[1] - 0.5);
    if (right < 0 || top < 0 || left > screen->count[0] || low > screen->count[1]) {
        return false;
    }
    if ((right - left + 1) * (top - low + 1) > LSI_MOST_SCREENED_TILES) {
        return true;
    }
    for (int row = (int)low; row <= (int)top; row++) {
        for (int column = (int)left; column <= (int)right; column++) {
            if (def->tiles[row * def->columns + column] > 0) {
                return true;
            }
        }
    }
    return false;
}

#endif
