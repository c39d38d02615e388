/* Where a fan's launches start from. */
#ifndef LSI_FAN_START_H
#define LSI_FAN_START_H

#include "../curve/polish.h"

/* Sets the candidate to the start of this index, from 1, with a flight time between the two given.
 * The starts fill the settings ever more densely, and are the same in every call. */
void lsi_fan_start(lsi_polish *polish, int index, double first_time, double last_time);

#endif
