/* A short cut for a shot with a closed form that outruns its target all the way. The gap then only
 * ever shrinks, so it has one root, and Halley's method may go straight to it. */
#ifndef LSI_SHORTCUT_DIRECT_H
#define LSI_SHORTCUT_DIRECT_H

#include "../problem/problem.h"

/* True only with the earliest hit, if that is allowed. False leaves it to the general search. */
bool lsi_shortcut_direct(lsi_problem *problem, ls_shot *shot);

#endif
