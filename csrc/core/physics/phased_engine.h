/* An engine's steps, for a projectile that has phases. */
#ifndef LSI_PHASED_ENGINE_H
#define LSI_PHASED_ENGINE_H

#include "stepper_state.h"

/* One step, unpaid for. */
void lsi_phased_engine_step(const ls_projectile *projectile, lsi_stepper *stepper);

/* Flies up to four launches from time 0 to `time`, and leaves the slopes of the step under way as
 * their velocities. False if the budget is spent.
 *
 * `fall_gravity` begins at a whole step, so where a shot ends up jumps as its launch changes. With
 * `bridges`, the step at the top gets a share of it, which joins the outer edges of those jumps. */
bool lsi_phased_engine_fly(const ls_projectile *projectile, lsi_stepper *steppers, int count,
                           double time, bool bridges, lsi_budget *budget);

#endif
