/* The first contact of a piece of flight with a whole surface. */
#ifndef LSI_FIRST_CONTACT_H
#define LSI_FIRST_CONTACT_H

#include "surface_kind.h"

/* Looks for a first contact from outside between two times, and leaves it as the touch of a sweep
 * that had none. Starting on the surface and going into it is one; starting inside is not. */
void lsi_sweep_surface(lsi_sweep *sweep, const ls_surface *surface, double from, double to);

/* The same, for each piece of a leg in turn, from its start. It passes over those that stay in the
 * free space which an earlier one found. */
void lsi_sweep_piece(lsi_sweep *sweep, const ls_surface *surface, double to);

/* The first time at which the ball is clear of the surface: `from` if it is then, and infinity if
 * it is not by `to`. A casting function has no inside, so the ball is always clear of that. */
double lsi_leave_surface(lsi_sweep *sweep, const ls_surface *surface, double from, double to);

/* Whether a ball that went into `part` of `whole` comes out again between two times. */
bool lsi_comes_out(lsi_sweep *sweep, const ls_surface *part, const ls_surface *whole, double from,
                   double to);

/* Whether a ball at this place, which only ever goes down, is known to be past the surface. */
bool lsi_is_past_surface(lsi_sweep *sweep, const ls_surface *surface, ls_vec3 place);

/* Whether a closed form's first piece is plainly clear of a plane all the way to `last`, its state
 * at `time`. False leaves the question open. */
bool lsi_stays_above_plane(const lsi_piece *piece, ls_plane plane, double radius,
                           const ls_state *last, double time);

#endif
