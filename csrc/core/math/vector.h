/* Vector arithmetic. */
#ifndef LSI_VECTOR_H
#define LSI_VECTOR_H

#include "../base/numeric.h"

LSI_INLINE ls_vec3 vec3(double x, double y, double z) {
    return (ls_vec3){x, y, z};
}

LSI_INLINE ls_vec3 zero_vector(void) {
    return vec3(0, 0, 0);
}

LSI_INLINE ls_vec3 add(ls_vec3 a, ls_vec3 b) {
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

LSI_INLINE ls_vec3 sub(ls_vec3 a, ls_vec3 b) {
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

LSI_INLINE ls_vec3 scaled(ls_vec3 v, double factor) {
    return vec3(v.x * factor, v.y * factor, v.z * factor);
}

/* a + b * factor */
LSI_INLINE ls_vec3 add_scaled(ls_vec3 a, ls_vec3 b, double factor) {
    return add(a, scaled(b, factor));
}

LSI_INLINE ls_vec3 midway(ls_vec3 a, ls_vec3 b) {
    return scaled(add(a, b), 0.5);
}

/* The point that is this share of the way. */
LSI_INLINE ls_vec3 part_way(ls_vec3 from, ls_vec3 to, double share) {
    return add_scaled(from, sub(to, from), share);
}

/* For a normal that a game may print: adding zero turns -0 into 0. */
LSI_INLINE ls_vec3 without_minus_zero(ls_vec3 v) {
    return add(v, zero_vector());
}

/* Axes 0, 1 and 2 are x, y and z. */
LSI_INLINE double component(ls_vec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

LSI_INLINE ls_vec3 axis_vector(int axis) {
    return vec3(axis == 0, axis == 1, axis == 2);
}

LSI_INLINE ls_vec3 each(double value) {
    return vec3(value, value, value);
}

/* These two go axis by axis. */
LSI_INLINE ls_vec3 least_of(ls_vec3 a, ls_vec3 b) {
    return vec3(smaller(a.x, b.x), smaller(a.y, b.y), smaller(a.z, b.z));
}

LSI_INLINE ls_vec3 most_of(ls_vec3 a, ls_vec3 b) {
    return vec3(larger(a.x, b.x), larger(a.y, b.y), larger(a.z, b.z));
}

LSI_INLINE double dot(ls_vec3 a, ls_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LSI_INLINE ls_vec3 cross(ls_vec3 a, ls_vec3 b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

LSI_INLINE double length(ls_vec3 v) {
    return sqrt(dot(v, v));
}

LSI_INLINE double distance(ls_vec3 a, ls_vec3 b) {
    return length(sub(a, b));
}

LSI_INLINE double largest_component(ls_vec3 v) {
    return larger(fabs(v.x), larger(fabs(v.y), fabs(v.z)));
}

LSI_INLINE bool is_zero(ls_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

LSI_INLINE bool is_sane_vector(ls_vec3 v) {
    return is_sane(v.x) && is_sane(v.y) && is_sane(v.z);
}

LSI_INLINE bool is_sane_body(const ls_body *body) {
    return is_sane_vector(body->position) && is_sane_vector(body->velocity) &&
           is_sane_vector(body->acceleration);
}

/* The direction of a vector of any finite size, or `fallback` for one that has none. */
LSI_INLINE ls_vec3 unit_or(ls_vec3 v, ls_vec3 fallback) {
    double squared = dot(v, v);
    bool is_well_scaled = squared > 1e-290 && squared < 1e290;
    if (!is_well_scaled) {
        double size = largest_component(v);
        v = vec3(v.x / size, v.y / size, v.z / size);
        squared = dot(v, v);
    }
    return squared > 0 ? scaled(v, 1 / sqrt(squared)) : fallback;
}

/* The part of `v` that is square to the unit vector `axis`. */
LSI_INLINE ls_vec3 across(ls_vec3 v, ls_vec3 axis) {
    return add_scaled(v, axis, -dot(v, axis));
}

/* The share of the way along a segment that is nearest to a point, which is `offset` from its
 * start. 0 if it has no length. */
LSI_INLINE double nearest_share(ls_vec3 offset, ls_vec3 segment) {
    return clamped(dot(offset, segment) / dot(segment, segment), 0, 1);
}

/* The same point, measured from that nearest one. */
LSI_INLINE ls_vec3 offset_from_segment(ls_vec3 offset, ls_vec3 segment) {
    return add_scaled(offset, segment, -nearest_share(offset, segment));
}

/* A unit vector square to `v`, in the xy plane so that a 2D problem stays 2D. */
LSI_INLINE ls_vec3 perpendicular(ls_vec3 v) {
    return unit_or(vec3(-v.y, v.x, 0), vec3(1, 0, 0));
}

LSI_INLINE ls_state body_state(const ls_body *body, double time) {
    ls_vec3 mean_velocity = add_scaled(body->velocity, body->acceleration, time / 2);
    return (ls_state){add_scaled(body->position, mean_velocity, time),
                      add_scaled(body->velocity, body->acceleration, time)};
}

#endif
