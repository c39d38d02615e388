/* Batches on AVX2, if the processor turns out to have it. */
#ifndef LSI_LANES_4_H
#define LSI_LANES_4_H

#include "lane_work.h"

lsi_lanes lsi_lanes_4(void);

#endif
