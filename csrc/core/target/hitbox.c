#include "hitbox.h"

#include "../collision/surface_kind.h"

/* Keeps a shot that exactly touches inside the radius. */
#define RADIUS_SLACK (1 + 1e-12)

const char *lsi_hitbox_fault(const ls_surface *surface) {
    lsi_extent extent;
    if (ls_surface_check(surface, vec3(0, -1, 0))) {
        return "hitbox is not a sound surface";
    }
    return surface_row(surface)->extent(surface, &extent)
               ? NULL
               : "hitbox must have an end on every side: it cannot hold a ground, a plane, a "
                 "heightmap or a casting function";
}

static double furthest_corner(const ls_surface *surface) {
    lsi_extent extent;
    surface_row(surface)->extent(surface, &extent);
    if (extent.bounds.min.x > extent.bounds.max.x) {
        return 0;
    }
    ls_vec3 corner = most_of(scaled(extent.bounds.min, -1), extent.bounds.max);
    corner.z = corner.z < LSI_ENDLESS / 2 ? corner.z : 0;
    return length(corner);
}

lsi_hitbox lsi_hitbox_of(const ls_surface *surface, lsi_shape shape) {
    lsi_hitbox hitbox = {surface, shape, .is_convex = surface_row(surface)->place != NULL};
    if (surface->kind == LS_SURFACE_SPHERE) {
        hitbox.is_centred = is_zero(surface->as.sphere.centre);
        hitbox.radius = length(surface->as.sphere.centre) + surface->as.sphere.radius;
    } else if (surface->kind == LS_SURFACE_BOX) {
        hitbox.is_centred = is_zero(add(surface->as.box.min, surface->as.box.max));
        hitbox.radius = length(most_of(scaled(surface->as.box.min, -1), surface->as.box.max));
    } else {
        hitbox.radius = furthest_corner(surface);
    }
    hitbox.radius = (hitbox.radius + outer_radius(&shape)) * RADIUS_SLACK;
    return hitbox;
}

/* The survey's origin is the shot. */
static void keep_nearest(lsi_survey *survey, const lsi_solid *solid) {
    lsi_nearest *best = survey->context;
    ls_vec3 offset = survey->view.origin;
    double skin = solid->skin + LSI_PLACE_SKIN * largest_component(offset);
    lsi_nearest nearest = solid_nearest(solid, zero_vector(), skin, offset);
    nearest.gap -= skin;
    if (nearest.gap < best->gap) {
        *best = nearest;
    }
}

lsi_nearest lsi_hitbox_nearest(const lsi_hitbox *hitbox, ls_vec3 offset, double within,
                               bool is_flat, lsi_budget *budget) {
    lsi_nearest best = {LSI_INFINITY, zero_vector()};
    lsi_view view = {
        .origin = offset, .shape = hitbox->shape, .is_flat = is_flat, .budget = budget};
    lsi_survey survey;
    survey_start(&survey, &view, keep_nearest, &best);
    survey_along(&survey, zero_vector(), zero_vector(), within);
    lsi_survey_surface(&survey, hitbox->surface);
    return best;
}
