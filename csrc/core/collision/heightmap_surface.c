/* The flight over a heightmap is cut into windows of a few cells, and only the prisms that reach
 * into a window are swept. */
#include "heightmap_cells.h"
#include "surface_kind.h"

/* How wide a window is in the open, and near the ground. */
#define WIDE_CELLS 6
#define NARROW_CELLS 1.5

/* An approach stops this share of the way short, since the skin grows on the way. */
#define STOP_SHORT 1e-9

#define MOST_APPROACHES 16
#define MOST_FITS 60

/* Of the factor that takes a window to the wanted width. From NEAR_FIT up, it is near enough. */
#define MOST_GROWTH 4
#define NEAR_FIT 0.6
#define LEAST_GROWTH (1.0 / 64)

#define WINDOW_TICKS 10

ls_surface ls_surface_heightmap(const ls_heightmap *map) {
    return (ls_surface){.kind = LS_SURFACE_HEIGHTMAP, .as.heightmap = map};
}

static const char *heightmap_surface_fault(const ls_surface *surface, lsi_surface_check *check) {
    (void)check;
    return surface->as.heightmap ? NULL : "a heightmap is missing";
}

static unsigned long heightmap_surface_revision(const ls_surface *surface, bool *can_change) {
    *can_change = true;
    return surface->as.heightmap->revision;
}

static void survey_cell(lsi_survey *survey, const void *owner, int column, int y, int z) {
    const lsi_heightmap_view *terrain = owner;
    const lsi_region *region = &survey->region;
    int row = y + z; /* one of these axes is the height, which has no cells */
    double lowest = in_own_axes(terrain, region->start).z +
                    smaller(dot(region->along, terrain->up), 0) -
                    box_support(region->margin, terrain->up);
    bool is_near = lowest <= lsi_cell_top(terrain, column, row) + 64 * terrain->skin;
    for (int half = 0; half < (terrain->def->rows > 1 ? 2 : 1) && is_near; half++) {
        lsi_solid prism;
        lsi_place_prism(terrain, column, row, half, &prism);
        survey->meet(survey, &prism);
    }
}

static void heightmap_surface_survey(lsi_survey *survey, const ls_surface *surface) {
    lsi_heightmap_view terrain = lsi_heightmap_view_of(survey, NULL, surface->as.heightmap);
    const ls_heightmap_def *def = terrain.def;
    int rows = def->rows - 1;
    lsi_lattice lattice = {terrain.corner,
                           each(def->spacing),
                           each(64 * terrain.skin),
                           {def->columns - 1, def->z_up ? rows : 0, def->z_up ? 0 : rows}};
    survey_lattice(&lattice, survey, survey_cell, &terrain);
}

/* A piece turns back only a few times, so it cannot cross more cells than this. */
static long most_windows(const lsi_heightmap_view *terrain) {
    return 1000 + 16L * (terrain->def->columns + terrain->def->rows);
}

static double leave_prisms(const lsi_sweep *sweep, const lsi_heightmap_view *terrain, double from,
                           double to) {
    lsi_solid prism;
    for (int i = 0;
         i < most_windows(terrain) && from <= to && lsi_deepest_prism(terrain, from, &prism) <= 1;
         i++) {
        double time = lsi_leave_solid(sweep, &prism, from, to);
        if (!(time > from)) {
            break;
        }
        from = time;
    }
    return from;
}

static double heightmap_surface_leave(lsi_sweep *sweep, const ls_surface *surface, double from,
                                      double to) {
    lsi_heightmap_view terrain =
        lsi_heightmap_view_of(&sweep->survey, sweep->piece, surface->as.heightmap);
    return leave_prisms(sweep, &terrain, from, to);
}

/* Skips the time that the ball spends above the highest point, or beyond the edges. */
static double approach(const lsi_heightmap_view *terrain, double from, double to) {
    const ls_heightmap_def *def = terrain->def;
    ls_vec3 axes[5] = {terrain->up, vec3(1, 0, 0), vec3(-1, 0, 0), terrain->aside,
                       scaled(terrain->aside, -1)};
    double bounds[5] = {terrain->top, (def->columns - 1) * def->spacing, 0,
                        (def->rows - 1) * def->spacing, 0};
    for (int i = 0; i < MOST_APPROACHES && from <= to; i++) {
        ls_state state = piece_state(terrain->piece, from);
        double slack =
            def->spacing / 4 + 16 * (terrain->skin + piece_skin(terrain->piece, state, from));
        double margin = terrain->radius + slack;
        double start = from;
        for (int side = 0; side < 5 && from == start; side++) {
            double level = dot(terrain->corner, axes[side]) + bounds[side] + margin;
            double gap = dot(state.position, axes[side]) - level;
            if (gap > slack) {
                lsi_barrier barrier = {axes[side], level + STOP_SHORT * gap, 0, 0};
                from = lsi_piece_crossing(terrain->piece, &barrier, from, to);
            }
        }
        if (from == start) {
            break;
        }
    }
    return from;
}

