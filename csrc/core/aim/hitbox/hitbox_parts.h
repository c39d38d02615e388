/* Shots at the part of a hitbox that can be hit, when the shot at its position is refused. */
#ifndef LSI_HITBOX_PARTS_H
#define LSI_HITBOX_PARTS_H

#include "../problem/strike.h"
#include "../problem/validate_shot.h"

/* Takes rounding out of a shot's angles, or returns the joint limits that it is clearly past. */
int lsi_fit_angles(const lsi_problem *problem, ls_shot *shot);

/* Judges a shot as far as its first contact, and fits its angles to the joints. One that has no
 * contact is LS_OUT_OF_RANGE, unless it is a shot at the position and the hitbox holds that. */
lsi_verdict lsi_judge_strike(lsi_problem *problem, const lsi_hitbox *hitbox, bool is_at_position,
                             ls_shot *shot);

/* For a fixed speed: looks through the directions about `arc`, which passes the target, but for
 * those that are nearer to one of `rivals`. `is_blocked` says that the arc was refused as that. */
ls_status lsi_part_by_turning(lsi_problem *problem, const lsi_hitbox *hitbox, const ls_shot *arc,
                              bool is_blocked, const lsi_hits *rivals, ls_shot *shot);

/* For a free speed, whose condition a turned shot would break: looks through the shots at places
 * across the hitbox. `arc` is the one at its position, or NULL. */
ls_status lsi_part_by_aiming(lsi_problem *problem, const lsi_hitbox *hitbox, const ls_shot *arc,
                             ls_shot *shot);

#endif
