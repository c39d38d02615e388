/* A flat shot with phases, found by a few flights that need no neighbours. */
#ifndef LSI_SHORTCUT_FLAT_H
#define LSI_SHORTCUT_FLAT_H

#include "../curve/polish.h"

/* Puts the earliest hit in a polish that has just been started, for a fixed speed and a bounded
 * target. False if the shot is not flat, or not far faster than its target. */
bool lsi_shoot_flat(lsi_polish *polish);

#endif
