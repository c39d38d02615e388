#include "slide_marks.h"

/* In pieces. */
#define FIRST_STRIDE 2
#define TRAILING_STRIDE 8

void lsi_marks_clear(lsi_slide_marks *marks) {
    marks->count = 0;
    marks->stride = FIRST_STRIDE;
    for (int i = 0; i < LSI_TRAILING_MARKS; i++) {
        marks->trailing[i].pieces = 0;
    }
}

void lsi_marks_keep(lsi_slide_marks *marks, const lsi_walk *walk) {
    if (walk->pieces % TRAILING_STRIDE == 0) {
        marks->trailing[walk->pieces / TRAILING_STRIDE % LSI_TRAILING_MARKS] = *walk;
    }
    if (walk->pieces != (marks->count + 1) * marks->stride) {
        return;
    }
    marks->spread[marks->count++] = *walk;
    if (marks->count == LSI_SPREAD_MARKS) {
        marks->count /= 2;
        marks->stride *= 2;
        for (int i = 0; i < marks->count; i++) {
            marks->spread[i] = marks->spread[2 * i + 1];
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

void lsi_marks_recall(const lsi_slide_marks *marks, double time, lsi_walk *walk) {
    const lsi_walk *best = furthest_by(marks->spread, marks->count, time, walk);
    *walk = *furthest_by(marks->trailing, LSI_TRAILING_MARKS, time, best);
}
