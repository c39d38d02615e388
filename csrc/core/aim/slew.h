/* The earliest launch that a turret's joints can reach. */
#ifndef LSI_SLEW_H
#define LSI_SLEW_H

#include "problem.h"

/* Moves the launch to the earliest at which the joints can be on a hit, and adds those hits. */
ls_status lsi_find_after_slew(lsi_problem *problem, lsi_hits *hits);

#endif
