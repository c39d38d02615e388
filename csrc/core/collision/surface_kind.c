#include "surface_kind.h"

const char *lsi_surface_fault(const ls_surface *surface, lsi_surface_check *check) {
    if (++check->parts > LS_MAX_SURFACE_PARTS) {
        return "a surface has too many parts";
    }
    return has_surface_row(surface) ? surface_row(surface)->fault(surface, check)
                                    : "a surface is of no known kind";
}

const char *ls_surface_check(const ls_surface *surface, ls_vec3 gravity) {
    lsi_surface_check check = {gravity, 0, 0};
    return surface ? lsi_surface_fault(surface, &check) : "a surface is missing";
}

bool lsi_surface_plane(const ls_surface *surface, ls_vec3 gravity, ls_plane *plane) {
    const lsi_surface_kind *kind = surface_row(surface);
    if (kind->plane) {
        *plane = kind->plane(surface, gravity);
    }
    return kind->plane != NULL;
}

unsigned long lsi_surface_revision(const ls_surface *surface, bool *can_change) {
    return surface_row(surface)->revision(surface, can_change);
}

double lsi_surface_roughness(const ls_surface *surface) {
    return surface_row(surface)->roughness;
}

void lsi_sweep_surface(lsi_sweep *sweep, const ls_surface *surface, double from, double to) {
    surface_row(surface)->sweep(sweep, surface, from, to);
}

/* For a piece that starts at time 0 of its own clock. */
static bool stays_free(const lsi_piece *piece, const lsi_free_space *space) {
    double room = 0.99 * space->radius - distance(piece->terms[0], space->centre);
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

double lsi_leave_surface(const lsi_sweep *sweep, const ls_surface *surface, double from,
                         double to) {
    return surface_row(surface)->leave(sweep, surface, from, to);
}

bool lsi_comes_out(lsi_sweep *sweep, const ls_surface *part, const ls_surface *whole, double from,
                   double to) {
    return surface_row(part)->comes_out(sweep, part, whole, from, to);
}

bool lsi_is_past_surface(const lsi_sweep *sweep, const ls_surface *surface, ls_vec3 place) {
    return surface_row(surface)->is_past(sweep, surface, place);
}
