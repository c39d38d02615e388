/* A grid of tiles, which is its own index. */
#include "lattice.h"
#include "surface_kind.h"

ls_grid_def ls_grid_defaults(void) {
    return (ls_grid_def){.size = {1, 1, 1}};
}

static const char *tile_shape_fault(const ls_surface *shape, lsi_surface_check *check,
                                    lsi_extent *extent) {
    const char *fault = shape ? lsi_part_fault(shape, check) : "a surface is missing";
    if (fault) {
        return fault;
    }
    bool can_change = false;
    surface_revision(shape, &can_change);
    return surface_row(shape)->extent(shape, extent) && !can_change
               ? NULL
               : "a tile's shape cannot hold a ground, plane, heightmap, grid or casting function";
}

const char *ls_tile_shape_check(const ls_surface *shape) {
    lsi_surface_check check = {0};
    lsi_extent extent;
    return tile_shape_fault(shape, &check, &extent);
}

static bool is_tile_size(double size) {
    return size >= 1 / LS_LARGEST && is_sane(size);
}

static bool is_grid_sound(const ls_grid_def *def) {
    double count = (double)def->columns * def->rows * larger(def->layers, 1);
    return def->tiles && def->columns > 0 && def->rows > 0 && def->layers >= 0 &&
           count <= LS_MAX_TILES && is_tile_size(def->size.x) && is_tile_size(def->size.y) &&
           (def->layers == 0 || is_tile_size(def->size.z)) && is_sane_vector(def->origin) &&
           def->shape_count >= 0 && (def->shape_count == 0 || def->shapes);
}

ls_status ls_grid_init(ls_grid *grid, const ls_grid_def *def) {
    if (!(grid && def && is_grid_sound(def))) {
        return LS_INVALID;
    }
    ls_grid made = {.def = *def};
    made.def.size.z = def->layers > 0 ? def->size.z : 0;
    made.grain = largest_component(made.def.size) / 2;
    lsi_surface_check check = {0};
    for (int i = 0; i < def->shape_count; i++) {
        lsi_extent extent;
        if (tile_shape_fault(&def->shapes[i], &check, &extent)) {
            return LS_INVALID;
        }
        made.overhang = most_of(made.overhang, most_of(scaled(extent.bounds.min, -1),
                                                       sub(extent.bounds.max, made.def.size)));
        made.grain = smaller(made.grain, extent.grain);
    }
    /* In 2D, shapes such as polygons are endless along z, as the grid itself is. */
    made.overhang.z = def->layers > 0 ? made.overhang.z : 0;
    made.depth = check.deepest;
    made.has_curves = check.has_curves;
    *grid = made;
    return LS_OK;
}

ls_status ls_grid_set(ls_grid *grid, int column, int row, int layer, int value) {
    if (!(grid && has_tile(&grid->def, column, row, layer))) {
        return LS_INVALID;
    }
    int *tile = tile_at(&grid->def, column, row, layer);
    grid->revision += *tile != value;
    *tile = value;
    return LS_OK;
}

ls_surface ls_surface_grid(const ls_grid *grid) {
    return (ls_surface){.kind = LS_SURFACE_GRID, .as.grid = grid};
}

static const char *grid_surface_fault(const ls_surface *surface, lsi_surface_check *check) {
    if (!surface->as.grid) {
        return "a grid is missing";
    }
    check->has_curves |= surface->as.grid->has_curves;
    return lsi_depth_fault(check, surface->as.grid->depth);
}

/* Neighbours get the very same number for the side that they share. */
LSI_INLINE ls_vec3 tile_corner(const ls_grid_def *def, int column, int row, int layer) {
    return add(def->origin, vec3(column * def->size.x, row * def->size.y, layer * def->size.z));
}

static bool grid_surface_extent(const ls_surface *surface, lsi_extent *extent) {
    const ls_grid *grid = surface->as.grid;
    const ls_grid_def *def = &grid->def;
    ls_vec3 corners[2] = {def->origin, tile_corner(def, def->columns, def->rows, def->layers)};
    lsi_bounds bounds = widened(bounds_of(corners, 2, 0), grid->overhang);
    *extent = (lsi_extent){def->layers > 0 ? bounds : at_every_z(bounds), grid->grain};
    return true;
}

static void survey_full_tile(lsi_survey *survey, const ls_grid *grid) {
    const ls_label *at = &survey->source.label;
    lsi_bounds box = {
        sub(tile_corner(&grid->def, at->column, at->row, at->layer), survey->view.origin),
        sub(tile_corner(&grid->def, at->column + 1, at->row + 1, at->layer + 1),
            survey->view.origin)};
    lsi_solid solid;
    begin_solid(survey, &solid);
    place_box(box, grid->def.layers == 0, &solid);
    finish_solid(survey, &solid);
    survey->grid = grid;
    survey->meet(survey, &solid);
    survey->grid = NULL;
}

static void survey_solid_tile(lsi_survey *survey, const ls_grid *grid, const int *tile, int column,
                              int row, int layer) {
    const ls_grid_def *def = &grid->def;
    lsi_source outer = survey->source;
    survey->source.label = (ls_label){outer.label.tag, *tile, column, row, layer};
    survey->source.identity = tile;
    if (*tile > def->shape_count) {
        survey_full_tile(survey, grid);
    } else {
        ls_vec3 origin = survey->view.origin;
        ls_vec3 corner = tile_corner(def, column, row, layer);
        survey->view.origin = sub(origin, corner);
        survey->skin =
            LSI_PLACE_SKIN * (largest_component(def->origin) + largest_component(corner));
        lsi_survey_surface(survey, &def->shapes[*tile - 1]);
        survey->view.origin = origin;
        survey->skin = 0;
    }
    survey->source = outer;
}

LSI_INLINE void survey_tile(lsi_survey *survey, const void *owner, int column, int row, int layer) {
    const ls_grid *grid = owner;
    const int *tile = tile_at(&grid->def, column, row, layer);
    if (*tile > 0) {
        survey_solid_tile(survey, grid, tile, column, row, layer);
    }
}

static void grid_surface_survey(lsi_survey *survey, const ls_surface *surface) {
    const ls_grid *grid = surface->as.grid;
    const ls_grid_def *def = &grid->def;
    double skin = 64 * LSI_PLACE_SKIN * largest_component(def->origin);
    lsi_lattice lattice = {sub(def->origin, survey->view.origin),
                           def->size,
                           add(grid->overhang, each(skin)),
                           {def->columns, def->rows, def->layers}};
    survey_lattice(&lattice, survey, survey_tile, grid);
}

static unsigned long grid_surface_revision(const ls_surface *surface, bool *can_change) {
    *can_change = true;
    return surface->as.grid->revision;
}
