/* Finds where a `force` jumps, so that a step can end there instead of being halved many times. */
#ifndef LSI_FORCE_JUMP_H
#define LSI_FORCE_JUMP_H

#include "../base/budget.h"
#include "promises.h"

typedef struct lsi_step_start {
    const ls_projectile *projectile;
    lsi_budget *budget;
    ls_state state;
    ls_vec3 acceleration;
    double time;
} lsi_step_start;

/* For a step that was rejected: one that ends just short of a jump in it, or that crosses a jump at
 * its very start within the tolerance. Zero if there is no jump. */
double lsi_step_to_jump(const lsi_step_start *start, double step, double tolerance);

#endif
