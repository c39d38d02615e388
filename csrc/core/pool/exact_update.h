/* One shot's exact flight through an update. */
#ifndef LSI_EXACT_UPDATE_H
#define LSI_EXACT_UPDATE_H

#include "pool_frame.h"

/* Flies the entry at `place`, whose smooth path has been moved on already, and reports its events.
 * `near` says what it has to be tested against. */
void lsi_update_exactly(lsi_frame *frame, int place, unsigned near);

#endif
