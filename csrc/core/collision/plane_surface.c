/* Planes, and ground numbers, which are planes square to gravity. */
#include "surface_kind.h"

#define UNIT_NORMAL_BLUR 1e-14

ls_surface ls_surface_plane(ls_vec3 point, ls_vec3 normal) {
    return (ls_surface){.kind = LS_SURFACE_PLANE,
                        .as.plane = {point, unit_or(normal, zero_vector())}};
}

static const char *plane_surface_fault(const ls_surface *surface, lsi_surface_check *check) {
    (void)check;
    ls_plane plane = surface->as.plane;
    return is_sane_vector(plane.point) &&
                   fabs(dot(plane.normal, plane.normal) - 1) < UNIT_NORMAL_BLUR
               ? NULL
               : "a plane needs a finite point, and a normal that is not zero";
}

static ls_plane plane_surface_plane(const ls_surface *surface, ls_vec3 gravity) {
    (void)gravity;
    return surface->as.plane;
}

ls_surface ls_surface_ground(double coordinate) {
    return (ls_surface){.kind = LS_SURFACE_GROUND, .as.ground = coordinate};
}

bool ls_ground_plane(ls_vec3 gravity, double coordinate, ls_plane *ground) {
    if ((gravity.x != 0) + (gravity.y != 0) + (gravity.z != 0) != 1 || !is_sane_vector(gravity)) {
        return false;
    }
    ls_vec3 axis = vec3(gravity.x != 0, gravity.y != 0, gravity.z != 0);
    ground->point = scaled(axis, coordinate);
    ground->normal = dot(gravity, axis) < 0 ? axis : sub(zero_vector(), axis);
    return true;
}

static const char *ground_surface_fault(const ls_surface *surface, lsi_surface_check *check) {
    ls_plane plane;
    if (!is_sane(surface->as.ground)) {
        return "a ground number must be finite";
    }
    return ls_ground_plane(check->gravity, surface->as.ground, &plane)
               ? NULL
               : "a ground number needs gravity on a single axis: use a plane";
}

static ls_plane ground_surface_plane(const ls_surface *surface, ls_vec3 gravity) {
    ls_plane plane = {zero_vector(), zero_vector()};
    ls_ground_plane(gravity, surface->as.ground, &plane);
    return plane;
}
