#include "lanes_2.h"

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__aarch64__))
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
