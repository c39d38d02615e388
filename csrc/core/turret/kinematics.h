/* A turret's geometry: from angles to the muzzle, and from a point back to the angles. */
#ifndef LSI_KINEMATICS_H
#define LSI_KINEMATICS_H

#include "../math/vector.h"

/* Up to four poses put the barrel's line through one point. Each is a set of these flags. */
enum {
    LSI_FRONT = 0,
    LSI_BACK = 1,     /* the point is behind the yaw axis: usually over the top */
    LSI_REVERSED = 2, /* the point is behind the pivot, which needs a muzzle further behind */
    LSI_BRANCHES = 4
};

typedef struct lsi_turn {
    double cos, sin;
} lsi_turn;

/* Vectors are in world axes, measured from the base. */
typedef struct lsi_pose {
    ls_vec3 arm; /* the muzzle */
    ls_vec3 direction;
    lsi_turn yaw, pitch;
} lsi_pose;

/* A pose whose barrel's line passes through a point. */
typedef struct lsi_pointing {
    lsi_pose pose;
    double reach;     /* from the muzzle along the barrel to the point; negative behind it */
    ls_vec3 gradient; /* of the reach, as the point moves */
    double off_axis;  /* the point's distance from the yaw axis */
    double shortfall; /* how far inside the offsets the point is, where no line passes */
} lsi_pointing;

/* A vector's coordinates: x to the side, y up and z forward. */
LSI_INLINE ls_vec3 along_axes(const lsi_axes *axes, ls_vec3 v) {
    return vec3(dot(v, axes->side), dot(v, axes->up), dot(v, axes->forward));
}

LSI_INLINE lsi_axes rotated_axes(ls_quat rotation, const lsi_axes *axes) {
    return (lsi_axes){ls_quat_rotate(rotation, axes->side), ls_quat_rotate(rotation, axes->up),
                      ls_quat_rotate(rotation, axes->forward)};
}

/* The base's axes after it has turned for `delay`. */
lsi_axes lsi_axes_after(const ls_turret *turret, double delay);

lsi_pose lsi_pose_at(const ls_turret *turret, const lsi_axes *axes, ls_angles angles);

/* The pitch pivot, from the base. */
ls_vec3 lsi_pivot_at(const ls_turret *turret, const lsi_axes *axes, double yaw);

/* The angles that lay the barrel along a direction, whatever the limits: over the top if `near`
 * is, and with its yaw if the direction is straight up or down. */
ls_angles lsi_angles_along(const ls_turret *turret, const lsi_axes *axes, ls_vec3 direction,
                           ls_angles near);

/* The pose that points the barrel at a place, measured from the base. Inside the offsets the reach
 * carries on without a jump, so that searches can pass through. A point within `blur` of the yaw
 * axis keeps the present yaw. */
void lsi_point_barrel(const ls_turret *turret, const lsi_axes *axes, int branch, ls_vec3 point,
                      double blur, lsi_pointing *pointing);

/* How a point that is carried by the barrel moves, for a radian of each joint. */
typedef struct lsi_joint_rates {
    ls_vec3 by_yaw, by_pitch;
} lsi_joint_rates;

lsi_joint_rates lsi_joint_rates_of(const ls_turret *turret, const lsi_axes *axes,
                                   const lsi_pose *pose, ls_vec3 point);

LSI_INLINE bool stops_at_vertical(const ls_turret *turret) {
    return turret->def.pitch.min >= -LSI_PI / 2 && turret->def.pitch.max <= LSI_PI / 2;
}

/* Whether it has only its front pose, for a point that is well clear of its yaw axis. */
LSI_INLINE bool is_plainly_built(const ls_turret *turret) {
    return stops_at_vertical(turret) && turret->muzzle.z >= 0;
}

/* Whether the turret's build allows this branch at all. */
LSI_INLINE bool has_branch(const ls_turret *turret, int branch) {
    if (branch == LSI_FRONT) {
        return true;
    }
    if (!turret || ((branch & LSI_REVERSED) && turret->muzzle.z >= 0)) {
        return false;
    }
    if (turret->def.planar) {
        return branch == (LSI_BACK | LSI_REVERSED);
    }
    /* Short of the vertical, a barrel reaches behind the yaw axis only by its own overhang. */
    return branch != LSI_BACK || !stops_at_vertical(turret) ||
           fabs(turret->muzzle.y) > turret->pivot.z;
}

#endif
