/* The full-speed shot that misses least, when none hits. */
#ifndef LSI_BEST_EFFORT_H
#define LSI_BEST_EFFORT_H

#include "../problem/problem.h"

ls_shot lsi_best_effort(const lsi_problem *refused, ls_status reason);

#endif
