/* The rotations of leadshot/quat.h. */
#include "vector.h"

/* A quaternion whose squared length is this near to 1 has been normalised. */
#define UNIT_BLUR 1e-12

static const ls_quat identity = {0, 0, 0, 1};

static ls_quat from_parts(ls_vec3 vector, double w) {
    return (ls_quat){vector.x, vector.y, vector.z, w};
}

static ls_vec3 vector_part(ls_quat q) {
    return vec3(q.x, q.y, q.z);
}

static ls_quat divided(ls_quat q, double divisor) {
    return (ls_quat){q.x / divisor, q.y / divisor, q.z / divisor, q.w / divisor};
}

static ls_quat conjugate(ls_quat q) {
    return (ls_quat){-q.x, -q.y, -q.z, q.w};
}

/* Whether a squared length is far enough from overflow and underflow to divide by. */
static bool is_moderate(double squared) {
    return squared > 1e-30 && squared < 1e30;
}

double ls_quat_dot(ls_quat a, ls_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

ls_quat ls_quat_normalized(ls_quat rotation) {
    double squared = ls_quat_dot(rotation, rotation);
    if (!is_moderate(squared)) {
        double size = larger(largest_component(vector_part(rotation)), fabs(rotation.w));
        rotation = divided(rotation, size);
        squared = ls_quat_dot(rotation, rotation);
    }
    return is_moderate(squared) ? divided(rotation, sqrt(squared)) : identity;
}

ls_quat ls_quat_inverse(ls_quat rotation) {
    double squared = ls_quat_dot(rotation, rotation);
    return is_moderate(squared) ? divided(conjugate(rotation), squared)
                                : conjugate(ls_quat_normalized(rotation));
}

ls_quat ls_quat_multiply(ls_quat second, ls_quat first) {
    ls_vec3 a = vector_part(second), b = vector_part(first);
    return from_parts(add(add_scaled(scaled(b, second.w), a, first.w), cross(a, b)),
                      second.w * first.w - dot(a, b));
}

ls_vec3 ls_quat_rotate(ls_quat rotation, ls_vec3 vector) {
    if (!is_moderate(ls_quat_dot(rotation, rotation))) {
        rotation = ls_quat_normalized(rotation);
    }
    ls_vec3 axis = vector_part(rotation);
    ls_vec3 swing = scaled(cross(axis, vector), 2 / ls_quat_dot(rotation, rotation));
    return add(add_scaled(vector, swing, rotation.w), cross(axis, swing));
}

ls_quat ls_quat_angle_axis(double angle, ls_vec3 axis) {
    ls_vec3 unit = unit_or(axis, zero_vector());
    if (is_zero(unit) || !isfinite(angle)) {
        return identity;
    }
    return from_parts(scaled(unit, sin(angle / 2)), cos(angle / 2));
}

ls_quat ls_quat_euler(double yaw, double pitch, double roll) {
    ls_quat tilt = ls_quat_multiply(ls_quat_angle_axis(pitch, vec3(-1, 0, 0)),
                                    ls_quat_angle_axis(roll, vec3(0, 0, 1)));
    return ls_quat_multiply(ls_quat_angle_axis(yaw, vec3(0, 1, 0)), tilt);
}

/* The direction of a x b for unit vectors, or `fallback` if they are parallel to within rounding.
 * When they nearly are, that rounding tilts the product toward `a`, so that part is taken out. */
static ls_vec3 common_normal(ls_vec3 a, ls_vec3 b, ls_vec3 fallback) {
    ls_vec3 normal = across(cross(a, b), a);
    return largest_component(normal) > 2 * DBL_EPSILON ? unit_or(normal, fallback) : fallback;
}

ls_quat ls_quat_from_to(ls_vec3 from, ls_vec3 to) {
    ls_vec3 a = unit_or(from, zero_vector()), b = unit_or(to, zero_vector());
    if (is_zero(a) || is_zero(b)) {
        return identity;
    }
    double cosine = dot(a, b);
    if (cosine > 0) {
        return ls_quat_normalized(from_parts(cross(a, b), 1 + cosine));
    }
    /* Near a half turn 1 + cosine cancels, but the lengths of these two diagonals do not. */
    ls_vec3 axis = common_normal(a, b, perpendicular(a));
    return ls_quat_normalized(from_parts(scaled(axis, distance(a, b)), length(add(a, b))));
}

/* From where the three axes go. Each row is the answer times one of its own parts, and the row for
 * the largest part is free of cancellation. */
static ls_quat from_axes(ls_vec3 x, ls_vec3 y, ls_vec3 z) {
    double trace = x.x + y.y + z.z;
    ls_quat row;
    if (trace > 0) {
        row = (ls_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + trace};
    } else if (x.x > y.y && x.x > z.z) {
        row = (ls_quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y};
    } else if (y.y > z.z) {
        row = (ls_quat){x.y + y.x, 1 + y.y - x.x - z.z, y.z + z.y, z.x - x.z};
    } else {
        row = (ls_quat){z.x + x.z, y.z + z.y, 1 + z.z - x.x - y.y, x.y - y.x};
    }
    return ls_quat_normalized(row);
}

ls_quat ls_quat_look_rotation(ls_vec3 forward, ls_vec3 up) {
    ls_vec3 ahead = unit_or(forward, zero_vector());
    if (is_zero(ahead)) {
        return identity;
    }
    ls_vec3 left = common_normal(ahead, unit_or(up, zero_vector()), zero_vector());
    if (is_zero(left)) {
        return ls_quat_from_to(vec3(0, 0, 1), ahead);
    }
    return from_axes(scaled(left, -1), cross(left, ahead), ahead);
}

double ls_quat_to_angle_axis(ls_quat rotation, ls_vec3 *axis) {
    ls_quat unit = ls_quat_normalized(rotation);
    ls_vec3 part = scaled(vector_part(unit), unit.w < 0 ? -1 : 1);
    *axis = unit_or(part, vec3(1, 0, 0));
    return 2 * atan2(dot(part, *axis), fabs(unit.w));
}

/* The shortest turn that takes one unit rotation to another, in the axes of the first. */
static double turn_between(ls_quat from, ls_quat to, ls_vec3 *axis) {
    return ls_quat_to_angle_axis(ls_quat_multiply(conjugate(from), to), axis);
}

double ls_quat_angle_to(ls_quat from, ls_quat to) {
    ls_vec3 axis;
    return turn_between(ls_quat_normalized(from), ls_quat_normalized(to), &axis);
}

ls_quat ls_quat_slerp(ls_quat from, ls_quat to, double share) {
    ls_quat start = ls_quat_normalized(from);
    ls_vec3 axis;
    double angle = turn_between(start, ls_quat_normalized(to), &axis);
    return ls_quat_multiply(start, ls_quat_angle_axis(angle * share, axis));
}

ls_quat ls_quat_rotate_towards(ls_quat from, ls_quat to, double max_angle) {
    ls_quat start = ls_quat_normalized(from), goal = ls_quat_normalized(to);
    ls_vec3 axis;
    if (!(turn_between(start, goal, &axis) <= max_angle)) {
        return ls_quat_multiply(start, ls_quat_angle_axis(max_angle, axis));
    }
    /* A unit goal comes back bit for bit, so that == tells when it is reached. */
    return fabs(ls_quat_dot(to, to) - 1) < UNIT_BLUR ? to : goal;
}
