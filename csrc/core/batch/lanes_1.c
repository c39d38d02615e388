#include "lanes_1.h"

#include "lane_kernels.h"

lsi_lanes lsi_lanes_1(void) {
    return (lsi_lanes){LSI_LANES, aim_lanes, sift_lanes};
}
