/* Where and when a burst can matter, as shots at the foes show. */
#ifndef LSI_BURST_SPACE_H
#define LSI_BURST_SPACE_H

#include "burst_trial.h"

/* A square or a cube that holds every burst worth trying, and the moments at which they come. */
typedef struct lsi_burst_space {
    ls_vec3 centre;
    ls_vec3 axes[3]; /* unit; for a square, the third is its normal */
    int dimension;
    double half;
    double earliest, latest;
} lsi_burst_space;

/* False if there is no foe. The first shot that catches any weight becomes the best so far. */
bool lsi_find_burst_space(lsi_splash *splash, lsi_burst_space *space);

#endif
