/* Hits under a fixed speed or another condition: the roots of each pose's curve, merged in time. */
#ifndef LSI_FIXED_CONDITION_H
#define LSI_FIXED_CONDITION_H

#include "../problem/problem.h"

ls_status lsi_find_fixed_condition(lsi_problem *problem, lsi_hits *hits);

#endif
