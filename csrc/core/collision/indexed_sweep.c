/* The flight is cut into windows, each so nearly straight that a thin region round its chord holds
 * it. The index is surveyed along each in turn. Windows only pick the solids: each of those is
 * swept over the whole time, so the answer is the same as with no index. */
#include "indexed_sweep.h"

#define INDEXED_WINDOW_TICKS 4

/* In skins: more than any sweep or seam looks at. */
#define WINDOW_SLACK 64
#define SAG_SAFETY 1.001

/* A window is resized to this share of the length that would just fit, within these factors. */
#define FIT_SHARE 0.9
#define MOST_SHRINKING 0.125
#define LEAST_SHRINKING 0.7
#define MOST_STRETCHING 2

typedef struct indexed_pass {
    lsi_sweep *sweep;
    double from, to;      /* of the whole sweep */
    double opens, closes; /* of the window */
    double room;          /* how much wider the region is than it need be */
    bool is_last;         /* the window reaches the end, or the earliest touch so far */
} indexed_pass;

/* Sets the survey's region to hold the window, and gives how much wider that makes it than a window
 * of no length would. */
static double survey_window(indexed_pass *pass) {
    lsi_piece *piece = pass->sweep->piece;
    ls_vec3 hull[LSI_HULL_POINTS];
    int count = lsi_piece_hull(piece, pass->opens, pass->closes, hull);
    ls_vec3 last = hull[count - 1];
    double travel = largest_component(sub(last, hull[0]));
    double stray = lsi_hull_sag(hull, count) * SAG_SAFETY + WINDOW_SLACK * LSI_TRAVEL_SKIN * travel;
    double skin =
        piece->place_skin + LSI_TRAVEL_SKIN * (piece->prior_size + largest_component(hull[0]));
    survey_along(&pass->sweep->survey, hull[0], last, stray + 4 * WINDOW_SLACK * skin + pass->room);
    return stray - skin;
}

static void sweep_found_solid(lsi_survey *survey, const lsi_solid *solid) {
    indexed_pass *pass = survey->context;
    lsi_sweep *sweep = pass->sweep;
    lsi_sweep_solid(sweep, solid, pass->from, sweep_limit(sweep, pass->to));
    if (sweep_limit(sweep, pass->to) < pass->closes) {
        pass->closes = larger(sweep_limit(sweep, pass->to), pass->opens);
        pass->is_last = true;
        survey_window(pass);
    }
}

/* An integrated flight is many short pieces. So that the next few can be passed over, this finds
 * the free space round the start: out to the bounds, or else as far as it widens the region. */
static double room_for_next_pieces(lsi_sweep *sweep, const lsi_extent *extent) {
    const lsi_piece *piece = sweep->piece;
    if (has_closed_form(piece->projectile)) {
        return 0;
    }
    ls_vec3 start = add(piece->origin, piece->terms[0]);
    ls_vec3 outside = most_of(sub(extent->bounds.min, start), sub(start, extent->bounds.max));
    double gap = larger(outside.x, larger(outside.y, outside.z)) -
                 outer_radius(&sweep->survey.view.shape) - WINDOW_SLACK * piece->place_skin;
    double travel = largest_component(piece->terms[1]) * piece->to;
    bool pays = gap < extent->grain && 3 * travel < extent->grain && extent->grain < LSI_INFINITY;
    double room = pays ? extent->grain : 0;
    sweep->free.radius = smaller(sweep->free.radius, larger(gap, room));
    return room;
}

void lsi_sweep_indexed(lsi_sweep *sweep, const ls_surface *surface, double from, double to) {
    const lsi_surface_kind *kind = surface_row(surface);
    lsi_survey *survey = &sweep->survey;
    lsi_extent extent;
    kind->extent(surface, &extent);
    indexed_pass pass = {sweep, from, to, from, from, room_for_next_pieces(sweep, &extent), false};
    survey->meet = sweep_found_solid;
    survey->context = &pass;
    double allowed = extent.grain + outer_radius(&survey->view.shape) / 2;
    double span = to - from;
    while (pass.opens <= sweep_limit(sweep, to) && survey_goes_on(survey, INDEXED_WINDOW_TICKS)) {
        pass.closes = smaller(pass.opens + span, sweep_limit(sweep, to));
        pass.is_last = pass.closes == sweep_limit(sweep, to);
        span = pass.closes - pass.opens;
        /* A window strays from its chord by the square of its length. */
        double fit = sqrt(allowed / larger(survey_window(&pass), 0));
        if (!region_meets(&survey->region, survey->view.origin, &extent.bounds)) {
            fit = MOST_STRETCHING;
        } else if (fit < 1 && span > LSI_SHORTEST_WINDOW * pass.opens) {
            span *= clamped(FIT_SHARE * fit, MOST_SHRINKING, LEAST_SHRINKING);
            continue;
        } else {
            kind->survey(survey, surface);
        }
        if (pass.is_last) {
            break;
        }
        pass.opens = pass.closes;
        span *= clamped(FIT_SHARE * fit, 1, MOST_STRETCHING);
    }
    survey->context = NULL;
}

/* The solid that the ball is deepest in. */
typedef struct deepest_solid {
    ls_vec3 place, side;
    double skin, gap;
    lsi_solid solid;
} deepest_solid;

static void keep_deepest(lsi_survey *survey, const lsi_solid *solid) {
    deepest_solid *deepest = survey->context;
    double skin = deepest->skin + solid->skin;
    double gap = solid_nearest(solid, deepest->place, skin, deepest->side).gap - skin;
    if (survey_goes_on(survey, 2) && gap <= deepest->gap) {
        deepest->gap = gap;
        deepest->solid = *solid;
    }
}

double lsi_leave_indexed(lsi_sweep *sweep, const ls_surface *surface, double from, double to) {
    deepest_solid deepest;
    lsi_survey survey;
    survey_start(&survey, &sweep->survey.view, keep_deepest, &deepest);
    deepest.side = sweep->departure.side;
    while (from <= to && survey_goes_on(&survey, INDEXED_WINDOW_TICKS)) {
        ls_state state = piece_state(sweep->piece, from);
        deepest.place = state.position;
        deepest.skin = piece_skin(sweep->piece, state, from);
        deepest.gap = DBL_MAX;
        survey_along(&survey, state.position, state.position, 4 * deepest.skin);
        lsi_survey_surface(&survey, surface);
        double time = deepest.gap <= 0 ? lsi_leave_solid(sweep, &deepest.solid, from, to) : from;
        if (!(time > from)) {
            return from;
        }
        from = time;
    }
    return LSI_INFINITY;
}
