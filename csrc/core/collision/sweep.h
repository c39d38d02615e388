/* Moving a shape along a piece of flight until it meets a convex solid, or has left one. Since the
 * solids are grown by the shape, what moves is a point: the comments call it the ball. */
#ifndef LSI_SWEEP_H
#define LSI_SWEEP_H

#include "../trajectory/piece_crossing.h"
#include "survey.h"

/* Under this share of its speed toward a surface, a ball only grazes it. */
#define LSI_GRAZE 1e-6

/* Contacts this close in time, as a share of it, are at once. */
#define LSI_TIE (LSI_TRAVEL_SKIN / 8)

/* A piece is not cut into windows shorter than this share of the time. */
#define LSI_SHORTEST_WINDOW 1e-12

/* What one solid makes of a touch. Its neighbours may know better: see seam.h. */
typedef enum lsi_touch_kind {
    LSI_ON_EDGE, /* it cannot tell */
    LSI_GRAZING, /* a contact only because grazes count */
    LSI_ENTERING,
    LSI_STRIKING, /* entering from the open, well away from an edge */
    LSI_WEDGED,   /* the same, in a cusp too narrow to be followed out of */
    LSI_SETTLED   /* a contact, whatever the neighbours */
} lsi_touch_kind;

typedef struct lsi_touch {
    double time;    /* on the piece's clock; infinity if there is none */
    ls_state state; /* from the piece's origin, and on the way in */
    ls_vec3 normal;
    ls_vec3 side; /* at a seam, points to the open space that the ball is in; else zero */
    double skin;
    double radius; /* that the solid is rounded by */
    lsi_touch_kind kind;
    lsi_source source;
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

/* How a leg left the surface, which its sweeps have to know. */
typedef struct lsi_departure {
    ls_vec3 side;      /* points to the open side of whatever the leg starts on */
    ls_vec3 came_from; /* back along the way that led to the bounce that the leg starts from */
    ls_vec3 came_off;  /* that bounce's normal, or zero */
} lsi_departure;

typedef struct lsi_sweep {
    lsi_piece *piece;
    lsi_survey survey; /* has the shape and the budget */
    bool counts_grazes;
    bool starts_flat; /* the flight started with no motion along z, as every 2D one does */
    lsi_cast_start cast_start;
    double resolution; /* of casting functions */
    ls_vec3 launch;    /* the flight's first velocity */
    lsi_departure departure;
    bool starts_clear; /* the leg starts on no face of a casting function's */

    /* Verdicts on the seams so far, by their times on the piece's clock. */
    bool has_seams;
    bool has_passed_seam; /* so `side` is no longer the launch's */
    bool is_buried;       /* the last one that it passed was inside the surface */
    double passed_until;  /* touches up to here are no contacts */
    double alone_until;   /* edges up to here have no neighbours */

    lsi_free_space free;
    lsi_touch touch; /* the earliest so far */
    bool was_inside; /* the ball has started a piece inside some solid */
    bool failed;     /* a casting function returned rubbish */
} lsi_sweep;

/* Readies a sweep for a flight's first leg, with no piece yet. */
void lsi_sweep_start(lsi_sweep *sweep, const ls_projectile *projectile, ls_state launch,
                     lsi_shape shape, lsi_budget *budget);

LSI_INLINE lsi_budget *sweep_budget(const lsi_sweep *sweep) {
    return sweep->survey.view.budget;
}

LSI_INLINE bool has_bounced(const lsi_sweep *sweep) {
    return !is_zero(sweep->departure.came_off);
}

/* Unless this is LS_OK, what the sweep has found means nothing. */
LSI_INLINE ls_status sweep_status(const lsi_sweep *sweep) {
    return is_spent(sweep_budget(sweep)) ? LS_NO_CONVERGENCE : sweep->failed ? LS_INVALID : LS_OK;
}

/* Looks for a first touch from outside between two times, and offers it. Starting on the solid and
 * going into it is one; starting inside is not. */
void lsi_sweep_solid(lsi_sweep *sweep, const lsi_solid *solid, double from, double to);

/* Keeps a touch, as one with the survey's solid in hand, if it is the earliest. */
void lsi_sweep_offer(lsi_sweep *sweep, const lsi_touch *touch);

/* Points to the side of a slanted wall of no thickness that a ball on it is on. */
ls_vec3 lsi_wall_side(const lsi_sweep *sweep);

/* How many skins deep a ball must be to be inside. One that has bounced may have rattled to rest in
 * a crease and sunk by a few, and must not be let through for that. */
#define LSI_INSIDE_SKINS 3
#define LSI_INSIDE_SKINS_AFTER_BOUNCE 1000

LSI_INLINE double sweep_inside_depth(const lsi_sweep *sweep) {
    return has_bounced(sweep) ? LSI_INSIDE_SKINS_AFTER_BOUNCE : LSI_INSIDE_SKINS;
}

/* The latest time that could still give the earliest contact. */
LSI_INLINE double sweep_limit(const lsi_sweep *sweep, double to) {
    return smaller(sweep->touch.time * (1 + LSI_TIE), to);
}

LSI_INLINE ls_contact contact_from(const lsi_piece *piece, const lsi_touch *touch) {
    return (ls_contact){
        add(piece->origin, touch->state.position), touch->state.velocity, touch->normal,
        clamped(piece->epoch + touch->time, piece->begins, piece->ends), touch->source.label};
}

/* The first time at which the ball is clear of the solid: `from` if it is then, and infinity if it
 * is not by `to`. */
double lsi_leave_solid(const lsi_sweep *sweep, const lsi_solid *solid, double from, double to);

#endif
