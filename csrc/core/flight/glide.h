/* A ball's motion along flat faces that it is pressed against, as if they had no end. */
#ifndef LSI_GLIDE_H
#define LSI_GLIDE_H

#include "../trajectory/leg.h"
#include "footing.h"

/* The acceleration that the projectile would have in the open. Under an engine it is the change of
 * velocity over a step, and the slope of that step has its own. */
typedef struct lsi_push {
    ls_vec3 of_velocity, of_slope;
} lsi_push;

/* It is not finite if the budget is spent, or a callback gave rubbish. */
lsi_push lsi_push_at(const ls_flight *flight, ls_state state, double time, lsi_budget *budget);

/* A ball that is about to glide. */
typedef struct lsi_glider {
    const ls_flight *flight;
    const lsi_leg *leg; /* where, when and how fast */
    ls_vec3 spin;
    lsi_footing footing; /* from one to three faces, all pressed */
    lsi_push push;
    ls_vec3 swerve; /* the acceleration with which it has been following a curve */
    lsi_budget *budget;
} lsi_glider;

typedef struct lsi_glide {
    lsi_piece piece;
    lsi_motion end;
    bool grips; /* it ends with no slip */
} lsi_glide;

/* One piece, no longer than `longest`. It ends where the ball stops slipping, and never if the ball
 * is at rest for good. */
void lsi_glide_on(const lsi_glider *glider, double longest, lsi_glide *glide);

#endif
