#include "wedge.h"

/* A quadrilateral gains at most a corner from each of seven cuts. */
#define MOST_CORNERS 12

/* Shadows grow by this slope, so that rounding leaves no slit at a seam. */
#define SEAM_SLOPE 1e-10

/* A ray that meets a face at less than this slope only grazes it. */
#define GRAZE_SLOPE 1e-7

/* A convex polygon, or in 2D a segment. */
typedef struct patch {
    ls_vec3 corners[MOST_CORNERS];
    int count;
} patch;

lsi_wedge lsi_wedge_from(ls_vec3 apex, double spread, int side, bool is_flat, double blur) {
    int axis = side / 2;
    ls_vec3 ahead = scaled(axis_vector(axis), side % 2 ? -1 : 1);
    ls_vec3 x = axis_vector(axis == 0 ? 1 : 0), y = axis_vector(axis == 2 ? 1 : 2);
    lsi_matrix axes = {x, y, ahead};
    lsi_matrix inverse = {projected(&axes, axis_vector(0)), projected(&axes, axis_vector(1)),
                          projected(&axes, axis_vector(2))};
    return (lsi_wedge){.to_own = {inverse, scaled(transformed(&inverse, apex), -1)},
                       .to_world = {axes, apex},
                       .opening = {{-1, is_flat ? 0 : -1}, {1, is_flat ? 0 : 1}},
                       .nearest = -spread,
                       .slack = sqrt(2) * spread,
                       .blur = blur,
                       .is_flat = is_flat};
}

lsi_wedge lsi_wedge_off(const lsi_wedge *wedge, const lsi_opening *opening, ls_plane mirror,
                        double restitution) {
    const lsi_affine *before = &wedge->to_world;
    ls_vec3 back = scaled(mirror.normal, -(1 + restitution));
    lsi_wedge off = *wedge;
    off.to_own = through_mirror(&wedge->to_own, mirror, 1 / restitution);
    off.to_world.matrix =
        plus_outer(&before->matrix, back, projected(&before->matrix, mirror.normal));
    off.to_world.offset = add_scaled(before->offset, back, height_over(mirror, before->offset));
    off.opening = *opening;
    off.mirror = mirror;
    return off;
}

lsi_bounds lsi_slice_bounds(const lsi_slice *slice) {
    const lsi_wedge *wedge = slice->wedge;
    const lsi_opening *opening = &slice->opening;
    lsi_bounds bounds = empty_bounds();
    double margin = wedge->slack + wedge->blur;
    for (int corner = 0; corner < (wedge->is_flat ? 4 : 8); corner++) {
        double depth = corner & 1 ? slice->far : slice->near;
        double wide = margin + 2 * larger(-depth, 0);
        double x = corner & 2 ? opening->high[0] * depth + wide : opening->low[0] * depth - wide;
        double y = corner & 4 ? opening->high[1] * depth + wide : opening->low[1] * depth - wide;
        ls_vec3 point = mapped(&wedge->to_world, vec3(x, wedge->is_flat ? 0 : y, depth));
        bounds = including(bounds, point);
    }
    return bounds;
}

/* Sutherland and Hodgman's clipping: keeps the part where dot(axis, point) + level >= 0. */
LSI_INLINE void cut_patch(patch *part, ls_vec3 axis, double level) {
    double heights[MOST_CORNERS];
    int count = part->count, inside = 0;
    for (int i = 0; i < count; i++) {
        heights[i] = dot(part->corners[i], axis) + level;
        inside += heights[i] >= 0;
    }
    if (inside == count || inside == 0) {
        part->count = inside;
        return;
    }
    patch kept;
    kept.count = 0;
    for (int i = 0; i < count && kept.count + 2 <= MOST_CORNERS; i++) {
        int next = i + 1 < count ? i + 1 : 0;
        if (heights[i] >= 0) {
            kept.corners[kept.count++] = part->corners[i];
        }
        if ((heights[i] >= 0) != (heights[next] >= 0) && (count > 2 || i == 0)) {
            kept.corners[kept.count++] = part_way(part->corners[i], part->corners[next],
                                                  heights[i] / (heights[i] - heights[next]));
        }
    }
    part->count = kept.count;
    for (int i = 0; i < kept.count; i++) {
        part->corners[i] = kept.corners[i];
    }
}

static lsi_opening no_opening(void) {
    return (lsi_opening){{LSI_INFINITY, LSI_INFINITY}, {-LSI_INFINITY, -LSI_INFINITY}};
}

