/* Checking a projectile's definition, and making one from it. */
#ifndef LSI_PROJECTILE_DEF_H
#define LSI_PROJECTILE_DEF_H

#include "../base/fault.h"
#include "facts.h"

/* ls_projectile_check, with the keys at fault. */
lsi_fault lsi_projectile_fault(const ls_projectile_def *def);

/* Whether ls_launch_check refuses any launch at all. */
bool lsi_can_be_unstable(const ls_projectile *projectile);

/* Whether every launch up to this muzzle speed is stable. */
bool lsi_is_stable_up_to(const ls_projectile *projectile, ls_vec3 inherited, double speed);

/* The same projectile with no `max_speed`. */
ls_projectile lsi_uncapped(const ls_projectile *projectile);

/* The same projectile with no wind. */
ls_projectile lsi_in_still_air(const ls_projectile *projectile);

#endif
