#include "lanes_4.h"

/* Not on Windows: GCC does not keep the stack aligned for 32-byte vectors there, and Clang's
 * processor check needs a runtime that is not always linked. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32) && !defined(__CYGWIN__)
#define LSI_LANES 4
#include "lane_kernels.h"

lsi_lanes lsi_lanes_4(void) {
    return (lsi_lanes){__builtin_cpu_supports("avx2") ? LSI_LANES : 0, aim_lanes, sift_lanes};
}
#else
lsi_lanes lsi_lanes_4(void) {
    return (lsi_lanes){0};
}
#endif
