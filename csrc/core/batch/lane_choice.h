/* The choice among the sets of vector instructions. */
#ifndef LSI_LANE_CHOICE_H
#define LSI_LANE_CHOICE_H

#include "lane_work.h"

/* The widest that runs here and is no wider than `limit`. */
lsi_lanes lsi_lanes_up_to(int limit);

#endif
