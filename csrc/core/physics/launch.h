/* How a flight begins. */
#ifndef LSI_LAUNCH_H
#define LSI_LAUNCH_H

#include "../math/vector.h"

typedef struct lsi_launch {
    ls_state state;
    ls_vec3 heading; /* the unit vector that a motor pushes along; zero if there is none */
} lsi_launch;

/* A launch that points the way that it moves. */
LSI_INLINE lsi_launch launch_along(ls_state state) {
    return (lsi_launch){state, unit_or(state.velocity, zero_vector())};
}

LSI_INLINE lsi_launch launch_of_shot(const ls_shot *shot) {
    return (lsi_launch){{shot->origin, shot->velocity}, shot->direction};
}

#endif
