/* What a contact does to a ball. */
#ifndef LSI_BOUNCE_H
#define LSI_BOUNCE_H

#include "../collision/sweep.h"
#include "../trajectory/leg.h"
#include "footing.h"

/* Where a ball has met a face. */
typedef struct lsi_met_face {
    lsi_foothold hold;
    ls_vec3 place;
} lsi_met_face;

/* What a sliding ball carries from piece to piece. pool/pool_saving.c must list every field. */
typedef struct lsi_slider {
    lsi_footing footing; /* the faces that it is touching, and not leaving */
    lsi_departure departure;
    ls_vec3 swerve; /* see lsi_glider */
    double stride;  /* how long its next piece over a curve should be */
    double reached; /* the end of the last piece */
    double haste;   /* stretches its shortest stride, while it keeps losing the same face */
    int stalls;     /* contacts since it last moved */
    bool has_landed, is_at_rest;
    bool is_outside;     /* its last piece was inside no solid */
    lsi_met_face met[2]; /* the last two different faces, latest first */
    lsi_met_face rough;  /* the last that is known only by casts; its hover is 0 if there is none */
} lsi_slider;

/* A place in a flight's run of pieces. It lives on the caller's stack, so a callback that uses the
 * same flight, or never returns, cannot upset it. */
typedef struct lsi_walk {
    lsi_leg leg;
    ls_vec3 spin; /* at the leg's start */
    int bounces;  /* before the leg */
    int pieces;   /* since launch */
    unsigned long revision;
    lsi_free_space free; /* of the surface that it bounces on */
    lsi_slider slider;   /* only with `slide` */
} lsi_walk;

typedef struct lsi_bounce {
    ls_contact contact;
    lsi_motion rebound;
    ls_vec3 side;      /* points to the open side of what the ball is touching */
    double cut;        /* the time on its piece's clock */
    double prior_size; /* of the flight so far */
    int pieces;        /* since launch, its own included */
    bool stops;
} lsi_bounce;

/* Newton's restitution along the normal, and Coulomb friction across it. */
lsi_motion lsi_rebound(const ls_bounce_def *bounce, double restitution, ls_vec3 normal,
                       lsi_motion motion);

/* The way from the sweep's contact, which ends the walk's last piece, to the open side. */
ls_vec3 lsi_open_side(const lsi_walk *walk, const lsi_sweep *sweep);

/* `side`, or if that is not in front of the face, the same turned to be `size` in front. */
LSI_INLINE ls_vec3 side_in_front(ls_vec3 side, ls_vec3 normal, double size) {
    return dot(side, normal) > LSI_GRAZE * size ? side
                                                : add_scaled(across(side, normal), normal, size);
}

/* From the sweep's contact, which ends the walk's last piece. False if the rebound is not finite,
 * or the sweep's budget is spent. */
bool lsi_bounce_make(const ls_flight *flight, const lsi_walk *walk, const lsi_sweep *sweep,
                     lsi_bounce *record);

/* Starts the leg that follows it, which stands still if the ball stops. Gives the ball's spin. */
ls_vec3 lsi_leg_after_bounce(const lsi_bounce *record, lsi_leg *leg);

LSI_INLINE lsi_shape flight_shape(const ls_flight *flight) {
    return (lsi_shape){flight->bounce.radius, flight->half_size};
}

LSI_INLINE bool can_slide(const ls_flight *flight) {
    return flight->bounce.slide && flight->bounce.surface;
}

#endif
