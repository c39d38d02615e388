/* The search of all places for the best burst. */
#ifndef LSI_BURST_CELLS_H
#define LSI_BURST_CELLS_H

#include "burst_bounds.h"

/* `order` has room for an index of every target. */
void lsi_search_cells(lsi_splash *splash, const lsi_burst_space *space, size_t *order);

#endif
