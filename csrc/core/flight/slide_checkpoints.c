#include "slide_checkpoints.h"

/* In pieces. */
#define FIRST_STRIDE 2
#define TRAILING_STRIDE 8

void lsi_checkpoints_clear(lsi_slide_checkpoints *kept) {
    kept->count = 0;
    kept->stride = FIRST_STRIDE;
    for (int i = 0; i < LSI_TRAILING_WALKS; i++) {
        kept->trailing[i].pieces = 0;
    }
}

void lsi_checkpoints_keep(lsi_slide_checkpoints *kept, const lsi_walk *walk) {
    if (walk->pieces % TRAILING_STRIDE == 0) {
        kept->trailing[walk->pieces / TRAILING_STRIDE % LSI_TRAILING_WALKS] = *walk;
    }
    if (walk->pieces != (kept->count + 1) * kept->stride) {
        return;
    }
    kept->spread[kept->count++] = *walk;
    if (kept->count == LSI_SPREAD_WALKS) {
        kept->count /= 2;
        kept->stride *= 2;
        for (int i = 0; i < kept->count; i++) {
            kept->spread[i] = kept->spread[2 * i + 1];
        }
    }
}

static const lsi_walk *furthest_by(const lsi_walk *list, int count, double time,
                                   const lsi_walk *best) {
    for (int i = 0; i < count; i++) {
        if (list[i].pieces > best->pieces && list[i].slider.reached <= time) {
            best = &list[i];
        }
    }
    return best;
}

void lsi_checkpoints_recall(const lsi_slide_checkpoints *kept, double time, lsi_walk *walk) {
    const lsi_walk *best = furthest_by(kept->spread, kept->count, time, walk);
    *walk = *furthest_by(kept->trailing, LSI_TRAILING_WALKS, time, best);
}
