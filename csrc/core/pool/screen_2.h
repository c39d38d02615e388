/* Screening, 2 entries at a time. */
#ifndef LSI_SCREEN_2_H
#define LSI_SCREEN_2_H

#include "screen.h"

/* NULL in a build that has no such lanes. */
lsi_screen_fn *lsi_screen_2(void);

#endif
