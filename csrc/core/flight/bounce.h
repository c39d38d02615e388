/* What a contact does to a ball. */
#ifndef LSI_BOUNCE_H
#define LSI_BOUNCE_H

#include "../collision/sweep.h"
#include "../trajectory/leg.h"

/* A place in a flight's run of pieces. It lives on the caller's stack, so a callback that uses the
 * same flight, or never returns, cannot upset it. */
typedef struct lsi_walk {
    lsi_leg leg;
    int bounces; /* before the leg */
    int pieces;  /* since launch */
    unsigned long revision;
    lsi_free_space free; /* of the surface that it bounces on */
} lsi_walk;

typedef struct lsi_bounce {
    ls_contact contact;
    ls_vec3 side;  /* points to the open side of what the ball is touching */
    double cut;    /* the time on its piece's clock */
    double extent; /* of the flight so far */
    int pieces;    /* since launch, its own included */
    bool stops;
} lsi_bounce;

/* From the sweep's contact, which ends the walk's last piece. False if the rebound is not finite,
 * or the sweep's budget is spent. */
bool lsi_bounce_make(const ls_flight *flight, const lsi_walk *walk, const lsi_sweep *sweep,
                     lsi_bounce *record);

/* The leg that follows it, which stands still if the ball stops. */
void lsi_leg_after_bounce(const ls_bounce_def *bounce, const lsi_bounce *record, lsi_leg *leg);

#endif
