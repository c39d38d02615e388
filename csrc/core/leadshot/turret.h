/* Turrets: a yaw joint and a pitch joint, with offsets, on a base that moves and spins.
 *
 * With Y a turn by the yaw about `up`, and P a turn by the pitch about forward x up, the muzzle is
 * at position + rotation * Y * (pivot + P * muzzle). The barrel points along
 * rotation * Y * P * forward. */
#ifndef LEADSHOT_TURRET_H
#define LEADSHOT_TURRET_H

#include "aim.h"

/* The range may span pi. An unlimited joint runs from -infinity to infinity, and an instant one
 * has an infinite speed. */
typedef struct ls_joint {
    double min, max, speed;
} ls_joint;

typedef struct ls_turret_def {
    ls_vec3 pivot;       /* the pitch pivot, from the base, in the model's axes at rest */
    ls_vec3 muzzle;      /* from the pivot, likewise */
    ls_vec3 forward, up; /* the model's axes: square to each other, of any length */
    ls_joint yaw, pitch;
    bool planar; /* yaw only, about +z; `up` and `pitch` are not read */
} ls_turret_def;

/* All in world space. */
typedef struct ls_turret_base {
    ls_vec3 position;
    ls_quat rotation;
    ls_vec3 velocity, angular_velocity;
} ls_turret_base;

typedef struct ls_angles {
    double yaw, pitch;
} ls_angles;

/* Private: unit axes, with side = up x forward. */
typedef struct lsi_axes {
    ls_vec3 side, up, forward;
} lsi_axes;

/* Plain data: it may be copied. Read the fields freely; change them through the functions. */
typedef struct ls_turret {
    ls_turret_def def;
    ls_turret_base base;
    ls_angles angles;

    /* Private. The offsets are in (side, up, forward) coordinates. */
    lsi_axes model, world;
    ls_vec3 pivot, muzzle;
    double arm_size; /* the sum of their lengths */
} ls_turret;

typedef struct ls_muzzle {
    ls_vec3 position, direction;
    ls_vec3 velocity; /* the base's at that point, which a shot inherits */
} ls_muzzle;

/* Forward is +z and up is +y, or forward is +x when planar. Pitch is within +-pi/2. */
LS_API ls_turret_def ls_turret_defaults(bool planar);

/* NULL if the definition is sound, else a static sentence that names the keys at fault. */
LS_API const char *ls_turret_check(const ls_turret_def *def);

/* At the world's origin, with each joint as near 0 as its limits allow. */
LS_API ls_status ls_turret_init(ls_turret *turret, const ls_turret_def *def);

LS_API ls_status ls_turret_place(ls_turret *turret, const ls_turret_base *base);

/* Takes the equivalent angle inside each joint's limits, else the nearer limit. */
LS_API ls_status ls_turret_set_angles(ls_turret *turret, ls_angles angles);

/* The muzzle at these angles, after the base has moved and turned for `delay`. */
LS_API ls_muzzle ls_turret_muzzle(const ls_turret *turret, ls_angles angles, double delay);

/* Y and P, for the model's two nodes. */
LS_API void ls_turret_rotations(const ls_turret *turret, ls_angles angles, ls_quat *yaw,
                                ls_quat *pitch);

/* Moves the joints at their speeds, the short way round unless a limit is in the way.
 * True once there. Toward a forbidden angle a joint stops at the limit. */
LS_API bool ls_turret_turn(ls_turret *turret, double duration, ls_angles goal);

/* The angles with the least joint travel that put the barrel's line through the point. */
LS_API ls_status ls_turret_point_at(const ls_turret *turret, ls_vec3 point, ls_angles *angles);

/* As ls_aim and ls_solutions, from the muzzle at each shot's own pose. */
LS_API ls_status ls_turret_aim(const ls_turret *turret, const ls_projectile *projectile,
                               const ls_target *target, const ls_aim_options *options,
                               ls_shot *shot);
LS_API ls_status ls_turret_solutions(const ls_turret *turret, const ls_projectile *projectile,
                                     const ls_target *target, const ls_aim_options *options,
                                     ls_shots *found);

#endif
