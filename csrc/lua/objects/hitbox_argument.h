/* Reading a hitbox in any of its forms. */
#ifndef LSL_HITBOX_ARGUMENT_H
#define LSL_HITBOX_ARGUMENT_H

#include "surface_object.h"

/* A radius, a size or a surface. Gives `room`, or else an object that stays on the stack. */
const ls_surface *lsl_read_hitbox(lsl_call *call, int index, const char *name, ls_surface *room);

/* The same from the target's field whose name is at `key`. Nil or false there is a point. */
const ls_surface *lsl_read_hitbox_field(lsl_call *call, int target, const char *name, int key,
                                        ls_surface *room);

/* The hitbox that a vector stands for. */
LSI_INLINE ls_surface lsl_box_hitbox(ls_vec3 size) {
    return ls_surface_box(scaled(size, -0.5), scaled(size, 0.5));
}

#endif
