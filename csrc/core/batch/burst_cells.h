/* The search of all places for the best burst. */
#ifndef LSI_BURST_CELLS_H
#define LSI_BURST_CELLS_H

#include "burst_trial.h"

/* A square or a cube that holds every burst worth trying, and the moments at which they come. */
typedef struct lsi_burst_space {
    ls_vec3 centre;
    ls_vec3 axes[3]; /* unit; for a square, the third is its normal */
    int dimension;
    double half;
    double earliest, latest;
} lsi_burst_space;

/* `order` has room for an index of every target. */
void lsi_search_cells(lsi_splash *splash, const lsi_burst_space *space, size_t *order);

#endif
