/* What may be asked of a surface, whatever its kind. It must have passed ls_surface_check. */
#ifndef LSI_SURFACE_KIND_H
#define LSI_SURFACE_KIND_H

#include "sweep.h"

/* ls_surface_check on its way down through lists. */
typedef struct lsi_surface_check {
    ls_vec3 gravity;
    int depth, parts;
} lsi_surface_check;

/* A kind's operations, which the functions below describe. */
typedef struct lsi_surface_kind {
    const char *(*fault)(const ls_surface *surface, lsi_surface_check *check);
    void (*sweep)(lsi_sweep *sweep, const ls_surface *surface, double from, double to);
    double (*leave)(const lsi_sweep *sweep, const ls_surface *surface, double from, double to);
    bool (*is_past)(const lsi_sweep *sweep, const ls_surface *surface, ls_vec3 place);
    bool (*comes_out)(lsi_sweep *sweep, const ls_surface *part, const ls_surface *whole,
                      double from, double to);
    unsigned long (*revision)(const ls_surface *surface, bool *can_change);
    double roughness;

    /* For convex solids, and for planes. */
    void (*place)(const lsi_sweep *sweep, const ls_surface *surface, lsi_convex *shape);
    ls_plane (*plane)(const ls_surface *surface, ls_vec3 gravity);
} lsi_surface_kind;

/* In surface_table.c, by ls_surface_kind. */
extern const lsi_surface_kind lsi_surface_kinds[];
extern const size_t lsi_surface_kind_count;

LSI_INLINE bool has_surface_row(const ls_surface *surface) {
    return (size_t)surface->kind < lsi_surface_kind_count && lsi_surface_kinds[surface->kind].fault;
}

LSI_INLINE const lsi_surface_kind *surface_row(const ls_surface *surface) {
    LSI_ASSERT(has_surface_row(surface));
    return &lsi_surface_kinds[surface->kind];
}

const char *lsi_surface_fault(const ls_surface *surface, lsi_surface_check *check);

/* False unless the whole surface is one plane. */
bool lsi_surface_plane(const ls_surface *surface, ls_vec3 gravity, ls_plane *plane);

/* A number that changes whenever the surface does. Sets `*can_change` if it ever can. */
unsigned long lsi_surface_revision(const ls_surface *surface, bool *can_change);

/* How far off its geometry may be, as a share of the coordinates. Zero if it is exact. */
double lsi_surface_roughness(const ls_surface *surface);

/* Looks for a first contact from outside between two times, and keeps it in the sweep if it is the
 * earliest. Starting on a surface and going into it is one; starting inside is not. */
void lsi_sweep_surface(lsi_sweep *sweep, const ls_surface *surface, double from, double to);

/* The same, for each piece of a leg in turn, from its start. It passes over those that stay in the
 * free space which an earlier one found. */
void lsi_sweep_piece(lsi_sweep *sweep, const ls_surface *surface, double to);

/* The first time at which the ball is clear of the surface: `from` if it is then, and infinity if
 * it is not by `to`. A casting function has no inside, so the ball is always clear of that. */
double lsi_leave_surface(const lsi_sweep *sweep, const ls_surface *surface, double from, double to);

/* Whether a ball that went into `part` of `whole` comes out again between two times. */
bool lsi_comes_out(lsi_sweep *sweep, const ls_surface *part, const ls_surface *whole, double from,
                   double to);

/* Whether a ball at this place, which only ever goes down, is known to be past the surface. */
bool lsi_is_past_surface(const lsi_sweep *sweep, const ls_surface *surface, ls_vec3 place);

#endif
