/* A turret's userdata is a plain ls_turret. */
#ifndef LSL_TURRET_OBJECT_H
#define LSL_TURRET_OBJECT_H

#include "../support/errors.h"
#include "../support/values.h"

LSI_INLINE int lsl_turret_dimension(const ls_turret *turret) {
    return turret->def.planar ? 2 : 3;
}

/* The turret at 1, whose dimension the call takes. A callback may move it, so a call that can run
 * one gives the core a copy. */
LSI_INLINE ls_turret *lsl_read_turret(lsl_call *call, const char *name) {
    ls_turret *turret = lsl_object(call, 1, name, LSL_TURRET);
    lsl_agree(call, lsl_turret_dimension(turret), "the turret");
    return turret;
}

LSI_INLINE int lsl_give_muzzle(const lsl_call *call, ls_muzzle muzzle) {
    lsl_push_vector(call->L, muzzle.position, call->dimension);
    lsl_push_vector(call->L, muzzle.direction, call->dimension);
    lsl_push_vector(call->L, muzzle.velocity, call->dimension);
    return 3;
}

/* A 2D turret has no pitch. */
LSI_INLINE int lsl_give_angles(const lsl_call *call, ls_angles angles) {
    lua_pushnumber(call->L, angles.yaw);
    if (call->dimension == 3) {
        lua_pushnumber(call->L, angles.pitch);
    }
    return call->dimension - 1;
}

#endif
