/* Turning a shot off its aim, and how far that can go before it misses a hitbox. */
#ifndef LSI_LEEWAY_H
#define LSI_LEEWAY_H

#include "../problem/strike.h"

/* Unit vectors square to a direction and to each other. In 2D only the first is of use. */
typedef struct lsi_turn_axes {
    ls_vec3 lift, side;
} lsi_turn_axes;

lsi_turn_axes lsi_turn_axes_of(const lsi_problem *problem, ls_vec3 direction);

/* The same launch in another direction, with no regard to joint limits. A turret's muzzle moves
 * with its barrel. */
ls_shot lsi_redirected(const lsi_problem *problem, const ls_shot *shot, ls_vec3 direction);

/* The same, turned toward `turn`, which is square to its direction, by the length of that. */
ls_shot lsi_turned(const lsi_problem *problem, const ls_shot *shot, ls_vec3 turn);

/* How far a shot that hits can turn toward the unit vector `way`, and still hit a convex hitbox. */
double lsi_turn_limit(lsi_problem *problem, const lsi_hitbox *hitbox, const ls_shot *shot,
                      ls_vec3 way);

/* The same for every way, and any hitbox: a little under the true angle. */
double lsi_leeway(lsi_problem *problem, const lsi_hitbox *hitbox, const ls_shot *shot);

#endif
