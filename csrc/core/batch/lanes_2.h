/* Batches on SSE2 or NEON, which every x86-64 or arm64 processor has. */
#ifndef LSI_LANES_2_H
#define LSI_LANES_2_H

#include "lane_work.h"

lsi_lanes lsi_lanes_2(void);

#endif
