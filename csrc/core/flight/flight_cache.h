/* A whole flight, bounces included, as a run of pieces, and what it remembers of them. */
#ifndef LSI_FLIGHT_CACHE_H
#define LSI_FLIGHT_CACHE_H

#include "../collision/first_contact.h"
#include "bounce.h"

size_t lsi_cache_size(const ls_projectile *projectile, const ls_bounce_def *bounce);
void lsi_cache_init(ls_flight *flight);

/* Every query starts with this, which forgets bounces on a surface that has changed. */
void lsi_walk_start(ls_flight *flight, lsi_walk *walk);

/* The next piece, cut short at a bounce. A ball at rest has one that never ends. LS_OUT_OF_RANGE
 * past the most pieces that a flight is followed for. */
ls_status lsi_walk_next(ls_flight *flight, lsi_walk *walk, lsi_budget *budget, lsi_piece *piece);

/* The status of a search through the lifetime: one that has too many pieces cannot be finished. */
LSI_INLINE ls_status search_status(ls_status status) {
    return status == LS_OUT_OF_RANGE ? LS_NO_CONVERGENCE : status;
}

/* Readies a sweep for the walk's leg. */
void lsi_sweep_leg(const ls_flight *flight, const lsi_walk *walk, lsi_shape shape,
                   lsi_budget *budget, lsi_sweep *sweep);

/* The piece that begins by `time` and ends after it. */
ls_status lsi_flight_piece_at(ls_flight *flight, double time, lsi_budget *budget, lsi_piece *piece);

/* A bounce or the stop, counted from 0. LS_NEVER if it has not come by `until`. */
ls_status lsi_flight_contact(ls_flight *flight, int index, double until, lsi_budget *budget,
                             ls_contact *contact);

/* One that a walk has already counted. */
const ls_contact *lsi_known_contact(const ls_flight *flight, int index);

/* How many contacts the flight has made by `time`, of those that it has been followed to. */
int lsi_flight_contacts_by(const ls_flight *flight, double time);

#endif
