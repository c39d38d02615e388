/* Screening, 4 entries at a time. */
#ifndef LSI_SCREEN_4_H
#define LSI_SCREEN_4_H

#include "screen.h"

/* NULL in a build that has no such lanes. */
lsi_screen_fn *lsi_screen_4(void);

#endif
