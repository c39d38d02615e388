/* Flying one launch at a problem's target, to see when it first touches a hitbox. */
#ifndef LSI_STRIKE_H
#define LSI_STRIKE_H

#include "../../target/hitbox.h"
#include "problem.h"

LSI_INLINE lsi_hitbox hitbox_of_problem(const lsi_problem *problem) {
    return lsi_hitbox_of(problem->options->hitbox, shape_of(problem->projectile));
}

/* On entry the shot's `time` says about when it passes the target: much later passes belong to
 * other arcs. If it touches, its `time` and `point` become those of the first contact. */
bool lsi_strike(lsi_problem *problem, const lsi_hitbox *hitbox, ls_shot *shot);

/* What of a surface a turret's barrel enters on the way from pivot to muzzle, or NULL. A barrel has
 * no thickness, and needs no clearance. */
const void *lsi_barrel_obstacle(const lsi_problem *problem, const ls_shot *shot,
                                const ls_surface *surface);

/* What of `avoid` stops a shot, or NULL: in the barrel, or in flight as far as its first contact
 * with the options' hitbox, if there is one. */
const void *lsi_obstacle_of(lsi_problem *problem, const ls_shot *shot);

/* The same for a shot whose `time` and `point` are already those of its contact. */
const void *lsi_obstacle_before(const lsi_problem *problem, const ls_shot *shot);

#endif