/* Widens an opening to hold `rate` times the x and y of all within `margin` of a point. */
LSI_INLINE void open_to(lsi_opening *hull, ls_vec3 point, double margin, double rate) {
    for (int axis = 0; axis < 2; axis++) {
        hull->low[axis] = smaller(hull->low[axis], (component(point, axis) - margin) * rate);
        hull->high[axis] = larger(hull->high[axis], (component(point, axis) + margin) * rate);
    }
}

/* The slopes of the rays that come within `margin` of a patch, in the opening. */
static lsi_opening opening_onto(const patch *part, const lsi_opening *whole, double margin) {
    lsi_opening hull = no_opening();
    for (int i = 0; i < part->count; i++) {
        ls_vec3 corner = part->corners[i];
        if (!(corner.z > 0)) {
            return *whole;
        }
        open_to(&hull, corner, margin, 1 / corner.z);
    }
    for (int axis = 0; axis < 2; axis++) {
        hull.low[axis] = clamped(hull.low[axis], whole->low[axis], whole->high[axis]);
        hull.high[axis] = clamped(hull.high[axis], whole->low[axis], whole->high[axis]);
    }
    return hull;
}

/* The slopes of the rays that surely cross a segment, wherever within the slack they start. */
static void cast_shadow(const patch *part, double slack, double *shadow) {
    shadow[0] = LSI_INFINITY;
    shadow[1] = -LSI_INFINITY;
    for (int i = 0; i < 2 && part->count == 2; i++) {
        ls_vec3 end = part->corners[i];
        if (!(part->corners[0].z > slack && part->corners[1].z > slack)) {
            return;
        }
        shadow[0] = smaller(shadow[0], (end.x + slack) / end.z - SEAM_SLOPE);
        shadow[1] = larger(shadow[1], (end.x - slack) / end.z + SEAM_SLOPE);
    }
}

/* An opening itself, as a patch at a depth of 1. */
static patch patch_of(const lsi_opening *opening, bool is_flat) {
    return (patch){
        {vec3(opening->low[0], opening->low[1], 1), vec3(opening->high[0], opening->low[1], 1),
         vec3(opening->high[0], opening->high[1], 1), vec3(opening->low[0], opening->high[1], 1)},
        is_flat ? 2 : 4};
}

/* Measured from the face's normal, friction takes a fixed amount off a ray's slope, down to none.
 * Each part of the result grows with the same part of the slope and with the size of the other, so
 * over a rectangle of slopes its extremes are at the corners or on the axes. */
static lsi_opening slopes_with_friction(const lsi_opening *slopes, const ls_bank *bank) {
    lsi_opening off = no_opening();
    for (int i = 0; i < 9; i++) {
        const double picks[3] = {-LSI_INFINITY, 0, LSI_INFINITY};
        ls_vec3 slope = vec3(clamped(picks[i % 3], slopes->low[0], slopes->high[0]),
                             clamped(picks[i / 3], slopes->low[1], slopes->high[1]), 0);
        double kept = larger(length(slope) - bank->friction * (1 + bank->restitution), 0);
        open_to(&off, unit_or(slope, zero_vector()), 0, kept / bank->restitution);
    }
    return off;
}

lsi_cone lsi_cone_with_friction(const lsi_wedge *wedge, const lsi_opening *opening, ls_vec3 normal,
                                const ls_bank *bank) {
    ls_vec3 along = wedge->is_flat ? vec3(-normal.y, normal.x, 0) : perpendicular(normal);
    lsi_matrix face = {along, cross(normal, along), normal};
    patch rays = patch_of(opening, wedge->is_flat);
    for (int i = 0; i < rays.count; i++) {
        rays.corners[i] = projected(&face, transformed(&wedge->to_world.matrix, rays.corners[i]));
    }
    cut_patch(&rays, vec3(0, 0, -1), -GRAZE_SLOPE);
    lsi_cone cone = {.count = 0};
    if (rays.count == 0) {
        return cone;
    }
    lsi_opening slopes = no_opening();
    for (int i = 0; i < rays.count; i++) {
        open_to(&slopes, rays.corners[i], 0, -1 / rays.corners[i].z);
    }
    slopes = slopes_with_friction(&slopes, bank);
    rays = patch_of(&slopes, wedge->is_flat);
    for (; cone.count < rays.count; cone.count++) {
        cone.edges[cone.count] = unit_or(transformed(&face, rays.corners[cone.count]), normal);
    }
    return cone;
}

