#include "heightmap_cells.h"

static double solid_side_sign(const lsi_view *view, const ls_heightmap *map, ls_vec3 axis) {
    double gravity = dot(view->gravity, axis);
    if (gravity != 0) {
        return gravity < 0 ? 1 : -1;
    }
    const ls_heightmap_def *def = &map->def;
    ls_vec3 min = def->origin;
    double width = (def->rows - 1) * def->spacing;
    ls_vec3 place = view->home;
    place.x = clamped(place.x, min.x, min.x + (def->columns - 1) * def->spacing);
    place.y = def->z_up ? clamped(place.y, min.y, min.y + width) : place.y;
    place.z = def->z_up ? place.z : clamped(place.z, min.z, min.z + width);
    ls_vec3 ground = place;
    ls_heightmap_ground(map, place, &ground);
    return dot(sub(place, ground), axis) >= -LSI_PLACE_SKIN * largest_component(place) ? 1 : -1;
}

lsi_heightmap_view lsi_heightmap_view_of(const lsi_survey *survey, lsi_piece *piece,
                                         const ls_heightmap *map) {
    const lsi_view *view = &survey->view;
    const ls_heightmap_def *def = &map->def;
    ls_vec3 axis = def->z_up ? vec3(0, 0, 1) : vec3(0, 1, 0);
    double sign = solid_side_sign(view, map, axis);
    double size = largest_component(def->origin) + largest_component(view->origin) + def->spacing +
                  outer_radius(&view->shape);
    return (lsi_heightmap_view){
        .def = def,
        .survey = survey,
        .piece = piece,
        .corner = sub(def->origin, view->origin),
        .aside = def->rows == 1 ? zero_vector() : vec3(0, def->z_up, !def->z_up),
        .up = scaled(axis, sign),
        .sign = sign,
        .top = sign > 0 ? map->most : -map->least,
        .per_cell = 1 / def->spacing,
        .radius = outer_radius(&view->shape),
        .skin = 2 * LSI_PLACE_SKIN * size,
    };
}

void lsi_bound_window(const lsi_heightmap_view *terrain, lsi_map_window *window) {
    ls_vec3 min = in_own_axes(terrain, window->hull[0]);
    ls_vec3 max = min;
    for (int i = 1; i < window->count; i++) {
        ls_vec3 point = in_own_axes(terrain, window->hull[i]);
        min = least_of(min, point);
        max = most_of(max, point);
    }
    double size = terrain->piece->prior_size + largest_component(window->hull[window->count - 1]);
    window->margin = terrain->radius + 4 * terrain->skin + 16 * LSI_TRAVEL_SKIN * size;
    window->min = min;
    window->max = max;
}

double lsi_cell_top(const lsi_heightmap_view *terrain, int column, int row) {
    int rows = terrain->def->rows;
    int next = rows > 1;
    const double *near = &terrain->def->heights[column * rows + row];
    const double *far = near + rows;
    return terrain->sign > 0 ? larger(larger(near[0], near[next]), larger(far[0], far[next]))
                             : -smaller(smaller(near[0], near[next]), smaller(far[0], far[next]));
}

static ls_vec3 vertex(const lsi_heightmap_view *terrain, int column, int row) {
    const ls_heightmap_def *def = terrain->def;
    double height = terrain->sign * def->heights[column * def->rows + row];
    ls_vec3 point = add_scaled(terrain->corner, terrain->aside, row * def->spacing);
    point = add_scaled(point, terrain->up, height);
    return vec3(point.x + column * def->spacing, point.y, def->rows > 1 ? point.z : 0);
}

void lsi_place_prism(const lsi_heightmap_view *terrain, int column, int row, int half,
                     lsi_solid *prism) {
    ls_vec3 *top = prism->points;
    begin_solid(terrain->survey, prism);
    prism->kind = LSI_PRISM;
    prism->up = terrain->up;
    top[0] = vertex(terrain, column, row);
    ls_vec3 other_edge = vec3(0, 0, 1);
    if (terrain->def->rows == 1) {
        prism->corners = 2;
        top[1] = vertex(terrain, column + 1, row);
    } else {
        prism->corners = 3;
        top[1] = vertex(terrain, column + 1, row + 1);
        top[2] = vertex(terrain, column + 1 - half, row + half);
        other_edge = sub(top[2], top[0]);
    }
    ls_vec3 normal = unit_or(cross(sub(top[1], top[0]), other_edge), terrain->up);
    prism->normal = without_minus_zero(scaled(normal, dot(normal, terrain->up) < 0 ? -1 : 1));
    prism->skin =
        terrain->skin + LSI_PLACE_SKIN * (largest_component(top[0]) + largest_component(top[1]));
    finish_solid(terrain->survey, prism);
}

