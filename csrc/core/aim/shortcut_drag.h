/* A short cut for the usual shot in air: a fixed speed, continuous physics, gravity, quadratic drag
 * and wind, at a body that is slow beside the shot. */
#ifndef LSI_SHORTCUT_DRAG_H
#define LSI_SHORTCUT_DRAG_H

#include "options.h"
#include "problem.h"

LSI_INLINE bool drag_suits(const lsi_problem *problem) {
    const ls_projectile *projectile = problem->projectile;
    return promises(projectile, LSI_PLAIN_AIR | LSI_UNCAPPED) && !has_closed_form(projectile) &&
           !problem->turret && target_body(problem->target) && suits_shortcuts(problem->options);
}

/* LS_OK with the earliest hit of the wanted arc, or LS_OUT_OF_RANGE. LS_NO_CONVERGENCE leaves the
 * problem to the general search. */
ls_status lsi_shortcut_drag(const lsi_problem *problem, ls_shot *shot);

#endif
