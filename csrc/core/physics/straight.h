/* A stand-in for a projectile, for asking what lies on a straight line. */
#ifndef LSI_STRAIGHT_H
#define LSI_STRAIGHT_H

#include "promises.h"

/* It flies straight for one second, and has gravity only to tell ground from sky. */
LSI_INLINE ls_projectile straight_projectile(ls_vec3 gravity) {
    ls_projectile straight = {.def = ls_projectile_defaults(), .promises = LSI_KEEPS_ALL};
    straight.def.gravity = gravity;
    straight.def.lifetime = 1;
    return straight;
}

#endif
