/* Batches on any processor. */
#ifndef LSI_LANES_1_H
#define LSI_LANES_1_H

#include "lane_work.h"

lsi_lanes lsi_lanes_1(void);

#endif
