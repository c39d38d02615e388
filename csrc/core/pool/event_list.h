/* Gathering an update's events, and putting them in order. */
#ifndef LSI_EVENT_LIST_H
#define LSI_EVENT_LIST_H

#include "../base/numeric.h"

/* Room for one more at the end, or NULL. */
LSI_INLINE ls_event *append_event(ls_events *events) {
    if (events->count == events->room && events->grow) {
        events->grow(events);
    }
    return events->count < events->room ? &events->items[events->count++] : NULL;
}

/* By time, which is from 0 to `dt`, and then by id. One shot's events keep their order in a tie,
 * but for those with targets, which go by index. */
void lsi_sort_events(ls_event *items, int count, double dt);

#endif
