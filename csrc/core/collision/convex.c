#include "convex.h"

#include "polytope.h"

static lsi_nearest box_nearest(const lsi_solid *box, ls_vec3 point, double skin, ls_vec3 side) {
    ls_vec3 min = box->points[0];
    ls_vec3 max = box->points[1];
    lsi_slab_side faces[3] = {nearer_side(min.x, max.x, point.x, skin, side.x),
                              nearer_side(min.y, max.y, point.y, skin, side.y),
                              nearer_side(min.z, max.z, point.z, skin, side.z)};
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
        double facing = faces[axis].sign * component(side, axis);
        if (faces[axis].gap >= smaller(gap, -3 * skin) && facing > best) {
            best = facing;
            nearest = nearest_at_side(faces[axis], axis_vector(axis));
        }
    }
    return nearest;
}

/* As offset_from_segment, and square to the edge however short it is. With rounding left in, the
 * plane through the nearest point would cut the edge, and a point beside it could sink. */
static ls_vec3 offset_square_to(ls_vec3 offset, ls_vec3 edge) {
    double share = nearest_share(offset, edge);
    offset = add_scaled(offset, edge, -share);
    return share > 0 && share < 1 ? add_scaled(offset, edge, -dot(offset, edge) / dot(edge, edge))
                                  : offset;
}

/* From the nearest point of the wall that hangs under an edge of a prism's top. */
static ls_vec3 offset_from_wall(ls_vec3 first, ls_vec3 last, ls_vec3 up, ls_vec3 point) {
    ls_vec3 edge = sub(last, first);
    ls_vec3 offset = sub(point, first);
    ls_vec3 level = across(edge, up);
    ls_vec3 beside = add_scaled(offset, edge, -nearest_share(offset, level));
    return dot(beside, up) <= 0 ? offset_square_to(across(offset, up), level)
                                : offset_square_to(offset, edge);
}

static bool is_in_footprint(const lsi_solid *prism, ls_vec3 point) {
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
static lsi_nearest prism_nearest(const lsi_solid *prism, ls_vec3 point, double skin) {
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

lsi_nearest lsi_bounded_nearest(const lsi_solid *solid, ls_vec3 point, double skin, ls_vec3 side) {
    lsi_nearest nearest;
    if (solid->kind == LSI_BALL) {
        nearest = nearest_by_offset(sub(point, solid->points[0]), side);
    } else if (solid->kind == LSI_BOX) {
        nearest = box_nearest(solid, point, skin, side);
    } else if (solid->kind == LSI_POLYTOPE) {
        nearest = lsi_polytope_nearest(solid, point, skin, side);
    } else {
        nearest = prism_nearest(solid, point, skin);
    }
    nearest.gap -= solid->radius;
    return nearest;
}

/* Moves each face out by the support of a box, or with a negative one back in. */
static void move_faces(lsi_solid *solid, ls_vec3 half) {
    solid->half = add(solid->half, half);
    if (solid->kind == LSI_HALF_SPACE) {
        solid->points[0] =
            add_scaled(solid->points[0], solid->normal, box_support(half, solid->normal));
    } else if (solid->kind == LSI_BOX) {
        solid->points[0] = sub(solid->points[0], half);
        solid->points[1] = add(solid->points[1], half);
    } else if (solid->kind == LSI_POLYTOPE) {
        for (int i = 0; i < solid->slab_count; i++) {
            double support = box_support(half, solid->slabs[i].axis);
            solid->slabs[i].low -= support;
            solid->slabs[i].high += support;
        }
    }
}

void lsi_solid_grow(lsi_solid *solid, ls_vec3 half) {
    LSI_ASSERT(is_zero(solid->half));
    if (solid->kind == LSI_BALL) {
        place_box((lsi_bounds){solid->points[0], solid->points[0]}, solid->is_flat, solid);
    } else if (solid->kind == LSI_PRISM) {
        lsi_prism_to_polytope(solid);
    }
    if (solid->kind == LSI_POLYTOPE) {
        lsi_polytope_bevel(solid);
    }
    solid->skin += LSI_PLACE_SKIN * largest_component(half);
    move_faces(solid, half);
}

lsi_solid lsi_solid_bare(const lsi_solid *solid, const lsi_shape *shape) {
    lsi_solid bare = *solid;
    bare.radius = larger(bare.radius - shape->radius, 0);
    move_faces(&bare, scaled(shape->half, -1));
    return bare;
}

/* Only a rounded solid is sure to give its true distance, so this rounds it very slightly. */
ls_vec3 lsi_closest_point(const lsi_solid *solid, ls_vec3 point, double skin) {
    lsi_solid rounded = *solid;
    rounded.radius += DBL_MIN;
    lsi_nearest nearest = solid_nearest(&rounded, point, skin, zero_vector());
    return add_scaled(point, nearest.normal, -nearest.gap);
}

static bool has_face(const lsi_near_face *faces, int count, ls_vec3 normal) {
    for (int i = 0; i < count; i++) {
        if (largest_component(sub(faces[i].normal, normal)) <= 4 * DBL_EPSILON) {
            return true;
        }
    }
    return false;
}

static int near_sides(const lsi_slab *slabs, int slab_count, ls_vec3 point, double skin,
                      double least_gap, lsi_near_face *faces) {
    int count = 0;
    for (int i = 0; i < slab_count && count + 2 <= LSI_MOST_NEAR_FACES; i++) {
        double place = dot(point, slabs[i].axis);
        bool thin = is_thin(slabs[i].low, slabs[i].high, skin);
        lsi_slab_side sides[2] = {{place - slabs[i].high, 1}, {slabs[i].low - place, -1}};
        for (int j = 0; j < 2; j++) {
            ls_vec3 normal = nearest_at_side(sides[j], slabs[i].axis).normal;
            if ((thin || sides[j].gap >= least_gap) && !has_face(faces, count, normal)) {
                faces[count++] = (lsi_near_face){normal, sides[j].gap, thin};
            }
        }
    }
    return count;
}

int lsi_near_faces(const lsi_solid *solid, ls_vec3 point, double skin, double within,
                   lsi_near_face *faces) {
    lsi_nearest nearest = solid_nearest(solid, point, skin, zero_vector());
    double least_gap = smaller(nearest.gap, 0) - within;
    if (solid->radius > 0 || solid->kind == LSI_HALF_SPACE || solid->kind == LSI_BALL) {
        faces[0] = (lsi_near_face){nearest.normal, nearest.gap, false};
        return 1;
    }
    if (solid->kind == LSI_BOX) {
        lsi_slab slabs[3];
        for (int axis = 0; axis < 3; axis++) {
            slabs[axis] = (lsi_slab){axis_vector(axis), component(solid->points[0], axis),
                                     component(solid->points[1], axis)};
        }
        return near_sides(slabs, 3, point, skin, least_gap, faces);
    }
    if (solid->kind == LSI_PRISM) {
        lsi_solid polytope = *solid;
        lsi_prism_to_polytope(&polytope);
        return near_sides(polytope.slabs, polytope.slab_count, point, skin, least_gap, faces);
    }
    return near_sides(solid->slabs, solid->slab_count, point, skin, least_gap, faces);
}
