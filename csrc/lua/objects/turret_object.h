/* A turret's userdata is a plain ls_turret. */
#ifndef LSL_TURRET_OBJECT_H
#define LSL_TURRET_OBJECT_H

#include "../support/call.h"

LSI_INLINE int lsl_turret_dimension(const ls_turret *turret) {
    return turret->def.planar ? 2 : 3;
}

#endif
