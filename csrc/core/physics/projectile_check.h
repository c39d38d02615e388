/* The checks between a projectile's keys, and whether an engine's step is stable for a launch. */
#ifndef LSI_PROJECTILE_CHECK_H
#define LSI_PROJECTILE_CHECK_H

#include "../base/fault.h"

/* ls_projectile_check, with the keys at fault. */
lsi_fault lsi_projectile_fault(const ls_projectile_def *def);

/* Whether ls_launch_check refuses any launch at all. */
bool lsi_can_be_unstable(const ls_projectile *projectile);

/* Whether every launch up to this muzzle speed is stable. */
bool lsi_is_stable_up_to(const ls_projectile *projectile, ls_vec3 inherited, double speed);

#endif
