/* The table of surface kinds.
 *
 * A kind is one file, which defines its operations under the kind's name. Its row is made from that
 * name, so a kind that leaves an operation out does not compile. A convex solid has only to say
 * where it is: sweeping is the same for all of those. */
#include "surface_kind.h"

#include "box_surface.c"
#include "cast_surface.c"
#include "heightmap_surface.c"
#include "list_surface.c"
#include "plane_surface.c"
#include "sphere_surface.c"

static void place_convex(const lsi_sweep *sweep, const ls_surface *surface, lsi_convex *shape) {
    shape->radius = sweep->radius;
    shape->skin = LSI_PLACE_SKIN * sweep->radius;
    shape->normal = zero_vector();
    surface_row(surface)->place(sweep, surface, shape);
}

static void half_space_place(const lsi_sweep *sweep, const ls_surface *surface, lsi_convex *shape) {
    const lsi_piece *piece = sweep->piece;
    place_half_space(surface_row(surface)->plane(surface, gravity_of(piece->projectile)),
                     piece->origin, shape);
}

static void convex_sweep(lsi_sweep *sweep, const ls_surface *surface, double from, double to) {
    lsi_convex shape;
    place_convex(sweep, surface, &shape);
    lsi_sweep_convex(sweep, &shape, surface, from, sweep_limit(sweep, to));
}

static double convex_leave(const lsi_sweep *sweep, const ls_surface *surface, double from,
                           double to) {
    lsi_convex shape;
    place_convex(sweep, surface, &shape);
    return lsi_leave_convex(sweep, &shape, from, to);
}

static bool convex_is_past(const lsi_sweep *sweep, const ls_surface *surface, ls_vec3 place) {
    lsi_convex shape;
    place_convex(sweep, surface, &shape);
    ls_vec3 up = sweep->piece->projectile->up;
    return lsi_convex_bottom(&shape, up) - dot(place, up) >
           shape.radius + 1e-6 * largest_component(place);
}

static bool exact_comes_out(lsi_sweep *sweep, const ls_surface *part, const ls_surface *whole,
                            double from, double to) {
    (void)part;
    /* A contact is within two skins of the surface, and to be in it is to be within one. */
    sweep->radius += 2 * sweep->touch.skin;
    sweep->touch.skin = 0;
    return lsi_leave_surface(sweep, whole, from, to) < to;
}

static unsigned long fixed_revision(const ls_surface *surface, bool *can_change) {
    (void)surface, (void)can_change;
    return 0;
}

#define SWEPT_AS(name) name##_sweep, name##_leave, name##_is_past
#define CONVEX(name) name##_fault, SWEPT_AS(convex), exact_comes_out, fixed_revision, 0

#define CONVEX_KIND(name)                                                                          \
    { CONVEX(name), name##_place, NULL }
#define PLANE_KIND(name)                                                                           \
    { CONVEX(name), half_space_place, name##_plane }
#define COMPOUND_KIND(name)                                                                        \
    { name##_fault, SWEPT_AS(name), exact_comes_out, name##_revision, 0, NULL, NULL }
#define ROUGH_KIND(name, roughness)                                                                \
    { name##_fault, SWEPT_AS(name), name##_comes_out, fixed_revision, roughness, NULL, NULL }

const lsi_surface_kind lsi_surface_kinds[] = {
    [LS_SURFACE_GROUND] = PLANE_KIND(ground_surface),
    [LS_SURFACE_PLANE] = PLANE_KIND(plane_surface),
    [LS_SURFACE_SPHERE] = CONVEX_KIND(sphere_surface),
    [LS_SURFACE_BOX] = CONVEX_KIND(box_surface),
    [LS_SURFACE_HEIGHTMAP] = COMPOUND_KIND(heightmap_surface),
    [LS_SURFACE_CAST] = ROUGH_KIND(cast_surface, CAST_ROUGHNESS),
    [LS_SURFACE_LIST] = COMPOUND_KIND(list_surface),
};

const size_t lsi_surface_kind_count = sizeof lsi_surface_kinds / sizeof *lsi_surface_kinds;
