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

static bool keeps_its_z(const lsi_piece *piece) {
    for (int power = piece_degree(piece); power >= 0; power--) {
        if (piece->terms[power].z != 0) {
            return false;
        }
    }
    return true;
}

static void box_surface_place(const lsi_sweep *sweep, const ls_surface *surface,
                              lsi_convex *shape) {
    ls_vec3 min = sub(surface->as.box.min, sweep->piece->origin);
    ls_vec3 max = sub(surface->as.box.max, sweep->piece->origin);
    if (min.z == 0 && max.z == 0 && sweep->is_flat && keeps_its_z(sweep->piece)) {
        /* A 2D box is a solid rectangle, not a sheet for the ball to slide on. */
        min.z = -DBL_MAX / 4;
        max.z = DBL_MAX / 4;
    }
    shape->kind = LSI_BOX;
    shape->points[0] = min;
    shape->points[1] = max;
}
