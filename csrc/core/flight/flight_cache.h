/* A whole flight, bounces included, as a run of pieces, and what it remembers of them. */
#ifndef LSI_FLIGHT_CACHE_H
#define LSI_FLIGHT_CACHE_H

#include "../collision/sweep.h"
#include "../trajectory/leg.h"

/* A place in the run. It lives on the caller's stack, so a callback that uses the same flight, or
 * never returns, cannot upset it. */
typedef struct lsi_walk {
    lsi_leg leg;
    int bounces; /* before the leg */
    int pieces;  /* since launch */
    unsigned long revision;
    lsi_free_space free; /* of the surface that it bounces on */
} lsi_walk;

size_t lsi_cache_size(const ls_projectile *projectile, const ls_bounce_def *bounce);
void lsi_cache_init(ls_flight *flight);

/* Every query starts with this, which forgets bounces on a heightmap that has changed. */
void lsi_walk_start(ls_flight *flight, lsi_walk *walk);

/* The next piece, cut short at a bounce. A ball at rest has one that never ends. */
ls_status lsi_walk_next(ls_flight *flight, lsi_walk *walk, lsi_piece *piece);

/* Readies a sweep for the leg that follows this many bounces. */
void lsi_sweep_after_bounces(const ls_flight *flight, int bounces, double radius, lsi_sweep *sweep);

/* The piece that begins by `time` and ends after it. */
ls_status lsi_flight_piece_at(ls_flight *flight, double time, lsi_piece *piece);

/* A contact that stops or turns the ball, counted from 0. LS_NEVER if it has not come by `until`.
 */
ls_status lsi_flight_contact(ls_flight *flight, int index, double until, ls_contact *contact);

/* How many contacts the flight has made by `time`, of those that it has been followed to. */
int lsi_flight_contacts_by(const ls_flight *flight, double time);

LSI_INLINE ls_contact contact_from(const lsi_piece *piece, const lsi_touch *touch) {
    return (ls_contact){add(piece->origin, touch->state.position), touch->state.velocity,
                        touch->normal,
                        clamped(piece->epoch + touch->time, piece->begins, piece->ends)};
}

#endif
