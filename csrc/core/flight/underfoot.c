#include "underfoot.h"

#include "../trajectory/leg.h"

/* A ball is on a face if it is within this many skins, and their normals differ by this little. */
#define ON_FACE 16
#define SAME_NORMAL 1e-9

/* In skins: how far a feeler reaches for a face that the ball is on. */
#define FEELER_DEPTH (64 * ON_FACE)

bool lsi_feel(const lsi_sweep *sweep, const ls_surface *surface, ls_vec3 place, ls_vec3 path,
              ls_vec3 normal, lsi_touch *touch) {
    const lsi_piece *gliding = sweep->piece;
    lsi_leg leg;
    leg_start(&leg, (lsi_launch){.state = {add(gliding->origin, place), path}});
    leg.prior_size = larger(gliding->prior_size, largest_component(place));
    lsi_piece piece;
    lsi_leg_coast(gliding->projectile, &leg, &piece);
    piece.to = piece.end = piece.ends = 1;
    lsi_sweep feeler = *sweep;
    feeler.piece = &piece;
    feeler.departure.came_off = normal;
    lsi_sweep_surface(&feeler, surface, 0, 1);
    *touch = feeler.touch;
    return !feeler.failed;
}

ls_vec3 lsi_free_lift(const lsi_sweep *sweep, const ls_surface *surface, ls_vec3 place,
                      ls_vec3 lift) {
    lsi_sweep clear = *sweep;
    clear.touch.time = LSI_INFINITY;
    clear.departure.came_from = lift;
    clear.starts_clear = false;
    lsi_touch touch;
    lsi_feel(&clear, surface, place, lift, unit_or(lift, sweep->departure.came_off), &touch);
    return touch.time <= 1 && hover_over(&touch) == 0 ? scaled(lift, touch.time) : lift;
}

typedef struct depth_search {
    const lsi_sweep *sweep;
    ls_vec3 place;
    double skin;
} depth_search;

static void stop_if_sunk(lsi_survey *survey, const lsi_solid *solid) {
    const depth_search *search = survey->context;
    double skin = search->skin + solid->skin;
    double gap = solid_nearest(solid, search->place, skin, search->sweep->departure.side).gap;
    survey->is_done |= !solid->is_one_way && gap < -sweep_inside_depth(search->sweep) * skin;
}

bool lsi_starts_sunk(const lsi_sweep *sweep, const ls_surface *surface) {
    double from = sweep->piece->from;
    ls_state state = piece_state(sweep->piece, from);
    depth_search search = {sweep, state.position, piece_skin(sweep->piece, state, from)};
    lsi_survey survey;
    survey_start(&survey, &sweep->survey.view, stop_if_sunk, &search);
    survey_along(&survey, state.position, state.position, search.skin);
    lsi_survey_surface(&survey, surface);
    return survey.is_done;
}

/* The search for the solid that carries the ball furthest from one moment. */
typedef struct carrier_search {
    const lsi_sweep *sweep;
    ls_vec3 normal, place;
    double from, to, skin;

    /* Of the best so far. */
    double leaves;    /* when the ball is clear of it */
    double overshoot; /* how far past its flat part the ball is by then */
    double gap, radius;
    bool slips_off; /* halfway to `leaves`, it has already drifted past the edge */
} carrier_search;

static void try_carrier(lsi_survey *survey, const lsi_solid *solid) {
    carrier_search *search = survey->context;
    double skin = search->skin + solid->skin;
    lsi_nearest nearest = solid_nearest(solid, search->place, ON_FACE * skin, search->normal);
    if (fabs(nearest.gap) > ON_FACE * skin ||
        largest_component(sub(nearest.normal, search->normal)) > SAME_NORMAL) {
        return;
    }
    lsi_solid widened = *solid;
    widened.skin += ON_FACE * skin;
    double leaves = lsi_leave_solid(search->sweep, &widened, search->from, search->to);
    if (!(leaves > search->leaves)) {
        return;
    }
    search->leaves = leaves;
    search->gap = nearest.gap;
    search->radius = solid->radius;
    ls_state halfway =
        piece_state(search->sweep->piece, (search->from + smaller(leaves, search->to)) / 2);
    search->slips_off =
        solid_nearest(solid, halfway.position, skin, search->normal).gap > fabs(nearest.gap) + skin;
    survey->is_done = leaves > search->to;
    if (!survey->is_done) {
        ls_vec3 place = piece_state(search->sweep->piece, leaves).position;
        ls_vec3 tilted = solid_nearest(solid, place, skin, search->normal).normal;
        search->overshoot = solid->radius * length(across(tilted, search->normal));
    }
}

static carrier_search find_carrier(const lsi_sweep *sweep, const ls_surface *surface,
                                   ls_vec3 normal, double from, double to) {
    ls_state state = piece_state(sweep->piece, from);
    carrier_search search = {sweep, normal, state.position, from, to, .leaves = from};
    search.skin = piece_skin(sweep->piece, state, from);
    lsi_survey survey;
    survey_start(&survey, &sweep->survey.view, try_carrier, &search);
    survey_along(&survey, state.position, state.position, 2 * ON_FACE * search.skin);
    lsi_survey_surface(&survey, surface);
    return search;
}

/* A point or a box that runs along a wall also runs along the edges of the faces buried in it. A
 * feeler tells those apart, but finds nothing under a ball that is slipping off the side. */
static bool is_exposed(const lsi_sweep *sweep, const ls_surface *surface,
                       const carrier_search *found) {
    if (found->radius > 0 || found->slips_off || sweep->survey.view.is_flat ||
        !surface_row(surface)->has_seams) {
        return true;
    }
    double time = (found->from + smaller(found->leaves, found->to)) / 2;
    ls_state state = piece_state(sweep->piece, time);
    double depth = FEELER_DEPTH * piece_skin(sweep->piece, state, time);
    lsi_touch touch;
    lsi_feel(sweep, surface, state.position, scaled(found->normal, -depth), found->normal, &touch);
    return touch.time <= 1;
}

lsi_flat_run lsi_flat_run_of(const lsi_sweep *sweep, const ls_surface *surface, ls_vec3 normal,
                             double to) {
    lsi_flat_run run = {0, 0, false};
    for (double from = 0; !is_spent(sweep_budget(sweep));) {
        carrier_search found = find_carrier(sweep, surface, normal, from, to);
        if (!(found.leaves > from && is_exposed(sweep, surface, &found))) {
            break;
        }
        run.gap = from == 0 ? found.gap : run.gap;
        if (found.leaves > to) {
            /* Over so short a way, a curved face cannot be told from a flat one. It need not be. */
            run.until = LSI_INFINITY;
            break;
        }
        ls_state last = piece_state(sweep->piece, found.leaves);
        if (length(last.position) > 2 * found.overshoot) {
            double late = found.overshoot / length(last.velocity);
            run.until = found.leaves - smaller(late, found.leaves / 2);
            run.is_sharp = found.radius == 0;
        }
        from = found.leaves;
    }
    return run;
}
