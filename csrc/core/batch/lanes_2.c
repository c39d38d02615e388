/* Batches on SSE2 or NEON, which every x86-64 or arm64 processor has. */
#include "lane_sets.h"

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
