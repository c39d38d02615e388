/* The earliest launch that hits, for `wait`, and that a turret's joints can reach, for `slew`. */
#ifndef LSI_EARLIEST_LAUNCH_H
#define LSI_EARLIEST_LAUNCH_H

#include "problem/problem.h"

/* Moves the launch to that moment, and adds the hits from there. */
ls_status lsi_find_earliest_launch(lsi_problem *problem, lsi_hits *hits);

#endif
