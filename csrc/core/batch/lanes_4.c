#include "lanes_4.h"

#include "../math/lane_widths.h"

#if LSI_HAS_4_LANES
#include <cpuid.h>

#define LSI_LANES 4
#include "lane_kernels.h"

/* Whether the processor has AVX2, and the system saves its registers. __builtin_cpu_supports would
 * need a compiler's runtime, which zig leaves out on Linux and never initialises on macOS. */
static bool runs_avx2(void) {
    enum {
        SSE_AND_AVX_STATE = 6 /* bits of XCR0 */
    };
    unsigned eax, ebx, ecx, edx;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(ecx & bit_OSXSAVE) || !(ecx & bit_AVX)) {
        return false;
    }
    __asm__ volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
    return (eax & SSE_AND_AVX_STATE) == SSE_AND_AVX_STATE &&
           __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && (ebx & bit_AVX2);
}

/* A virtual machine takes microseconds over cpuid, so the answer is kept: the core's only mutable
 * static. Threads that race to fill it all store the same value. */
lsi_lanes lsi_lanes_4(void) {
    static int known_width = -1;
    int width = __atomic_load_n(&known_width, __ATOMIC_RELAXED);
    if (width < 0) {
        width = runs_avx2() ? LSI_LANES : 0;
        __atomic_store_n(&known_width, width, __ATOMIC_RELAXED);
    }
    return (lsi_lanes){width, aim_lanes, sift_lanes};
}
#else
lsi_lanes lsi_lanes_4(void) {
    return (lsi_lanes){0};
}
#endif
