/* Bank shots that have no mirror image: lobs, and shots off what is curved or known only by casts.
 *
 * A fan of launches is flown over the surface, and each that passes the target more closely than
 * its neighbours is polished. A face that falls between two of the fan's launches is missed. */
#ifndef LSI_BANK_FAN_H
#define LSI_BANK_FAN_H

#include "bank_search.h"

/* Offers what it finds with exactly this many bounces. */
void lsi_search_bank_fan(lsi_bank_search *search, int bounces);

#endif
