/* A short cut for the commonest bank shot: one bounce in a grid of full tiles.
 *
 * Every face then lies on one of the grid's lines, and a steady shot at a steady target can come
 * off a line at only one place. So each line takes one quadratic, one look at the tile there, and
 * seldom a walk along both legs. This only rules lines out: the rest are aimed at and judged
 * like any other route. */
#ifndef LSI_BANK_TILES_H
#define LSI_BANK_TILES_H

#include "bank_search.h"

/* Offers every hit with exactly one bounce. False, with nothing done, if it does not apply. */
bool lsi_search_bank_tiles(lsi_bank_search *search);

#endif
