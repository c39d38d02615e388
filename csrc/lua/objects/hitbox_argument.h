/* Reading a hitbox in any of its forms, and other fields that a call names in a game's objects. */
#ifndef LSL_HITBOX_ARGUMENT_H
#define LSL_HITBOX_ARGUMENT_H

#include "surface_object.h"

/* Pushes the field of the value at `index` whose name is at `key`, and gives its type. It is nil
 * for a value that has no fields. */
int lsl_push_named_field(lsl_call *call, int index, int key);

/* A radius, a size or a surface. The result is `room`, or else an object that stays on the stack.
 */
const ls_surface *lsl_read_hitbox(lsl_call *call, int index, const char *name, ls_surface *room);

/* The same from a field of the target called `name`, in which nil or false is a point. */
const ls_surface *lsl_read_hitbox_field(lsl_call *call, int target, const char *name, int key,
                                        ls_surface *room);

/* Pushes "name.key", for a message. */
const char *lsl_spell_field(lsl_call *call, const char *name, int key);

/* The hitbox that a vector stands for. */
LSI_INLINE ls_surface lsl_box_hitbox(ls_vec3 size) {
    return ls_surface_box(scaled(size, -0.5), scaled(size, 0.5));
}

#endif
