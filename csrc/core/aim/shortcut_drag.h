/* A short cut for the usual shot in air: a fixed speed, continuous physics, gravity, quadratic drag
 * and wind, at a body that is slow beside the shot. */
#ifndef LSI_SHORTCUT_DRAG_H
#define LSI_SHORTCUT_DRAG_H

#include "problem.h"

LSI_INLINE bool drag_suits(const lsi_problem *problem) {
    const ls_projectile_def *def = &problem->projectile->def;
    return def->quadratic_drag > 0 && def->damping == 0 && def->engine.order == LS_EXACT &&
           !def->force && is_zero(def->magnus) && def->max_speed == LS_UNSET && !problem->turret &&
           problem->target->kind == LS_TARGET_BODY && !problem->options->avoid &&
           problem->options->mode == LS_AIM_FIXED_SPEED;
}

/* LS_OK with the earliest hit of the wanted arc, or LS_OUT_OF_RANGE. LS_NO_CONVERGENCE leaves the
 * problem to the general search. */
ls_status lsi_shortcut_drag(const lsi_problem *problem, ls_shot *shot);

#endif
