#include "lanes_2.h"

#include "../math/lane_widths.h"

#if LSI_HAS_2_LANES
#define LSI_LANES 2
#include "lane_kernels.h"

lsi_lanes lsi_lanes_2(void) {
    return (lsi_lanes){LSI_LANES, aim_lanes, sift_lanes};
}
#else
lsi_lanes lsi_lanes_2(void) {
    return (lsi_lanes){0};
}
#endif
