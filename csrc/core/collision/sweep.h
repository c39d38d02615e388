/* Moving a ball along a piece of flight until it meets a surface, or has left one. */
#ifndef LSI_SWEEP_H
#define LSI_SWEEP_H

#include "../trajectory/piece.h"
#include "convex.h"

/* Under this share of its speed toward a surface, a ball only grazes it. */
#define LSI_GRAZE 1e-6

/* Contacts this close in time, as a share of it, are at once. */
#define LSI_TIE (LSI_TRAVEL_SKIN / 8)

typedef struct lsi_touch {
    double time;    /* on the piece's clock; infinity if there is none */
    ls_state state; /* from the piece's origin, and on the way in */
    ls_vec3 normal;
    double skin;
    const ls_surface *part;
} lsi_touch;

/* What to make of a casting function's hit where a segment starts. */
typedef enum lsi_cast_start {
    LSI_START_COUNTS,
    LSI_START_IS_BLURRED, /* it counts if it is exact, but not if it is near the arc's start */
    LSI_START_IS_SPARED
} lsi_cast_start;

/* A ball of places, from the arc's origin, in which nothing can be met. */
typedef struct lsi_free_space {
    ls_vec3 centre;
    double radius;
} lsi_free_space;

typedef struct lsi_sweep {
    lsi_piece *piece;
    double radius;
    bool counts_grazes;
    bool is_flat; /* the flight started with no motion along z, as every 2D one does */
    lsi_cast_start cast_start;
    double resolution; /* of casting functions */
    ls_vec3 home;      /* where the flight started */
    ls_vec3 side;      /* points to the open side of whatever the arc starts on */
    ls_vec3 came_from; /* back along the way that led to the bounce that the arc starts from */
    ls_vec3 came_off;  /* that bounce's normal, or zero */

    lsi_free_space free;
    lsi_touch touch; /* the earliest so far */
    bool failed;     /* a casting function returned rubbish */
} lsi_sweep;

/* Readies a sweep for a flight's first arc, with no piece yet. */
void lsi_sweep_start(lsi_sweep *sweep, const ls_projectile *projectile, ls_state launch,
                     double radius);

/* As lsi_sweep_surface, for each piece of an arc in turn, from its start. It passes over those that
 * stay in the free space which an earlier one found. */
void lsi_sweep_piece(lsi_sweep *sweep, const ls_surface *surface, double to);

/* Each of these looks for a first contact from outside between two times, and keeps it in the sweep
 * if it is the earliest. Starting on a surface and going into it is one; starting inside is not. */
void lsi_sweep_surface(lsi_sweep *sweep, const ls_surface *surface, double from, double to);
void lsi_sweep_heightmap(lsi_sweep *sweep, const ls_surface *part, double from, double to);
void lsi_sweep_cast(lsi_sweep *sweep, const ls_surface *part, double from, double to);
void lsi_sweep_convex(lsi_sweep *sweep, const lsi_convex *shape, const ls_surface *part,
                      double from, double to);

/* Keeps a contact if it is the earliest. */
void lsi_sweep_offer(lsi_sweep *sweep, const lsi_touch *touch);

/* How many skins deep a ball must be to be inside. One that has rattled to rest in a crease may
 * have sunk by a few, and must not be let through for that. */
LSI_INLINE double sweep_inside_depth(const lsi_sweep *sweep) {
    return is_zero(sweep->came_off) ? 3 : 1000;
}

/* The latest time that could still give the earliest contact. */
LSI_INLINE double sweep_limit(const lsi_sweep *sweep, double to) {
    return smaller(sweep->touch.time * (1 + LSI_TIE), to);
}

/* Each of these gives the first time at which the ball is clear of the surface: `from` if it is
 * then, and infinity if it is not by `to`. Casting functions are left out. */
double lsi_leave_surface(const lsi_sweep *sweep, const ls_surface *surface, double from, double to);
double lsi_leave_heightmap(const lsi_sweep *sweep, const ls_heightmap *map, double from, double to);
double lsi_leave_convex(const lsi_sweep *sweep, const lsi_convex *shape, double from, double to);

/* Whether a ball at this place, which only ever goes down, is known to be past the whole surface.
 */
bool lsi_is_past_surface(const lsi_sweep *sweep, const ls_surface *surface, ls_vec3 place);

LSI_INLINE bool is_plane(const ls_surface *surface) {
    return surface->kind == LS_SURFACE_GROUND || surface->kind == LS_SURFACE_PLANE;
}

/* Whether a closed form's first piece is plainly clear of a plane all the way to `last`, its state
 * at `time`. False leaves the question open. */
bool lsi_stays_above_plane(const lsi_piece *piece, const ls_surface *plane, double radius,
                           const ls_state *last, double time);

/* Whether the ball comes out of what a casting function stands for, between two times. */
bool lsi_cast_is_left(lsi_sweep *sweep, const ls_surface *part, double from, double to);

/* How far off a casting function's geometry may be, at a point of a piece. */
double lsi_cast_blur(const lsi_piece *piece, ls_state state, double time);

/* Whether a piece that starts on a plane gets `height` above it before it is that far below. */
bool lsi_piece_lifts_off(lsi_piece *piece, ls_vec3 normal, double height);

#endif
