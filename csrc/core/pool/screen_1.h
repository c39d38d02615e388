/* Screening, one entry at a time. */
#ifndef LSI_SCREEN_1_H
#define LSI_SCREEN_1_H

#include "screen.h"

lsi_screen_fn *lsi_screen_1(void);

#endif
