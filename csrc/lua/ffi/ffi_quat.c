/* Entry points of ls.quat. All but the last give `rotation`. */
#include "ffi_io.h"

static ls_status give_rotation(lsl_io *io, bool is_sound, ls_quat result) {
    io->rotation = result;
    return is_sound ? LS_OK : LS_INVALID;
}

LSL_ENTRY(angle_axis) {
    ls_vec3 axis = lsl_load_vector(&io->axis);
    return give_rotation(io, is_sane(io->angle) && is_sane_vector(axis),
                         ls_quat_angle_axis(io->angle, axis));
}

LSL_ENTRY(euler) {
    return give_rotation(io, is_sane_vector(vec3(io->yaw, io->pitch, io->roll)),
                         ls_quat_euler(io->yaw, io->pitch, io->roll));
}

LSI_INLINE ls_status from_directions(lsl_io *io, ls_quat (*make)(ls_vec3, ls_vec3)) {
    ls_vec3 from = lsl_load_vector(&io->from), direction = lsl_load_vector(&io->direction);
    return give_rotation(io, is_sane_vector(from) && is_sane_vector(direction),
                         make(from, direction));
}

LSL_ENTRY(look_rotation) {
    return from_directions(io, ls_quat_look_rotation);
}

LSL_ENTRY(from_to) {
    return from_directions(io, ls_quat_from_to);
}

LSL_ENTRY(inverse) {
    ls_quat self = lsl_load_quat(&io->rotation);
    return give_rotation(io, lsl_is_sane_quat(self), ls_quat_inverse(self));
}

LSL_ENTRY(normalized) {
    ls_quat self = lsl_load_quat(&io->rotation);
    return give_rotation(io, lsl_is_sane_quat(self), ls_quat_normalized(self));
}

LSI_INLINE ls_status turn_rotation(lsl_io *io, ls_quat (*turn)(ls_quat, ls_quat, double)) {
    ls_quat from = lsl_load_quat(&io->rotation), to = lsl_load_quat(&io->other_rotation);
    return give_rotation(io, lsl_is_sane_quat(from) && lsl_is_sane_quat(to) && is_sane(io->amount),
                         turn(from, to, io->amount));
}

LSL_ENTRY(slerp) {
    return turn_rotation(io, ls_quat_slerp);
}

LSL_ENTRY(rotate_towards) {
    return io->amount < 0 ? LS_INVALID : turn_rotation(io, ls_quat_rotate_towards);
}

LSL_ENTRY(angle_to) {
    ls_quat from = lsl_load_quat(&io->rotation), to = lsl_load_quat(&io->other_rotation);
    io->angle = ls_quat_angle_to(from, to);
    return lsl_is_sane_quat(from) && lsl_is_sane_quat(to) ? LS_OK : LS_INVALID;
}
