/* A flight with `slide`: by turns in the air and along faces, until it comes to rest.
 *
 * Such a ball may meet any number of faces, so nothing here depends on records of them: each piece
 * follows from the walk alone. */
#ifndef LSI_SLIDE_H
#define LSI_SLIDE_H

#include "bounce.h"

void lsi_slider_start(lsi_slider *slider);

/* Readies a sweep for the walk's next piece. */
void lsi_sweep_slider(const ls_flight *flight, const lsi_walk *walk, lsi_shape shape,
                      lsi_budget *budget, lsi_sweep *sweep);

/* The next piece. If it ends in a bounce, the walk counts that, and `contact` is filled. False if
 * the flight stops being finite, or the budget is spent. */
bool lsi_slide_next(const ls_flight *flight, lsi_walk *walk, lsi_budget *budget, lsi_piece *piece,
                    ls_contact *contact);

#endif
