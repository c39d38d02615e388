/* Making a heightmap, and reading and changing its heights. heightmap_surface.c flies over it. */
#include "../math/vector.h"

ls_heightmap_def ls_heightmap_defaults(void) {
    return (ls_heightmap_def){.rows = 1, .spacing = 1};
}

static bool is_sound(const ls_heightmap_def *def) {
    return def->heights && def->columns >= 2 && def->rows >= (def->z_up ? 2 : 1) &&
           def->columns <= LS_MAX_HEIGHTS / def->rows && def->spacing >= 1 / LS_LARGEST &&
           is_sane(def->spacing) && is_sane_vector(def->origin);
}

ls_status ls_heightmap_init(ls_heightmap *map, const ls_heightmap_def *def) {
    if (!(map && def && is_sound(def))) {
        return LS_INVALID;
    }
    double least = LSI_INFINITY;
    double most = -LSI_INFINITY;
    for (int i = 0; i < def->columns * def->rows; i++) {
        if (!is_sane(def->heights[i])) {
            return LS_INVALID;
        }
        least = smaller(least, def->heights[i]);
        most = larger(most, def->heights[i]);
    }
    *map = (ls_heightmap){*def, least, most, 0};
    return LS_OK;
}

ls_status ls_heightmap_set(ls_heightmap *map, int column, int row, double height) {
    if (!(map && column >= 0 && column < map->def.columns && row >= 0 && row < map->def.rows &&
          is_sane(height))) {
        return LS_INVALID;
    }
    map->def.heights[column * map->def.rows + row] = height;
    map->least = smaller(map->least, height);
    map->most = larger(map->most, height);
    map->revision++;
    return LS_OK;
}

/* The height at a place on the map, measured in cells. */
static double height_within(const ls_heightmap_def *def, double along, double aside) {
    int column = (int)smaller(along, def->columns - 2);
    int row = def->rows > 1 ? (int)smaller(aside, def->rows - 2) : 0;
    const double *near = &def->heights[column * def->rows + row];
    const double *far = near + def->rows;
    along -= column;
    aside -= row;
    if (def->rows == 1) {
        return near[0] + (far[0] - near[0]) * along;
    }
    return along >= aside ? near[0] + (far[0] - near[0]) * along + (far[1] - far[0]) * aside
                          : near[0] + (near[1] - near[0]) * aside + (far[1] - near[1]) * along;
}

ls_status ls_heightmap_ground(const ls_heightmap *map, ls_vec3 place, ls_vec3 *ground) {
    if (!(map && ground && is_sane_vector(place))) {
        return LS_INVALID;
    }
    const ls_heightmap_def *def = &map->def;
    ls_vec3 offset = sub(place, def->origin);
    double along = offset.x / def->spacing;
    double aside = def->rows > 1 ? (def->z_up ? offset.y : offset.z) / def->spacing : 0;
    /* The far edge, as the caller works it out, may be a rounding beyond ours. */
    double blur = 4 * DBL_EPSILON * (largest_component(place) + largest_component(def->origin)) /
                  def->spacing;
    double column = clamped(along, 0, def->columns - 1);
    double row = clamped(aside, 0, def->rows - 1);
    if (fabs(column - along) > blur || fabs(row - aside) > blur) {
        return LS_NEVER;
    }
    double height = height_within(def, column, row);
    *ground = def->z_up ? vec3(place.x, place.y, def->origin.z + height)
                        : vec3(place.x, def->origin.y + height, place.z);
    return LS_OK;
}
