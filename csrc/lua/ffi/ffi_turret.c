/* Entry points of a turret, which is the first object. Each leaves its dimension in that slot. */
#include "../objects/turret_object.h"
#include "ffi_io.h"

/* position, rotation (in 2D angle), velocity, axis (the angular velocity) */
LSL_ENTRY(place) {
    ls_turret *turret = first;
    ls_quat rotation = turret->def.planar ? ls_quat_angle_axis(io->angle, vec3(0, 0, 1))
                                          : lsl_load_quat(&io->rotation);
    if (lsl_turret_dimension(turret) != io->dimension || !is_sane(io->angle) ||
        !lsl_is_sane_quat(rotation) || ls_quat_dot(rotation, rotation) == 0) {
        return LS_INVALID;
    }
    ls_turret_base base = {lsl_load_vector(&io->position), rotation, lsl_load_vector(&io->velocity),
                           lsl_load_vector(&io->axis)};
    return ls_turret_place(turret, &base);
}

/* angle_count of yaw and pitch are given. The others stay as they are. */
static bool load_angles(lsl_io *io, const ls_turret *turret, ls_angles *angles) {
    io->dimension = lsl_turret_dimension(turret);
    angles->yaw = io->angle_count >= 1 ? io->yaw : turret->angles.yaw;
    angles->pitch = io->angle_count >= 2 ? io->pitch : turret->angles.pitch;
    return is_sane(angles->yaw) && is_sane(angles->pitch) &&
           !(turret->def.planar && angles->pitch != 0);
}

static ls_status save_angles(lsl_io *io, const ls_turret *turret, ls_angles angles) {
    io->dimension = lsl_turret_dimension(turret);
    io->yaw = angles.yaw;
    io->pitch = angles.pitch;
    return LS_OK;
}

/* -> yaw, pitch */
LSL_ENTRY(angles) {
    const ls_turret *turret = first;
    return save_angles(io, turret, turret->angles);
}

LSL_ENTRY(set_angles) {
    ls_angles pose;
    return load_angles(io, first, &pose) ? ls_turret_set_angles(first, pose) : LS_INVALID;
}

/* angles, time -> yes, if it is there */
LSL_ENTRY(turn) {
    ls_angles goal;
    if (!load_angles(io, first, &goal) || !is_sane_size(io->time)) {
        return LS_INVALID;
    }
    io->yes = ls_turret_turn(first, io->time, goal);
    return LS_OK;
}

/* angles -> position, direction, velocity */
LSL_ENTRY(muzzle) {
    ls_angles pose;
    if (!load_angles(io, first, &pose)) {
        return LS_INVALID;
    }
    ls_muzzle found = ls_turret_muzzle(first, pose, 0);
    io->position = found.position;
    io->direction = found.direction;
    io->velocity = found.velocity;
    return LS_OK;
}

/* angles -> rotation, other_rotation; or in 2D yaw */
LSL_ENTRY(rotations) {
    const ls_turret *turret = first;
    ls_angles pose;
    if (!load_angles(io, turret, &pose)) {
        return LS_INVALID;
    }
    if (turret->def.planar) {
        return save_angles(io, turret, pose);
    }
    ls_turret_rotations(turret, pose, &io->rotation, &io->other_rotation);
    return LS_OK;
}

/* position -> yaw, pitch */
LSL_ENTRY(point_at) {
    if (lsl_turret_dimension(first) != io->dimension) {
        return LS_INVALID;
    }
    ls_angles found;
    ls_status status = ls_turret_point_at(first, lsl_load_vector(&io->position), &found);
    return status == LS_OK ? save_angles(io, first, found) : status;
}
