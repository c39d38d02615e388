/* The best of a whole range of shots: the slowest, or the earliest that is allowed. */
#ifndef LSI_FREE_SPEED_H
#define LSI_FREE_SPEED_H

#include "../problem/problem.h"

ls_status lsi_find_free_speed(lsi_problem *problem, ls_shot *shot);

#endif
