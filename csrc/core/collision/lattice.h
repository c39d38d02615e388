/* The cells of a lattice that a survey's region meets: the index of grids and heightmaps. */
#ifndef LSI_LATTICE_H
#define LSI_LATTICE_H

#include "survey.h"

#define LSI_CELL_TICKS 0.125

typedef struct lsi_lattice {
    ls_vec3 corner;   /* the least, from the survey's origin */
    ls_vec3 size;     /* of a cell */
    ls_vec3 overhang; /* how far a cell's solids may stick out of it */
    int counts[3];    /* 0 for an axis that has one endless cell */
} lsi_lattice;

LSI_INLINE bool has_tile(const ls_grid_def *def, int column, int row, int layer) {
    return column >= 0 && column < def->columns && row >= 0 && row < def->rows && layer >= 0 &&
           (layer == 0 || layer < def->layers);
}

LSI_INLINE int *tile_at(const ls_grid_def *def, int column, int row, int layer) {
    LSI_ASSERT(has_tile(def, column, row, layer));
    return &def->tiles[(layer * def->rows + row) * def->columns + column];
}

typedef void lsi_cell_fn(lsi_survey *survey, const void *owner, int x, int y, int z);

typedef struct lsi_cell_range {
    int first, last;
} lsi_cell_range;

/* Those of `count` cells that lie between two places, which are in cells. It may be empty. */
LSI_INLINE lsi_cell_range cells_between(double low, double high, int count) {
    return (lsi_cell_range){(int)clamped(low, 0, count),
                            high >= 0 ? (int)smaller(high, count - 1) : -1};
}

/* The cells on one axis that a run of the region covers. */
LSI_INLINE lsi_cell_range cells_along(const lsi_lattice *lattice, const lsi_region *region,
                                      lsi_run run, int axis) {
    int count = lattice->counts[axis];
    if (count == 0) {
        return (lsi_cell_range){0, 0};
    }
    double start = component(region->start, axis) - component(lattice->corner, axis);
    double before = start + component(region->along, axis) * run.first;
    double after = start + component(region->along, axis) * run.last;
    double margin = component(region->margin, axis) + component(lattice->overhang, axis);
    double low = (smaller(before, after) - margin) / component(lattice->size, axis);
    double high = (larger(before, after) + margin) / component(lattice->size, axis);
    return cells_between(low, high, count);
}

/* Goes slice by slice across `major`, in order along the region, and stops where that now ends. */
LSI_INLINE void survey_slices(const lsi_lattice *lattice, int major, lsi_survey *survey,
                              lsi_cell_fn *visit, const void *owner) {
    const lsi_region *region = &survey->region;
    lsi_cell_range slices = cells_along(lattice, region, (lsi_run){0, 1}, major);
    bool is_backward = component(region->along, major) < 0;
    double size = component(lattice->size, major);
    double overhang = component(lattice->overhang, major);
    for (int i = 0; i <= slices.last - slices.first && survey_goes_on(survey, 1); i++) {
        int slice = is_backward ? slices.last - i : slices.first + i;
        lsi_run run = {0, 1};
        if (lattice->counts[major] > 0) {
            double low = component(lattice->corner, major) + slice * size;
            run = run_within(region, run, major, low - overhang, low + size + overhang);
        }
        if (run.first > run.last) {
            if (i > 0) {
                return;
            }
            continue;
        }
        lsi_cell_range own = {slice, slice};
        lsi_cell_range xs = major == 0 ? own : cells_along(lattice, region, run, 0);
        lsi_cell_range ys = major == 1 ? own : cells_along(lattice, region, run, 1);
        lsi_cell_range zs = major == 2 ? own : cells_along(lattice, region, run, 2);
        for (int z = zs.first; z <= zs.last; z++) {
            for (int y = ys.first; y <= ys.last; y++) {
                for (int x = xs.first; x <= xs.last && survey_goes_on(survey, LSI_CELL_TICKS);
                     x++) {
                    visit(survey, owner, x, y, z);
                }
            }
        }
    }
}

/* Inline, so that `visit` is too, and each axis gets a loop with its own constants. */
LSI_INLINE void survey_lattice(const lsi_lattice *lattice, lsi_survey *survey, lsi_cell_fn *visit,
                               const void *owner) {
    ls_vec3 along = survey->region.along;
    double x = fabs(along.x);
    double y = lattice->counts[1] > 0 ? fabs(along.y) : 0;
    double z = lattice->counts[2] > 0 ? fabs(along.z) : 0;
    if (z > larger(x, y)) {
        survey_slices(lattice, 2, survey, visit, owner);
    } else if (y > x) {
        survey_slices(lattice, 1, survey, visit, owner);
    } else {
        survey_slices(lattice, 0, survey, visit, owner);
    }
}

#endif
