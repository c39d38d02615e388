/* Every route by which a straight shot can come off flat faces, by beam tracing.
 *
 * Wedges of rays leave the shooter in all directions. Each goes out slice by slice, and every face
 * in a slice starts a narrower wedge of the rays that come off it. In 2D the faces' shadows close a
 * wedge, so the work follows what can be seen. Wedges always err on the wide side. */
#ifndef LSI_BANK_MIRRORS_H
#define LSI_BANK_MIRRORS_H

#include "bank_search.h"

/* Offers every hit with exactly this many bounces. */
void lsi_search_bank_mirrors(lsi_bank_search *search, int bounces);

#endif
