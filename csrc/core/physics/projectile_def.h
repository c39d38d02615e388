/* Checking a projectile's definition, and making one from it. */
#ifndef LSI_PROJECTILE_DEF_H
#define LSI_PROJECTILE_DEF_H

#include "../base/fault.h"
#include "../math/vector.h"

/* ls_projectile_check, with the keys at fault. */
lsi_fault lsi_projectile_fault(const ls_projectile_def *def);

/* Whether ls_launch_check refuses any launch at all. */
bool lsi_can_be_unstable(const ls_projectile *projectile);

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
