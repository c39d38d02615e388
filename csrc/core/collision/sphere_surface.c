/* A sphere, or in 2D a disc. */
#include "surface_kind.h"

ls_surface ls_surface_sphere(ls_vec3 centre, double radius) {
    return (ls_surface){.kind = LS_SURFACE_SPHERE, .as.sphere = {centre, radius}};
}

static const char *sphere_surface_fault(const ls_surface *surface, lsi_surface_check *check) {
    (void)check;
    return is_sane_vector(surface->as.sphere.centre) && is_sane_size(surface->as.sphere.radius)
               ? NULL
               : "a sphere needs a finite centre, and a radius that is not negative";
}

static void sphere_surface_place(const lsi_sweep *sweep, const ls_surface *surface,
                                 lsi_convex *shape) {
    shape->kind = LSI_BALL;
    shape->points[0] = sub(surface->as.sphere.centre, sweep->piece->origin);
    shape->radius += surface->as.sphere.radius;
    shape->skin += LSI_PLACE_SKIN * surface->as.sphere.radius;
}
