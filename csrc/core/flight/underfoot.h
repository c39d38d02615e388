/* What is under a gliding ball: where its flat face ends, and where a curved one has gone. */
#ifndef LSI_UNDERFOOT_H
#define LSI_UNDERFOOT_H

#include "../collision/first_contact.h"
#include "footing.h"

/* Each of these takes a sweep that has the ball's shape and its piece, and has found nothing. */

typedef struct lsi_flat_run {
    double until;  /* on the piece's clock: 0 if the face is not flat, infinity if it lasts */
    double gap;    /* between the face and the ball at the start: all rounding */
    bool is_sharp; /* it ends in an edge that the ball cannot roll over */
} lsi_flat_run;

/* How long the face with this normal stays under the ball, through any seams, up to `to`. A casting
 * function is never known to be flat. */
lsi_flat_run lsi_flat_run_of(const lsi_sweep *sweep, const ls_surface *surface, ls_vec3 normal,
                             double to);

/* Moves the ball from `place`, measured from the piece's origin, along `path`. The touch is
 * measured from `place`, and has no time if it meets nothing. False if a casting function gave
 * rubbish. */
bool lsi_feel(const lsi_sweep *sweep, const ls_surface *surface, ls_vec3 place, ls_vec3 path,
              ls_vec3 normal, lsi_touch *touch);

/* As much of `lift` as takes the ball into no solid. It is a short way off a rough face. */
ls_vec3 lsi_free_lift(const lsi_sweep *sweep, const ls_surface *surface, ls_vec3 place,
                      ls_vec3 lift);

/* Whether the piece starts too deep in a solid for the sweep to have heeded that one. A one-way
 * wall does not count. */
bool lsi_starts_sunk(const lsi_sweep *sweep, const ls_surface *surface);

/* The hover: how far to keep a ball off what it has touched. Zero unless that is rough. */
LSI_INLINE double hover_over(const lsi_touch *touch) {
    return surface_row(touch->source.part)->roughness > 0 ? 2 * touch->skin : 0;
}

#endif
