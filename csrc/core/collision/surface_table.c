/* The table of surface kinds.
 *
 * A kind is one file, which defines its operations under the kind's name. Its row is made from that
 * name, so a kind that leaves an operation out does not compile. Most kinds belong to a family,
 * which gives them the rest: a single solid has only to say where it is, and a surface with an
 * index how to survey it. */
#include "indexed_sweep.h"

#include "box_surface.c"
#include "cast_surface.c"
#include "grid_surface.c"
#include "heightmap_surface.c"
#include "index_surface.c"
#include "list_surface.c"
#include "mesh_surface.c"
#include "plane_surface.c"
#include "polygon_surface.c"
#include "segment_surface.c"
#include "sphere_surface.c"

LSI_INLINE void place_single(const lsi_survey *survey, const ls_surface *surface,
                             lsi_solid *solid) {
    begin_solid(survey, solid);
    surface_row(surface)->place(&survey->view, surface, solid);
    finish_solid(survey, solid);
}

static void single_survey(lsi_survey *survey, const ls_surface *surface) {
    lsi_solid solid;
    place_single(survey, surface, &solid);
    survey->meet(survey, &solid);
}

static void single_sweep(lsi_sweep *sweep, const ls_surface *surface, double from, double to) {
    lsi_solid solid;
    place_single(&sweep->survey, surface, &solid);
    lsi_sweep_solid(sweep, &solid, from, sweep_limit(sweep, to));
}

static double single_leave(lsi_sweep *sweep, const ls_surface *surface, double from, double to) {
    lsi_solid solid;
    place_single(&sweep->survey, surface, &solid);
    return lsi_leave_solid(sweep, &solid, from, to);
}

static void half_space_place(const lsi_view *view, const ls_surface *surface, lsi_solid *solid) {
    place_half_space(surface_row(surface)->plane(surface, view->gravity), view->origin, solid);
}

/* Under a level plane there is nothing more to meet, whichever side of it is solid. */
static double half_space_bottom(const lsi_view *view, const ls_surface *surface, ls_vec3 up) {
    ls_plane plane = surface_row(surface)->plane(surface, view->gravity);
    return is_zero(cross(plane.normal, up)) ? dot(sub(plane.point, view->origin), up)
                                            : -LSI_INFINITY;
}

static double bounded_bottom(const lsi_view *view, const ls_surface *surface, ls_vec3 up) {
    lsi_extent extent;
    surface_row(surface)->extent(surface, &extent);
    ls_vec3 lowest = corner_toward(&extent.bounds, scaled(up, -1));
    return dot(sub(lowest, view->origin), up);
}

static bool endless_extent(const ls_surface *surface, lsi_extent *extent) {
    (void)surface, (void)extent;
    return false;
}

static double endless_bottom(const lsi_view *view, const ls_surface *surface, ls_vec3 up) {
    (void)view, (void)surface, (void)up;
    return -LSI_INFINITY;
}

static bool exact_comes_out(lsi_sweep *sweep, const ls_surface *part, const ls_surface *whole,
                            double from, double to) {
    (void)part;
    /* A contact is within two skins of the surface, and to be in it is to be within one. */
    sweep->survey.view.shape.radius += 2 * sweep->touch.skin;
    sweep->touch.skin = 0;
    return surface_row(whole)->leave(sweep, whole, from, to) < to;
}

static unsigned long fixed_revision(const ls_surface *surface, bool *can_change) {
    (void)surface, (void)can_change;
    return 0;
}

#define SWEPT_AS(name) .survey = name##_survey, .sweep = name##_sweep, .leave = name##_leave
#define SINGLE(name)                                                                               \
    .fault = name##_fault, SWEPT_AS(single), .comes_out = exact_comes_out,                         \
    .revision = fixed_revision

#define SOLID_KIND(name)                                                                           \
    { SINGLE(name), .extent = name##_extent, .bottom = bounded_bottom, .place = name##_place }

#define PLANE_KIND(name)                                                                           \
    {                                                                                              \
        SINGLE(name), .extent = endless_extent, .bottom = half_space_bottom,                       \
                      .place = half_space_place, .plane = name##_plane                             \
    }

/* `changes` is the kind's name if it has a revision, and else `fixed`. */
#define INDEXED_KIND(name, changes)                                                                \
    {                                                                                              \
        .fault = name##_fault, .extent = name##_extent, .survey = name##_survey,                   \
        .sweep = lsi_sweep_indexed, .leave = lsi_leave_indexed, .comes_out = exact_comes_out,      \
        .bottom = bounded_bottom, .revision = changes##_revision, .has_seams = true                \
    }

/* Any other names the source of each group of operations: itself, or a family. */
#define OTHER_KIND(name, bounds, exit, changes, seams, rough)                                      \
    {                                                                                              \
        .fault = name##_fault, SWEPT_AS(name), .extent = bounds##_extent,                          \
        .bottom = bounds##_bottom, .comes_out = exit##_comes_out, .revision = changes##_revision,  \
        .has_seams = (seams), .roughness = (rough)                                                 \
    }

const lsi_surface_kind lsi_surface_kinds[] = {
    [LS_SURFACE_GROUND] = PLANE_KIND(ground_surface),
    [LS_SURFACE_PLANE] = PLANE_KIND(plane_surface),
    [LS_SURFACE_SPHERE] = SOLID_KIND(sphere_surface),
    [LS_SURFACE_BOX] = SOLID_KIND(box_surface),
    [LS_SURFACE_SEGMENT] = SOLID_KIND(segment_surface),
    [LS_SURFACE_CAPSULE] = SOLID_KIND(capsule_surface),
    [LS_SURFACE_POLYGON] = INDEXED_KIND(polygon_surface, fixed),
    [LS_SURFACE_MESH] = INDEXED_KIND(mesh_surface, fixed),
    [LS_SURFACE_GRID] = INDEXED_KIND(grid_surface, grid_surface),
    [LS_SURFACE_INDEX] = INDEXED_KIND(index_surface, index_surface),
    [LS_SURFACE_LIST] = OTHER_KIND(list_surface, list_surface, exact, list_surface, true, 0),
    [LS_SURFACE_HEIGHTMAP] =
        OTHER_KIND(heightmap_surface, endless, exact, heightmap_surface, false, 0),
    [LS_SURFACE_CAST] =
        OTHER_KIND(cast_surface, endless, cast_surface, fixed, false, CAST_ROUGHNESS),
};

const size_t lsi_surface_kind_count = sizeof lsi_surface_kinds / sizeof *lsi_surface_kinds;
