/* Flight by numerical steps, for projectiles that have no closed form. */
#ifndef LSI_STEPPER_H
#define LSI_STEPPER_H

#include "launch.h"
#include "stepper_state.h"

lsi_stepper lsi_stepper_start(const ls_projectile *projectile, lsi_launch start, double time);

/* Takes one step. Under a stepped engine that is one of the engine's, and the flight between the
 * two states is a straight line. Under "exact" it is an adaptive one, no longer than `longest`,
 * and the quintic through both ends' positions, velocities and accelerations follows the flight to
 * about 1e-8 of its length. At terminal velocity an exact step is as long as it may be.
 * False, with the stepper unchanged, if the state would not be finite or the budget is spent. */
bool lsi_stepper_advance(const ls_projectile *projectile, lsi_stepper *stepper, double longest,
                         double resolution, lsi_budget *budget);

/* Takes the engine's whole steps up to `time` in leaps, if there are enough and the forces are
 * smooth. Otherwise it does nothing. */
void lsi_stepper_skip(const ls_projectile *projectile, lsi_stepper *stepper, double time,
                      lsi_budget *budget);

#endif
