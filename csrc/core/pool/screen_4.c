#include "screen_4.h"

#include "../math/lane_widths.h"

#if LSI_HAS_4_LANES
#define LSI_LANES 4
#include "screen_kernel.h"

lsi_screen_fn *lsi_screen_4(void) {
    return screen_lanes;
}
#else
lsi_screen_fn *lsi_screen_4(void) {
    return NULL;
}
#endif
