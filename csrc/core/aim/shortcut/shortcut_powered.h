/* A short cut for a rocket or a braked ball that has a closed form, at a body. */
#ifndef LSI_SHORTCUT_POWERED_H
#define LSI_SHORTCUT_POWERED_H

#include "../problem/problem.h"

/* LS_OK with the earliest hit, or LS_OUT_OF_RANGE. LS_NO_CONVERGENCE leaves the problem to the
 * general search, as it does any that does not suit. */
ls_status lsi_shortcut_powered(const lsi_problem *problem, ls_shot *shot);

#endif
