/* Beams, and pointing a turret, which is the same question. */
#ifndef LSI_BEAM_H
#define LSI_BEAM_H

#include "../problem/problem.h"

ls_status lsi_find_beam(lsi_problem *problem, ls_shot *shot);

#endif
