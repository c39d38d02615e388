/* Following a face that curves, or that is known only by casting at it. */
#ifndef LSI_BEND_H
#define LSI_BEND_H

#include "../collision/sweep.h"
#include "glide.h"

/* The most that a normal may turn in one piece, in radians. */
#define LSI_MOST_TURN 0.02

/* The faces under the end of a glide, which went off along their tangent. */
typedef struct lsi_bend {
    lsi_footing footing; /* those that still hold the ball */
    ls_vec3 drop;        /* from the end of the glide onto them */
    ls_vec3 swerve;      /* the mean acceleration that follows them */
    double turn;         /* of the normal that turned most; infinite if one was not found */
} lsi_bend;

/* `sweep` has the glide's piece, and has found nothing. False if a callback gave rubbish. */
bool lsi_find_bend(const lsi_glider *glider, const lsi_glide *glide, const lsi_sweep *sweep,
                   lsi_bend *bend);

/* Makes the glide end on the faces, and run along them there. */
void lsi_bend_glide(const lsi_glider *glider, const lsi_bend *bend, lsi_glide *glide);

#endif
