#include "screen_2.h"

#include "../math/lane_widths.h"

#if LSI_HAS_2_LANES
#define LSI_LANES 2
#include "screen_kernel.h"

lsi_screen_fn *lsi_screen_2(void) {
    return screen_lanes;
}
#else
lsi_screen_fn *lsi_screen_2(void) {
    return NULL;
}
#endif
