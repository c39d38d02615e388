/* A box whose edges run along the axes. */
#include "surface_kind.h"

ls_surface ls_surface_box(ls_vec3 min, ls_vec3 max) {
    return (ls_surface){.kind = LS_SURFACE_BOX, .as.box = {min, max}};
}

static const char *box_surface_fault(const ls_surface *surface, lsi_surface_check *check) {
    (void)check;
    ls_vec3 min = surface->as.box.min;
    ls_vec3 max = surface->as.box.max;
    if (!(is_sane_vector(min) && is_sane_vector(max))) {
        return "a box's min and max must be finite";
    }
    return min.x <= max.x && min.y <= max.y && min.z <= max.z
               ? NULL
               : "a box is inside out: its min is above its max";
}

static bool box_surface_extent(const ls_surface *surface, lsi_extent *extent) {
    ls_vec3 corners[2] = {surface->as.box.min, surface->as.box.max};
    *extent = (lsi_extent){bounds_of(corners, 2, 0), LSI_INFINITY};
    return true;
}

static void box_surface_place(const lsi_view *view, const ls_surface *surface, lsi_solid *solid) {
    lsi_bounds box = {sub(surface->as.box.min, view->origin),
                      sub(surface->as.box.max, view->origin)};
    /* A 2D box is a solid rectangle, not a sheet for the ball to slide on. */
    place_box(box, view->is_flat && box.min.z == 0 && box.max.z == 0, solid);
}
