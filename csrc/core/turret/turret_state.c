#include "turret_state.h"

#include "joint.h"
#include "kinematics.h"

static void set_rotation(ls_turret *turret, ls_quat rotation) {
    turret->base.rotation = rotation;
    turret->world = rotated_axes(rotation, &turret->model);
}

ls_status ls_turret_place(ls_turret *turret, const ls_turret_base *base) {
    ls_quat rotation = base->rotation;
    if (!(is_sane_vector(base->position) && is_sane_vector(base->velocity) &&
          is_sane_vector(base->angular_velocity) &&
          is_sane_vector(vec3(rotation.x, rotation.y, rotation.z)) && is_sane(rotation.w))) {
        return LS_INVALID;
    }
    turret->base = *base;
    set_rotation(turret, ls_quat_normalized(rotation));
    return LS_OK;
}

/* An angle that is already inside limits wider than a turn stays as it was given. */
static double settable(const ls_joint *joint, double angle) {
    return lsi_joint_place(joint, angle, clamped(angle, joint->min, joint->max)).angle;
}

ls_status ls_turret_set_angles(ls_turret *turret, ls_angles angles) {
    if (!(is_sane(angles.yaw) && is_sane(angles.pitch))) {
        return LS_INVALID;
    }
    turret->angles = (ls_angles){settable(&turret->def.yaw, angles.yaw),
                                 settable(&turret->def.pitch, angles.pitch)};
    return LS_OK;
}

ls_status lsi_turret_resume(ls_turret *turret, const ls_turret_base *base, ls_angles angles) {
    if (ls_turret_place(turret, base) != LS_OK) {
        return LS_INVALID;
    }
    set_rotation(turret, base->rotation);
    return ls_turret_set_angles(turret, angles);
}

ls_muzzle ls_turret_muzzle(const ls_turret *turret, ls_angles angles, double delay) {
    const ls_turret_base *base = &turret->base;
    lsi_axes axes = lsi_axes_after(turret, delay);
    lsi_pose pose = lsi_pose_at(turret, &axes, angles);
    return (ls_muzzle){add(add_scaled(base->position, base->velocity, delay), pose.arm),
                       pose.direction,
                       add(base->velocity, cross(base->angular_velocity, pose.arm))};
}

void ls_turret_rotations(const ls_turret *turret, ls_angles angles, ls_quat *yaw, ls_quat *pitch) {
    *yaw = ls_quat_angle_axis(angles.yaw, turret->model.up);
    *pitch = ls_quat_angle_axis(angles.pitch, cross(turret->model.forward, turret->model.up));
}

bool ls_turret_turn(ls_turret *turret, double duration, ls_angles goal) {
    if (!(is_sane_size(duration) && is_sane(goal.yaw) && is_sane(goal.pitch))) {
        return false;
    }
    bool yawed = lsi_joint_turn(&turret->def.yaw, &turret->angles.yaw, goal.yaw, duration);
    bool pitched = lsi_joint_turn(&turret->def.pitch, &turret->angles.pitch, goal.pitch, duration);
    return yawed && pitched;
}
