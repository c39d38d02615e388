/* A sphere, or in 2D a disc. */
#include "surface_kind.h"

ls_surface ls_surface_sphere(ls_vec3 centre, double radius) {
    return (ls_surface){.kind = LS_SURFACE_SPHERE, .as.sphere = {centre, radius}};
}

static const char *sphere_surface_fault(const ls_surface *surface, lsi_surface_check *check) {
    check->has_curves = true;
    return is_sane_vector(surface->as.sphere.centre) && is_sane_size(surface->as.sphere.radius)
               ? NULL
               : "a sphere needs a finite centre, and a radius that is not negative";
}

static bool sphere_surface_extent(const ls_surface *surface, lsi_extent *extent) {
    *extent = (lsi_extent){bounds_of(&surface->as.sphere.centre, 1, surface->as.sphere.radius),
                           LSI_INFINITY};
    return true;
}

static void sphere_surface_place(const lsi_view *view, const ls_surface *surface,
                                 lsi_solid *solid) {
    solid->kind = LSI_BALL;
    solid->points[0] = sub(surface->as.sphere.centre, view->origin);
    solid->is_flat = view->is_flat && solid->points[0].z == 0;
    solid->radius += surface->as.sphere.radius;
    solid->skin += LSI_PLACE_SKIN * surface->as.sphere.radius;
}
