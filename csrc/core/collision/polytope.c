/* A polytope is held as slabs along its separating axes. Any of their planes is a barrier that a
 * sweep can advance to, so the true distance is worked out only for a rounded one, or close by. */
#include "polytope.h"

/* In skins. Further off than this, a sharp solid's nearest plane will do for its distance. */
#define WELL_CLEAR 1024

/* Adds the tightest slab along a direction, unless that is too short to be one. */
static void add_slab(lsi_solid *solid, ls_vec3 direction) {
    ls_vec3 axis = unit_or(direction, zero_vector());
    if (is_zero(axis)) {
        return;
    }
    lsi_slab slab = {axis, LSI_INFINITY, -LSI_INFINITY};
    for (int i = 0; i < solid->corners; i++) {
        slab.low = smaller(slab.low, dot(solid->points[i], axis));
        slab.high = larger(slab.high, dot(solid->points[i], axis));
    }
    /* A prism has no bottom, so only planes that do not look down hold it. */
    double rise = dot(axis, solid->up);
    if (rise != 0) {
        slab = rise > 0 ? (lsi_slab){axis, -LSI_INFINITY, slab.high}
                        : (lsi_slab){scaled(axis, -1), -LSI_INFINITY, -slab.low};
    }
    LSI_ASSERT(solid->slab_count < LSI_MOST_SLABS);
    solid->slabs[solid->slab_count++] = slab;
}

/* Adds the plane of one face. */
static void add_face(lsi_solid *solid, ls_vec3 normal) {
    int count = solid->slab_count;
    add_slab(solid, normal);
    if (solid->slab_count > count) {
        solid->slabs[count].low = -LSI_INFINITY;
    }
}

static void begin_polytope(lsi_solid *solid, int corners) {
    solid->kind = LSI_POLYTOPE;
    solid->corners = corners;
    solid->slab_count = 0;
    double size = 0;
    for (int i = 0; i < corners; i++) {
        solid->points[i].z = solid->is_flat ? 0 : solid->points[i].z;
        size = larger(size, largest_component(solid->points[i]));
    }
    solid->skin += LSI_PLACE_SKIN * size;
}

static ls_vec3 edge_after(const lsi_solid *solid, int corner) {
    return sub(solid->points[corner + 1 < solid->corners ? corner + 1 : 0], solid->points[corner]);
}

static int edge_count(const lsi_solid *solid) {
    return solid->corners == 2 ? 1 : solid->corners;
}

static void add_line_slabs(lsi_solid *solid, ls_vec3 edge) {
    ls_vec3 along = unit_or(edge, vec3(1, 0, 0));
    add_slab(solid, perpendicular(along));
    add_slab(solid, along);
    if (!solid->is_flat) {
        add_slab(solid, cross(along, perpendicular(along)));
    }
}

void lsi_place_segment(lsi_solid *solid) {
    begin_polytope(solid, 2);
    add_line_slabs(solid, edge_after(solid, 0));
}

void lsi_place_triangle(lsi_solid *solid) {
    begin_polytope(solid, 3);
    ls_vec3 edges[3] = {edge_after(solid, 0), edge_after(solid, 1), edge_after(solid, 2)};
    int longest = dot(edges[1], edges[1]) > dot(edges[0], edges[0]);
    longest = dot(edges[2], edges[2]) > dot(edges[longest], edges[longest]) ? 2 : longest;
    ls_vec3 along = unit_or(edges[longest], zero_vector());
    ls_vec3 height = across(across(edges[(longest + 1) % 3], along), along);
    if (largest_component(height) <= solid->skin) {
        /* With no area it is its longest edge. */
        solid->points[0] = solid->points[longest];
        solid->points[1] = add(solid->points[0], edges[longest]);
        solid->corners = 2;
        add_line_slabs(solid, edges[longest]);
        return;
    }
    add_slab(solid, cross(along, height));
    for (int i = 0; i < 3; i++) {
        add_face(solid, cross(edges[i], solid->slabs[0].axis));
    }
    /* Without this, the skin of a needle would reach far past its point. */
    add_slab(solid, along);
}

void lsi_place_trapezoid(lsi_solid *solid, ls_vec3 lower_normal, ls_vec3 upper_normal) {
    begin_polytope(solid, 4);
    add_face(solid, lower_normal);
    add_face(solid, upper_normal);
    add_slab(solid, vec3(1, 0, 0));
    add_slab(solid, vec3(0, 1, 0));
}

void lsi_prism_to_polytope(lsi_solid *solid) {
    solid->is_flat = solid->corners == 2;
    begin_polytope(solid, solid->corners);
    add_slab(solid, solid->normal);
    for (int i = 0; i < edge_count(solid); i++) {
        add_slab(solid, solid->is_flat ? vec3(1, 0, 0) : cross(edge_after(solid, i), solid->up));
    }
}

static void add_new_slab(lsi_solid *solid, ls_vec3 direction) {
    for (int i = 0; i < solid->slab_count; i++) {
        const lsi_slab *slab = &solid->slabs[i];
        bool has_both_sides = slab->low > -LSI_INFINITY || !is_zero(solid->up);
        if (has_both_sides && is_zero(cross(slab->axis, direction))) {
            return;
        }
    }
    add_slab(solid, direction);
}

/* The separating axis theorem: its face, the box's axes, and in 3D their products with each edge. A
 * trapezoid has all of those already. */