bool lsi_narrow_wedge(lsi_wedge *wedge, const lsi_cone *cone) {
    patch rays;
    rays.count = cone->count;
    for (int i = 0; i < cone->count; i++) {
        rays.corners[i] = transformed(&wedge->to_own.matrix, cone->edges[i]);
    }
    for (int side = 0; side < (wedge->is_flat ? 2 : 4); side++) {
        cut_patch(&rays, add_scaled(vec3(0, 0, 1), axis_vector(side / 2), side % 2 ? -1 : 1), 0);
    }
    if (rays.count > 0) {
        wedge->opening = opening_onto(&rays, &wedge->opening, GRAZE_SLOPE);
    }
    return rays.count > 0;
}

static bool light_plane(const lsi_slice *slice, ls_vec3 axis, double level, lsi_lit_face *lit) {
    const lsi_opening *opening = &slice->opening;
    patch rays = patch_of(opening, slice->wedge->is_flat);
    cut_patch(&rays, scaled(axis, -1), 0);
    if (rays.count == 0) {
        return false;
    }
    lit->opening = opening_onto(&rays, opening, 0);
    lit->nearest = slice->near;
    cut_patch(&rays, scaled(axis, -slice->far), -level - slice->wedge->slack * length(axis));
    cast_shadow(&rays, 0, lit->shadow);
    return true;
}

bool lsi_light_face(const lsi_slice *slice, const lsi_face *face, lsi_lit_face *lit) {
    const lsi_wedge *wedge = slice->wedge;
    const lsi_opening *opening = &slice->opening;
    double height = dot(sub(wedge->to_world.offset, face->corners[0]), face->normal);
    /* The blur keeps a face that the apex touches, since a shot may be fired into that. */
    if (height + wedge->blur <= 0 && wedge->slack == 0) {
        return false;
    }
    ls_vec3 axis = projected(&wedge->to_world.matrix, face->normal);
    double stray = wedge->blur + wedge->slack * length(axis);
    if (height + stray <= 0 || dot(face->normal, wedge->mirror.normal) >= 1 - 4 * DBL_EPSILON) {
        return false;
    }
    if (face->count == 0) {
        return light_plane(slice, axis, height, lit);
    }
    patch part;
    part.count = face->count;
    for (int i = 0; i < face->count; i++) {
        part.corners[i] = face->corners[i];
    }
    cut_patch(&part, wedge->mirror.normal,
              wedge->blur - dot(wedge->mirror.point, wedge->mirror.normal));
    for (int i = 0; i < part.count; i++) {
        part.corners[i] = mapped(&wedge->to_own, part.corners[i]);
    }
    double margin = wedge->slack + wedge->blur;
    double side_margin = margin + wedge->slack * (slice->near < 0);
    cut_patch(&part, vec3(1, 0, -opening->low[0]), side_margin);
    cut_patch(&part, vec3(-1, 0, opening->high[0]), side_margin);
    if (!wedge->is_flat) {
        cut_patch(&part, vec3(0, 1, -opening->low[1]), side_margin);
        cut_patch(&part, vec3(0, -1, opening->high[1]), side_margin);
    }
    cut_patch(&part, vec3(0, 0, 1), wedge->blur - slice->near);
    cut_patch(&part, vec3(0, 0, -1), slice->far);
    if (part.count == 0) {
        return false;
    }
    lit->opening = opening_onto(&part, opening, margin);
    lit->nearest = slice->far;
    for (int i = 0; i < part.count; i++) {
        lit->nearest = smaller(lit->nearest, part.corners[i].z);
    }
    cast_shadow(&part, wedge->slack, lit->shadow);
    /* Rays that may start behind a face may also get past it. */
    if (height < stray) {
        lit->shadow[1] = -LSI_INFINITY;
    }
    return true;
}

bool lsi_opening_nears(const lsi_wedge *wedge, const lsi_opening *opening, ls_vec3 a, ls_vec3 b,
                       double margin) {
    double room = wedge->slack + wedge->blur + sqrt(2) * margin;
    for (int axis = 0; axis < (wedge->is_flat ? 1 : 2); axis++) {
        double low = opening->low[axis], high = opening->high[axis];
        double at_a = component(a, axis), at_b = component(b, axis);
        if (larger(at_a - low * a.z, at_b - low * b.z) < -room ||
            smaller(at_a - high * a.z, at_b - high * b.z) > room) {
            return false;
        }
    }
    return true;
}