/* Shortens `*span` until the window from `from` is about this many cells wide. Returns by how much
 * the next may be longer. */
static double fit_window(const lsi_heightmap_view *terrain, double from, double cells_wide,
                         double *span, lsi_map_window *window) {
    for (int attempt = 0;; attempt++) {
        window->count = lsi_piece_hull(terrain->piece, from, from + *span, window->hull);
        lsi_bound_window(terrain, window);
        double width = larger(window->max.x - window->min.x, window->max.y - window->min.y);
        double wanted = cells_wide * (terrain->def->spacing + window->margin / 4);
        double growth = smaller(wanted / width, MOST_GROWTH);
        if (growth >= NEAR_FIT || attempt == MOST_FITS || *span <= LSI_SHORTEST_WINDOW * from) {
            return growth;
        }
        *span *= larger(growth, LEAST_GROWTH);
    }
}

/* Returns `from`, unless the ball is under the ground then: if so, the time at which it is out. */
static double sweep_window(lsi_sweep *sweep, const lsi_heightmap_view *terrain,
                           lsi_prism_scan *scan, double from, double to) {
    lsi_solid prism;
    if (!lsi_prisms_next(terrain, scan, &prism)) {
        return from;
    }
    lsi_solid deepest;
    double gap = lsi_deepest_prism(terrain, from, &deepest);
    if (gap < -sweep_inside_depth(sweep)) {
        sweep->was_inside = true;
        return larger(leave_prisms(sweep, terrain, from, sweep->piece->to),
                      from * (1 + DBL_EPSILON) + DBL_MIN);
    }
    /* A ball that slides along the ground grazes each prism that it comes to. */
    bool counts_grazes = sweep->counts_grazes;
    sweep->counts_grazes = counts_grazes && gap > 1;
    do {
        lsi_sweep_solid(sweep, &prism, from, sweep_limit(sweep, to));
    } while (!is_spent(sweep_budget(sweep)) && lsi_prisms_next(terrain, scan, &prism));
    sweep->counts_grazes = counts_grazes;
    return from;
}

static void heightmap_surface_sweep(lsi_sweep *sweep, const ls_surface *part, double from,
                                    double to) {
    lsi_heightmap_view terrain =
        lsi_heightmap_view_of(&sweep->survey, sweep->piece, part->as.heightmap);
    ls_state first = piece_state(terrain.piece, from);
    double headroom = in_own_axes(&terrain, first.position).z - terrain.top - terrain.radius;
    sweep->free.radius = smaller(sweep->free.radius, headroom - 16 * terrain.skin);
    double pace = length(across(first.velocity, terrain.up));
    double span = WIDE_CELLS * terrain.def->spacing / pace;
    double narrow_until = -1;
    bool may_be_away = true;
    for (int i = 0; i < most_windows(&terrain) && spend(sweep_budget(sweep), WINDOW_TICKS); i++) {
        to = sweep_limit(sweep, to);
        from = may_be_away ? approach(&terrain, from, to) : from;
        if (!(from <= to)) {
            return;
        }
        lsi_map_window window;
        bool is_narrow = from < narrow_until;
        span = smaller(larger(span, LSI_SHORTEST_WINDOW * from), to - from);
        double growth =
            fit_window(&terrain, from, is_narrow ? NARROW_CELLS : WIDE_CELLS, &span, &window);
        double until = span < to - from ? from + span : to;
        lsi_prism_scan scan = lsi_prisms_under(&terrain, &window);
        may_be_away = window.min.z - window.margin > terrain.top ||
                      scan.columns.first > scan.columns.last || scan.rows.first > scan.rows.last;
        if (!may_be_away && lsi_prisms_find_cell(&terrain, &scan)) {
            if (!is_narrow && growth < MOST_GROWTH) {
                narrow_until = until;
                span *= growth * NARROW_CELLS / WIDE_CELLS;
                continue;
            }
            double surfaces_at = sweep_window(sweep, &terrain, &scan, from, until);
            if (surfaces_at > from) {
                from = surfaces_at;
                continue;
            }
        }
        if (until == to) {
            return;
        }
        from = until;
        span *= growth;
    }
}
