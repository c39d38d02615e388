/* Moving a ball along a piece of flight until it meets a convex solid, or has left one. */
#ifndef LSI_SWEEP_H
#define LSI_SWEEP_H

#include "../base/budget.h"
#include "../trajectory/piece_crossing.h"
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
    LSI_START_IS_BLURRED, /* it counts if it is exact, but not if it is near the leg's start */
    LSI_START_IS_SPARED
} lsi_cast_start;

/* A ball of places, from the leg's origin, in which nothing can be met. */
typedef struct lsi_free_space {
    ls_vec3 centre;
    double radius;
} lsi_free_space;

typedef struct lsi_sweep {
    lsi_piece *piece;
    lsi_budget *budget;
    double radius;
    bool counts_grazes;
    bool is_flat; /* the flight started with no motion along z, as every 2D one does */
    lsi_cast_start cast_start;
    double resolution; /* of casting functions */
    ls_vec3 home;      /* where the flight started */
    ls_vec3 side;      /* points to the open side of whatever the leg starts on */
    ls_vec3 came_from; /* back along the way that led to the bounce that the leg starts from */
    ls_vec3 came_off;  /* that bounce's normal, or zero */

    lsi_free_space free;
    lsi_touch touch; /* the earliest so far */
    bool failed;     /* a casting function returned rubbish */
} lsi_sweep;

/* Readies a sweep for a flight's first leg, with no piece yet. */
void lsi_sweep_start(lsi_sweep *sweep, const ls_projectile *projectile, ls_state launch,
                     double radius, lsi_budget *budget);

/* Unless this is LS_OK, what the sweep has found means nothing. */
LSI_INLINE ls_status sweep_status(const lsi_sweep *sweep) {
    return is_spent(sweep->budget) ? LS_NO_CONVERGENCE : sweep->failed ? LS_INVALID : LS_OK;
}

/* As lsi_sweep_surface. The contact is put down to `part`. */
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

/* As lsi_leave_surface. */
double lsi_leave_convex(const lsi_sweep *sweep, const lsi_convex *shape, double from, double to);

/* Whether a closed form's first piece is plainly clear of a plane all the way to `last`, its state
 * at `time`. False leaves the question open. */
bool lsi_stays_above_plane(const lsi_piece *piece, ls_plane plane, double radius,
                           const ls_state *last, double time);

/* Whether a piece that starts on a plane gets `height` above it before it is that far below. */
bool lsi_piece_lifts_off(lsi_piece *piece, ls_vec3 normal, double height);

#endif
