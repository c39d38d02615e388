#include "kinematics.h"

/* The inverse of along_axes. */
LSI_INLINE ls_vec3 to_world(const lsi_axes *axes, ls_vec3 local) {
    return add_scaled(add_scaled(scaled(axes->side, local.x), axes->up, local.y), axes->forward,
                      local.z);
}

/* The axes of the part that yaws. */
LSI_INLINE lsi_axes yawed(const lsi_axes *axes, lsi_turn yaw) {
    return (lsi_axes){add_scaled(scaled(axes->side, yaw.cos), axes->forward, -yaw.sin), axes->up,
                      add_scaled(scaled(axes->forward, yaw.cos), axes->side, yaw.sin)};
}

LSI_INLINE lsi_pose pose_of(const ls_turret *turret, const lsi_axes *axes, lsi_turn yaw,
                            lsi_turn pitch) {
    lsi_axes shaft = yawed(axes, yaw);
    ls_vec3 muzzle = turret->muzzle;
    ls_vec3 lifted = vec3(muzzle.x, muzzle.y * pitch.cos + muzzle.z * pitch.sin,
                          muzzle.z * pitch.cos - muzzle.y * pitch.sin);
    return (lsi_pose){to_world(&shaft, add(turret->pivot, lifted)),
                      add_scaled(scaled(shaft.forward, pitch.cos), shaft.up, pitch.sin), yaw,
                      pitch};
}

static lsi_turn turn_of(double angle) {
    return (lsi_turn){cos(angle), sin(angle)};
}

lsi_axes lsi_axes_after(const ls_turret *turret, double delay) {
    ls_vec3 spin = turret->base.angular_velocity;
    lsi_axes axes = turret->world;
    if (delay == 0 || is_zero(spin)) {
        return axes;
    }
    return rotated_axes(ls_quat_angle_axis(length(spin) * delay, spin), &axes);
}

lsi_pose lsi_pose_at(const ls_turret *turret, const lsi_axes *axes, ls_angles angles) {
    return pose_of(turret, axes, turn_of(angles.yaw), turn_of(angles.pitch));
}

ls_vec3 lsi_pivot_at(const ls_turret *turret, const lsi_axes *axes, double yaw) {
    lsi_axes shaft = yawed(axes, turn_of(yaw));
    /* Not the turret's own `pivot`, which in 2D has been folded into its `muzzle`. */
    return to_world(&shaft, along_axes(&turret->model, turret->def.pivot));
}

ls_angles lsi_angles_along(const ls_turret *turret, const lsi_axes *axes, ls_vec3 direction,
                           ls_angles near) {
    double facing = fabs(near.pitch) > LSI_PI / 2 && cos(near.pitch) < 0 ? -1 : 1;
    double side = facing * dot(direction, axes->side);
    double ahead = facing * dot(direction, axes->forward);
    double level = sqrt(side * side + ahead * ahead);
    return (ls_angles){level > 0 ? atan2(side, ahead) : near.yaw,
                       turret->def.planar ? 0 : atan2(dot(direction, axes->up), facing * level)};
}

lsi_joint_rates lsi_joint_rates_of(const ls_turret *turret, const lsi_axes *axes,
                                   const lsi_pose *pose, ls_vec3 point) {
    lsi_axes shaft = yawed(axes, pose->yaw);
    return (lsi_joint_rates){cross(axes->up, point),
                             cross(sub(point, to_world(&shaft, turret->pivot)), shaft.side)};
}

/* A joint swings a line that passes its axis at a distance of `offset`. The point, at (`ahead`,
 * `aside`) from the axis, lies on that line `along` from its nearest approach: a right triangle,
 * whose angle is the asin(offset / distance) of an off-centre barrel. */
typedef struct swing {
    lsi_turn turn;
    double along, distance;
} swing;

LSI_INLINE swing swing_onto(double ahead, double aside, double offset, bool behind) {
    double squared = square(ahead) + square(aside);
    double spare = squared - square(offset);
    swing result = {{1, 0}, 0, sqrt(squared)};
    if (spare > 0) {
        result.along = behind ? -sqrt(spare) : sqrt(spare);
    }
    double size = spare > 0 ? squared : result.distance * fabs(offset);
    if (size > DBL_MIN) {
        double inverse = 1 / size;
        result.turn = (lsi_turn){(ahead * result.along + aside * offset) * inverse,
                                 (aside * result.along - ahead * offset) * inverse};
    }
    return result;
}

void lsi_point_barrel(const ls_turret *turret, const lsi_axes *axes, int branch, ls_vec3 point,
                      double blur, lsi_pointing *pointing) {
    ls_vec3 pivot = turret->pivot;
    ls_vec3 muzzle = turret->muzzle;
    double sideways = pivot.x + muzzle.x;
    double x = dot(point, axes->side);
    double z = dot(point, axes->forward);
    swing yaw = swing_onto(z, x, sideways, branch & LSI_BACK);
    if (yaw.distance <= blur) {
        yaw.turn = turn_of(turret->angles.yaw);
        yaw.along = 0;
    }
    double ahead = yaw.along - pivot.z;
    double above = dot(point, axes->up) - pivot.y;
    swing pitch = swing_onto(ahead, above, muzzle.y, branch & LSI_REVERSED);

    pointing->pose = pose_of(turret, axes, yaw.turn, pitch.turn);
    pointing->reach = pitch.along - muzzle.z;
    pointing->off_axis = yaw.distance;
    pointing->shortfall =
        larger(larger(fabs(sideways) - yaw.distance, fabs(muzzle.y) - pitch.distance), 0);
    double outward = yaw.along != 0 ? ahead / yaw.along : 0;
    double per_reach = pitch.along != 0 ? 1 / pitch.along : 0;
    pointing->gradient = scaled(to_world(axes, vec3(x * outward, above, z * outward)), per_reach);
}
