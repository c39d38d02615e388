/* The fast paths for a straight shot at a steady ball or box. */
#ifndef LSI_SHORTCUT_HITBOX_H
#define LSI_SHORTCUT_HITBOX_H

#include "../problem/problem.h"

/* In the open. False leaves the problem to the general solver. The input must be sane, and have a
 * hitbox. */
bool lsi_shortcut_hitbox(const ls_projectile *projectile, const ls_body *shooter,
                         const ls_target *target, const ls_aim_options *options, ls_shot *shot);

/* The leeway of a shot that the general solver has found. False unless it is such a shot, at the
 * centre. */
bool lsi_straight_leeway(const lsi_problem *problem, const ls_shot *shot, double *leeway);

#endif
