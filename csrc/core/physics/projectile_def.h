/* Checking a projectile's definition, and making one from it. */
#ifndef LSI_PROJECTILE_DEF_H
#define LSI_PROJECTILE_DEF_H

#include "../base/budget.h"
#include "../base/fault.h"
#include "../math/vector.h"

/* ls_projectile_check, with the keys at fault. */
lsi_fault lsi_projectile_fault(const ls_projectile_def *def);

/* Whether ls_launch_check refuses any launch at all. */
bool lsi_can_be_unstable(const ls_projectile *projectile);

/* Whether every launch up to this muzzle speed is stable. */
bool lsi_is_stable_up_to(const ls_projectile *projectile, ls_vec3 inherited, double speed);

/* The same projectile with no `max_speed`. */
ls_projectile lsi_uncapped(const ls_projectile *projectile);

/* The work that one call with this projectile may do. */
LSI_INLINE lsi_budget budget_for(const ls_projectile *projectile) {
    (void)projectile;
    return budget_of(LSI_DEFAULT_WORK);
}

/* What one evaluation of its forces costs, for one flight. */
LSI_INLINE double force_ticks(const ls_projectile *projectile) {
    return projectile->def.force ? LSI_CALLBACK_TICKS + 1 : 1;
}

/* Tells the ground from the sky. Its effect on a flight is in the projectile's `pull`. */
LSI_INLINE ls_vec3 gravity_of(const ls_projectile *projectile) {
    return projectile->def.gravity;
}

/* Whether flying it calls the game's own code. */
LSI_INLINE bool calls_back(const ls_projectile *projectile) {
    return projectile->def.force != NULL;
}

/* Where the context of those calls is kept. */
LSI_INLINE void **callback_context(ls_projectile *projectile) {
    return &projectile->def.force_context;
}

#endif
