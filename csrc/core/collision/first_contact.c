#include "first_contact.h"

#include "seam.h"

/* In skins: no sweep finds a contact this far off. */
#define PLAINLY_CLEAR 1000

/* Allowances for rounding: the share of free space that is used, and the share of its coordinates
 * by which a ball must be past a surface. */
#define SURELY_FREE 0.99
#define SURELY_PAST 1e-6

/* Turns the sweep's survey to its piece. */
static void view_piece(lsi_sweep *sweep) {
    const lsi_piece *piece = sweep->piece;
    bool is_flat = sweep->starts_flat;
    for (int power = piece_degree(piece); power >= 0; power--) {
        is_flat = is_flat && piece->terms[power].z == 0;
    }
    sweep->survey.view.is_flat = is_flat;
    sweep->survey.view.origin = piece->origin;
}

/* A blow in the middle of a face is exposed, unless the ball got to it through another solid. But a
 * point that is to bounce has to learn which side it is on of any thin wall that is there too. */
static bool needs_verdict(const lsi_sweep *sweep) {
    const lsi_touch *touch = &sweep->touch;
    if (!(touch->time < LSI_INFINITY && sweep->has_seams) || touch->kind == LSI_SETTLED) {
        return false;
    }
    return touch->kind != LSI_STRIKING || sweep->was_inside ||
           (!sweep->counts_grazes && is_point(&sweep->survey.view.shape));
}

void lsi_sweep_surface(lsi_sweep *sweep, const ls_surface *surface, double from, double to) {
    LSI_ASSERT(sweep->touch.time == LSI_INFINITY);
    view_piece(sweep);
    /* A box needs a verdict on the edges of even a lone solid, which it may just slide past. */
    sweep->has_seams = surface_row(surface)->has_seams || !is_zero(sweep->survey.view.shape.half);
    sweep->passed_until = sweep->alone_until = -1;
    lsi_sweep_part(sweep, surface, from, to);
    while (needs_verdict(sweep) && sweep_status(sweep) == LS_OK) {
        lsi_seam_verdict verdict = lsi_judge_seam(sweep, surface);
        if (verdict == LSI_CONTACT) {
            return;
        }
        double until = sweep_limit(sweep, LSI_INFINITY);
        if (verdict == LSI_ALONE) {
            sweep->alone_until = until;
        } else {
            from = sweep->touch.time;
            sweep->passed_until = until;
            sweep->has_passed_seam = true;
            sweep->is_buried = verdict == LSI_BURIED;
        }
        sweep->touch.time = LSI_INFINITY;
        lsi_sweep_part(sweep, surface, from, to);
    }
}

/* For a piece that starts at time 0 of its own clock. */
static bool stays_free(const lsi_piece *piece, const lsi_free_space *space) {
    double room = SURELY_FREE * space->radius - distance(piece->terms[0], space->centre);
    double travel = 0;
    for (int power = piece_degree(piece); power > 0; power--) {
        travel = (travel + length(piece->terms[power])) * piece->to;
    }
    return travel < room;
}

void lsi_sweep_piece(lsi_sweep *sweep, const ls_surface *surface, double to) {
    const lsi_piece *piece = sweep->piece;
    if (!has_closed_form(piece->projectile)) {
        if (stays_free(piece, &sweep->free)) {
            return;
        }
        sweep->free = (lsi_free_space){piece->terms[0], LSI_INFINITY};
    }
    lsi_sweep_surface(sweep, surface, piece->from, to);
}

double lsi_leave_surface(lsi_sweep *sweep, const ls_surface *surface, double from, double to) {
    view_piece(sweep);
    return surface_row(surface)->leave(sweep, surface, from, to);
}

bool lsi_comes_out(lsi_sweep *sweep, const ls_surface *part, const ls_surface *whole, double from,
                   double to) {
    view_piece(sweep);
    return surface_row(part)->comes_out(sweep, part, whole, from, to);
}

bool lsi_is_past_surface(lsi_sweep *sweep, const ls_surface *surface, ls_vec3 place) {
    view_piece(sweep);
    ls_vec3 up = sweep->piece->projectile->up;
    double bottom = surface_row(surface)->bottom(&sweep->survey.view, surface, up);
    return bottom - dot(place, up) >
           2 * outer_radius(&sweep->survey.view.shape) + SURELY_PAST * largest_component(place);
}

/* The height bends one way only, so it is least at an end unless it goes down and then up. */
bool lsi_stays_above_plane(const lsi_piece *piece, ls_plane plane, double radius,
                           const ls_state *last, double time) {
    lsi_solid solid;
    solid.skin = LSI_PLACE_SKIN * radius;
    place_half_space(plane, piece->origin, &solid);
    double margin = PLAINLY_CLEAR * (piece_skin(piece, *last, time) + solid.skin);
    double level = dot(solid.points[0], solid.normal) + radius + margin;
    bool may_dip =
        dot(last->velocity, solid.normal) > 0 && piece_start_slope(piece, solid.normal) < 0;
    return level < 0 && level < dot(last->position, solid.normal) && !may_dip;
}
