/* Segments, which are walls of no thickness in 2D, and capsules. */
#include "polytope.h"
#include "surface_kind.h"

/* A normal with less than this across its segment points to neither side. */
#define EDGE_ON 1e-12

ls_surface ls_surface_segment(ls_vec3 a, ls_vec3 b) {
    return (ls_surface){.kind = LS_SURFACE_SEGMENT, .as.segment = {a, b, false, 0}};
}

static ls_vec3 left_of(const ls_surface *segment) {
    ls_vec3 along = sub(segment->as.segment.b, segment->as.segment.a);
    return unit_or(vec3(-along.y, along.x, 0), zero_vector());
}

ls_surface ls_surface_one_way(ls_vec3 a, ls_vec3 b, ls_vec3 normal) {
    ls_surface segment = ls_surface_segment(a, b);
    double facing = dot(left_of(&segment), unit_or(normal, zero_vector()));
    /* One of no length has no sides. */
    segment.as.segment.is_one_way = !is_zero(left_of(&segment));
    segment.as.segment.front = (facing > EDGE_ON) - (facing < -EDGE_ON);
    return segment;
}

static const char *segment_surface_fault(const ls_surface *surface, lsi_surface_check *check) {
    (void)check;
    if (!(is_sane_vector(surface->as.segment.a) && is_sane_vector(surface->as.segment.b))) {
        return "a segment's ends must be finite";
    }
    int front = surface->as.segment.front;
    return surface->as.segment.is_one_way && front != 1 && front != -1
               ? "a one-way segment's normal must point to one side of it"
               : NULL;
}

static bool segment_surface_extent(const ls_surface *surface, lsi_extent *extent) {
    ls_vec3 ends[2] = {surface->as.segment.a, surface->as.segment.b};
    *extent = (lsi_extent){at_every_z(bounds_of(ends, 2, 0)), LSI_INFINITY};
    return true;
}

static void segment_surface_place(const lsi_view *view, const ls_surface *surface,
                                  lsi_solid *solid) {
    solid->points[0] = sub(surface->as.segment.a, view->origin);
    solid->points[1] = sub(surface->as.segment.b, view->origin);
    solid->is_flat = true;
    solid->is_one_way = surface->as.segment.is_one_way;
    if (solid->is_one_way) {
        solid->normal = scaled(left_of(surface), surface->as.segment.front);
    }
    lsi_place_segment(solid);
}

ls_surface ls_surface_capsule(ls_vec3 a, ls_vec3 b, double radius) {
    return (ls_surface){.kind = LS_SURFACE_CAPSULE, .as.capsule = {a, b, radius}};
}

static const char *capsule_surface_fault(const ls_surface *surface, lsi_surface_check *check) {
    check->has_curves = true;
    return is_sane_vector(surface->as.capsule.a) && is_sane_vector(surface->as.capsule.b) &&
                   is_sane_size(surface->as.capsule.radius)
               ? NULL
               : "a capsule needs finite ends, and a radius that is not negative";
}

static bool capsule_surface_extent(const ls_surface *surface, lsi_extent *extent) {
    ls_vec3 ends[2] = {surface->as.capsule.a, surface->as.capsule.b};
    *extent = (lsi_extent){bounds_of(ends, 2, surface->as.capsule.radius), LSI_INFINITY};
    return true;
}

static void capsule_surface_place(const lsi_view *view, const ls_surface *surface,
                                  lsi_solid *solid) {
    solid->points[0] = sub(surface->as.capsule.a, view->origin);
    solid->points[1] = sub(surface->as.capsule.b, view->origin);
    solid->is_flat = view->is_flat && solid->points[0].z == 0 && solid->points[1].z == 0;
    solid->radius += surface->as.capsule.radius;
    solid->skin += LSI_PLACE_SKIN * surface->as.capsule.radius;
    lsi_place_segment(solid);
}
