/* Projectiles that fly straight, and stand-ins for asking what lies on a straight line. */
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

/* The same with a beam's shape. It has a speed of 1, and goes as far as `range`. */
LSI_INLINE ls_projectile slowed_beam(const ls_projectile *beam, double range) {
    ls_projectile slow = straight_projectile(beam->def.gravity);
    slow.def.radius = beam->def.radius;
    slow.def.size = beam->def.size;
    slow.def.speed = 1;
    slow.def.inherit = 0;
    slow.def.lifetime = range;
    return slow;
}

/* Whether forces can only slow it down along its line. */
LSI_INLINE bool flies_straight(const ls_projectile *projectile) {
    return promises(projectile, LSI_RESISTIVE) && projectile->strongest_pull == 0 &&
           projectile->def.fall_clamp == LS_UNSET &&
           (projectile->most_drag == 0 || is_zero(projectile->def.wind));
}

#endif
