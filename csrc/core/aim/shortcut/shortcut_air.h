/* Short cuts for a fixed speed where there is no closed form. Each answers only where it is sure,
 * and otherwise gives LS_NO_CONVERGENCE, with no hits added, to leave it to the general search. */
#ifndef LSI_SHORTCUT_AIR_H
#define LSI_SHORTCUT_AIR_H

#include "../problem/problem.h"

ls_status lsi_shortcut_air(lsi_problem *problem, lsi_hits *hits);

#endif