void lsi_polytope_bevel(lsi_solid *solid) {
    if (solid->corners == 4) {
        return;
    }
    bool keeps_face = solid->is_flat || solid->corners == 3;
    solid->slab_count = keeps_face ? 1 : 0;
    for (int axis = 0; axis < (solid->is_flat ? 2 : 3); axis++) {
        add_new_slab(solid, axis_vector(axis));
        for (int i = 0; i < edge_count(solid) && !solid->is_flat; i++) {
            add_new_slab(solid, cross(edge_after(solid, i), axis_vector(axis)));
        }
    }
}

/* From the nearest point of a box about the origin. */
static ls_vec3 beyond_box(ls_vec3 point, ls_vec3 half) {
    return sub(point, least_of(most_of(point, scaled(half, -1)), half));
}

/* From the nearest point of an edge that is grown by a box; `from` is measured from its start. The
 * squared distance is convex along the edge, and its slope is straight between the places where a
 * side of the box is passed. So the least is found exactly, between two of those. */
static ls_vec3 offset_from_edge(ls_vec3 from, ls_vec3 edge, ls_vec3 half) {
    if (is_zero(half)) {
        return offset_from_segment(from, edge);
    }
    double low = 0;
    double high = 1;
    double at_low = dot(beyond_box(from, half), edge);
    double at_high = dot(beyond_box(sub(from, edge), half), edge);
    if (!(at_low > 0 && at_high < 0)) {
        return beyond_box(at_low > 0 ? sub(from, edge) : from, half);
    }
    for (int i = 0; i < 6; i++) {
        double side = i % 2 ? component(half, i / 2) : -component(half, i / 2);
        double share = (component(from, i / 2) + side) / component(edge, i / 2);
        if (share > low && share < high) {
            double slope = dot(beyond_box(add_scaled(from, edge, -share), half), edge);
            *(slope > 0 ? &low : &high) = share;
            *(slope > 0 ? &at_low : &at_high) = slope;
        }
    }
    double share = low + (high - low) * at_low / (at_low - at_high);
    return beyond_box(add_scaled(from, edge, -share), half);
}

static double sign_of(double value) {
    return (value > 0) - (value < 0);
}

/* Whether a point, or the nearest corner of its box, is straight out from a triangle's face. */
static bool is_over_face(const lsi_solid *solid, ls_vec3 point, ls_vec3 normal) {
    ls_vec3 half = solid->half;
    ls_vec3 corner = sub(point, vec3(half.x * sign_of(normal.x), half.y * sign_of(normal.y),
                                     half.z * sign_of(normal.z)));
    for (int i = 0; i < 3; i++) {
        ls_vec3 turn = cross(edge_after(solid, i), sub(corner, solid->points[i]));
        if (dot(turn, solid->slabs[0].axis) < 0) {
            return false;
        }
    }
    return true;
}

/* For a point that is outside `plane`, the furthest out of them all. */
static lsi_nearest true_nearest(const lsi_solid *solid, ls_vec3 point, double skin,
                                lsi_nearest plane) {
    if (solid->corners == 3 && is_over_face(solid, point, plane.normal) &&
        fabs(dot(plane.normal, solid->slabs[0].axis)) > 1 - 8 * DBL_EPSILON) {
        return plane;
    }
    ls_vec3 offset = each(LS_LARGEST * LS_LARGEST);
    for (int i = 0; i < edge_count(solid); i++) {
        ls_vec3 other =
            offset_from_edge(sub(point, solid->points[i]), edge_after(solid, i), solid->half);
        offset = dot(other, other) < dot(offset, offset) ? other : offset;
    }
    /* Beside a face, its own normal is the more exact. */
    lsi_nearest nearest = nearest_by_offset(offset, plane.normal);
    return nearest.gap - plane.gap > skin / 8 ? nearest : plane;
}

lsi_nearest lsi_polytope_nearest(const lsi_solid *solid, ls_vec3 point, double skin, ls_vec3 side) {
    point.z = solid->is_flat ? 0 : point.z;
    lsi_slab_side sides[LSI_MOST_SLABS];
    lsi_nearest nearest = {-LSI_INFINITY, vec3(1, 0, 0)};
    for (int i = 0; i < solid->slab_count; i++) {
        const lsi_slab *slab = &solid->slabs[i];
        sides[i] =
            nearer_side(slab->low, slab->high, dot(point, slab->axis), skin, dot(side, slab->axis));
        nearest = sides[i].gap > nearest.gap ? nearest_at_side(sides[i], slab->axis) : nearest;
    }
    if (nearest.gap > skin) {
        bool is_enough =
            !is_zero(solid->up) || (solid->radius == 0 && nearest.gap > WELL_CLEAR * skin);
        return is_enough ? nearest : true_nearest(solid, point, skin, nearest);
    }
    /* On an edge it takes the face that looks most to `side`. */
    double least_gap = smaller(nearest.gap, -3 * skin);
    double best = -LSI_INFINITY;
    for (int i = 0; i < solid->slab_count; i++) {
        double facing = sides[i].sign * dot(solid->slabs[i].axis, side);
        if (sides[i].gap >= least_gap && facing > best) {
            best = facing;
            nearest = nearest_at_side(sides[i], solid->slabs[i].axis);
        }
    }
    return nearest;
}
