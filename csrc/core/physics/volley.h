/* Up to four launches flown with the same steps, so that their differences serve as derivatives. */
#ifndef LSI_VOLLEY_H
#define LSI_VOLLEY_H

#include "airspace.h"

/* Fills `ends` with their states after `time`. Each step may be off by `roughness`, as a share of
 * the speed; at 0 the flights are as exact as the contract asks. False if they cannot be flown. */
bool lsi_fly_volley(const lsi_airspace *air, const lsi_launch *launches, int count, double time,
                    double roughness, ls_state *ends);

#endif
