/* What a contact does to a ball that may slide: it rebounds, or the face becomes its footing. */
#ifndef LSI_LANDING_H
#define LSI_LANDING_H

#include "bounce.h"

/* How a ball comes to a contact. */
typedef struct lsi_arrival {
    lsi_motion motion;
    lsi_footing footing; /* that it has been gliding on, if any */
    ls_vec3 push;        /* its acceleration in the open */
} lsi_arrival;

/* Starts the walk's next leg from the sweep's contact, and counts that if it is a bounce. */
void lsi_land(const ls_flight *flight, lsi_walk *walk, const lsi_sweep *sweep,
              const lsi_arrival *arrival);

/* Starts the walk's next leg at `place`, from the origin of a piece that ends at `time`. */
void lsi_walk_from(lsi_walk *walk, const lsi_piece *piece, double time, ls_vec3 place,
                   lsi_motion motion);

#endif