lsi_prism_scan lsi_prisms_under(const lsi_heightmap_view *terrain, const lsi_map_window *window) {
    ls_vec3 low = scaled(sub(window->min, each(window->margin)), terrain->per_cell);
    ls_vec3 high = scaled(add(window->max, each(window->margin)), terrain->per_cell);
    lsi_cell_range columns = cells_between(low.x, high.x, terrain->def->columns - 1);
    lsi_cell_range rows = {0, 0};
    if (terrain->def->rows > 1) {
        rows = cells_between(low.y, high.y, terrain->def->rows - 1);
    }
    return (lsi_prism_scan){window, columns, rows, columns.first, rows.first, 0};
}

static double outside_cell(double min, double max, int cell, double spacing) {
    return larger(larger(cell * spacing - max, min - (cell + 1) * spacing), 0);
}

LSI_INLINE bool is_near_cell(const lsi_heightmap_view *terrain, const lsi_map_window *window,
                             int column, int row) {
    double above = window->min.z - lsi_cell_top(terrain, column, row);
    if (above > window->margin) {
        return false;
    }
    double along = outside_cell(window->min.x, window->max.x, column, terrain->def->spacing);
    double aside = outside_cell(window->min.y, window->max.y, row, terrain->def->spacing);
    return square(larger(above, 0)) + square(along) + square(aside) <= square(window->margin);
}

bool lsi_prisms_find_cell(const lsi_heightmap_view *terrain, lsi_prism_scan *scan) {
    int row = scan->row;
    for (int column = scan->column; column <= scan->columns.last; column++) {
        for (; row <= scan->rows.last; row++) {
            if (is_near_cell(terrain, scan->window, column, row)) {
                scan->column = column;
                scan->row = row;
                return true;
            }
        }
        row = scan->rows.first;
    }
    return false;
}

static bool is_above(const lsi_map_window *window, const lsi_solid *prism) {
    for (int i = 0; i < window->count; i++) {
        double height = dot(sub(window->hull[i], prism->points[0]), prism->normal);
        if (height <= window->margin + 2 * prism->skin) {
            return false;
        }
    }
    return true;
}

bool lsi_prisms_next(const lsi_heightmap_view *terrain, lsi_prism_scan *scan, lsi_solid *prism) {
    while (scan->half > 0 || lsi_prisms_find_cell(terrain, scan)) {
        lsi_place_prism(terrain, scan->column, scan->row, scan->half, prism);
        scan->half = scan->half == 0 && terrain->def->rows > 1;
        scan->row += scan->half == 0;
        if (!is_above(scan->window, prism)) {
            return true;
        }
    }
    return false;
}

double lsi_deepest_prism(const lsi_heightmap_view *terrain, double time, lsi_solid *deepest) {
    ls_state state = piece_state(terrain->piece, time);
    double skin = piece_skin(terrain->piece, state, time);
    double least = LSI_INFINITY;
    lsi_map_window spot;
    spot.hull[0] = state.position;
    spot.count = 1;
    lsi_bound_window(terrain, &spot);
    double slack = spot.margin - terrain->radius;
    lsi_prism_scan scan = lsi_prisms_under(terrain, &spot);
    lsi_solid prism;
    while (lsi_prisms_next(terrain, &scan, &prism)) {
        double own_skin = skin + prism.skin;
        double gap = solid_nearest(&prism, state.position, own_skin, terrain->up).gap;
        if (gap / own_skin < least) {
            least = gap / own_skin;
            *deepest = prism;
            spot.margin = smaller(spot.margin, larger(terrain->radius + gap, 0) + slack);
        }
    }
    return least;
}
