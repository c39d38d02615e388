#include "convex.h"

static lsi_nearest nearest_by_offset(ls_vec3 offset, ls_vec3 side) {
    double gap = length(offset);
    return (lsi_nearest){gap,
                         gap > 1e-145 ? scaled(offset, 1 / gap) : unit_or(side, vec3(0, 1, 0))};
}

/* A box's face on one axis: how far the point is outside it, and which way it looks. */
typedef struct box_face {
    double gap, sign;
} box_face;

static box_face face_between(double min, double max, double place, double skin, double side) {
    bool is_lost_in_wall = max - min <= 4 * skin && fabs(place - min) <= 4 * skin;
    bool is_upper = is_lost_in_wall ? side >= 0 : place - max > min - place;
    return is_upper ? (box_face){place - max, 1} : (box_face){min - place, -1};
}

static lsi_nearest box_nearest(const lsi_convex *box, ls_vec3 point, double skin, ls_vec3 side) {
    ls_vec3 min = box->points[0];
    ls_vec3 max = box->points[1];
    box_face faces[3] = {face_between(min.x, max.x, point.x, skin, side.x),
                         face_between(min.y, max.y, point.y, skin, side.y),
                         face_between(min.z, max.z, point.z, skin, side.z)};
    double gap = larger(faces[0].gap, larger(faces[1].gap, faces[2].gap));
    if (gap > skin) {
        return nearest_by_offset(vec3(larger(faces[0].gap, 0) * faces[0].sign,
                                      larger(faces[1].gap, 0) * faces[1].sign,
                                      larger(faces[2].gap, 0) * faces[2].sign),
                                 side);
    }
    lsi_nearest nearest = {gap, vec3(1, 0, 0)};
    double best = -LSI_INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        ls_vec3 normal = scaled(vec3(axis == 0, axis == 1, axis == 2), faces[axis].sign);
        if (faces[axis].gap >= smaller(gap, -3 * skin) && dot(normal, side) > best) {
            best = dot(normal, side);
            /* Adding zero clears the sign of a negative one. */
            nearest = (lsi_nearest){faces[axis].gap, add(normal, zero_vector())};
        }
    }
    return nearest;
}

/* From the nearest point of the wall that hangs under an edge of a prism's top. */
static ls_vec3 offset_from_wall(ls_vec3 first, ls_vec3 last, ls_vec3 up, ls_vec3 point) {
    ls_vec3 edge = sub(last, first);
    ls_vec3 level_edge = across(edge, up);
    ls_vec3 offset = sub(point, first);
    double share = clamped(dot(offset, level_edge) / dot(level_edge, level_edge), 0, 1);
    ls_vec3 beside = add_scaled(offset, edge, -share);
    if (dot(beside, up) <= 0) {
        return across(beside, up);
    }
    return add_scaled(offset, edge, -clamped(dot(offset, edge) / dot(edge, edge), 0, 1));
}

static bool is_in_footprint(const lsi_convex *prism, ls_vec3 point) {
    const ls_vec3 *top = prism->points;
    if (prism->corners == 2) {
        return point.x >= top[0].x && point.x <= top[1].x;
    }
    int left = 0;
    int right = 0;
    for (int i = 0; i < 3; i++) {
        double turn = dot(cross(sub(top[(i + 1) % 3], top[i]), sub(point, top[i])), prism->up);
        left += turn > 0;
        right += turn < 0;
    }
    return left == 0 || right == 0;
}

/* Prisms stand wall to wall, so depth is measured from the top alone. */
static lsi_nearest prism_nearest(const lsi_convex *prism, ls_vec3 point, double skin) {
    const ls_vec3 *top = prism->points;
    if (prism->corners == 2) {
        point.z = 0;
    }
    double height = dot(sub(point, top[0]), prism->normal);
    if (is_in_footprint(prism, add_scaled(point, prism->normal, -larger(height, 0)))) {
        return (lsi_nearest){height, prism->normal};
    }
    ls_vec3 offset = offset_from_wall(top[0], top[1], prism->up, point);
    for (int i = 1; i < 3 && prism->corners == 3; i++) {
        ls_vec3 other = offset_from_wall(top[i], top[(i + 1) % 3], prism->up, point);
        offset = dot(other, other) < dot(offset, offset) ? other : offset;
    }
    lsi_nearest nearest = nearest_by_offset(offset, prism->normal);
    if (nearest.gap <= skin) {
        /* A point that comes down exactly on a seam must not slip between two prisms. */
        return (lsi_nearest){nearest.gap <= skin / 8 ? height : nearest.gap, prism->normal};
    }
    return nearest;
}

lsi_nearest lsi_solid_nearest(const lsi_convex *shape, ls_vec3 point, double skin, ls_vec3 side) {
    lsi_nearest nearest;
    if (shape->kind == LSI_BALL) {
        nearest = nearest_by_offset(sub(point, shape->points[0]), side);
    } else if (shape->kind == LSI_BOX) {
        nearest = box_nearest(shape, point, skin, side);
    } else {
        nearest = prism_nearest(shape, point, skin);
    }
    nearest.gap -= shape->radius;
    return nearest;
}

double lsi_convex_bottom(const lsi_convex *shape, ls_vec3 up) {
    ls_vec3 lowest = shape->points[0];
    if (shape->kind == LSI_BOX) {
        ls_vec3 max = shape->points[1];
        lowest = vec3(up.x < 0 ? max.x : lowest.x, up.y < 0 ? max.y : lowest.y,
                      up.z < 0 ? max.z : lowest.z);
    }
    /* Under a level plane there is nothing more to meet, whichever side is solid. */
    bool is_endless = shape->kind == LSI_PRISM ||
                      (shape->kind == LSI_HALF_SPACE && !is_zero(cross(shape->normal, up)));
    return is_endless ? -LSI_INFINITY : dot(lowest, up) - shape->radius;
}
