#include "screen_1.h"

#include "screen_kernel.h"

lsi_screen_fn *lsi_screen_1(void) {
    return screen_lanes;
}
