/* A wedge of straight rays, as beam tracing has it, and the faces that fall in it.
 *
 * In a wedge's own coordinates its rays leave from near zero, and z is their depth. A ray is named
 * by its slopes, x and y over z. A bounce only changes the map to those coordinates, so that the
 * rays go straight on into the mirror, with the same slopes. */
#ifndef LSI_WEDGE_H
#define LSI_WEDGE_H

#include "../../collision/faces.h"
#include "../../leadshot/aim.h"
#include "../../math/matrix.h"

LSI_INLINE double height_over(ls_plane mirror, ls_vec3 point) {
    return dot(sub(point, mirror.point), mirror.normal);
}

/* The map that first moves a point by `way`, for each unit of its height over a mirror. */
LSI_INLINE lsi_affine after_shear(const lsi_affine *map, ls_plane mirror, ls_vec3 way) {
    ls_vec3 moved = transformed(&map->matrix, way);
    return (lsi_affine){plus_outer(&map->matrix, moved, mirror.normal),
                        add_scaled(map->offset, moved, -dot(mirror.point, mirror.normal))};
}

/* The map that first takes a point to its image behind a mirror, `depth` times as far from it. */
LSI_INLINE lsi_affine through_mirror(const lsi_affine *map, ls_plane mirror, double depth) {
    return after_shear(map, mirror, scaled(mirror.normal, -(1 + depth)));
}

/* A rectangle of slopes. */
typedef struct lsi_opening {
    double low[2], high[2];
} lsi_opening;

typedef struct lsi_wedge {
    lsi_affine to_own, to_world;
    lsi_opening opening;
    ls_plane mirror; /* that the rays come off; its normal is zero if there is none */
    double nearest;  /* the least depth at which they do */
    double slack; /* how far a ray may be, on x or y, from the line through zero with its slopes */
    double blur;  /* a face that it misses by this much is still in it */
    bool is_flat;
} lsi_wedge;

/* Four wedges cover every direction in 2D, and six in 3D. Their rays leave from within `spread` of
 * the apex. */
lsi_wedge lsi_wedge_from(ls_vec3 apex, double spread, int side, bool is_flat, double blur);

/* The wedge of those rays in `opening` that come off a mirror. */
lsi_wedge lsi_wedge_off(const lsi_wedge *wedge, const lsi_opening *opening, ls_plane mirror,
                        double restitution);

/* Every direction that lies between some edges, which are in order round it. */
typedef struct lsi_cone {
    ls_vec3 edges[4];
    int count;
} lsi_cone;

/* With friction, the rays off a face share no apex. This holds their directions. The wedge must not
 * itself have come from lsi_wedge_off. */
lsi_cone lsi_cone_with_friction(const lsi_wedge *wedge, const lsi_opening *opening, ls_vec3 normal,
                                const ls_bank *bank);

/* Narrows a new wedge to the cone's directions. False if it has none of them. */
bool lsi_narrow_wedge(lsi_wedge *wedge, const lsi_cone *cone);

/* A slice of a wedge. */
typedef struct lsi_slice {
    const lsi_wedge *wedge;
    lsi_opening opening;
    double near, far;
} lsi_slice;

lsi_bounds lsi_slice_bounds(const lsi_slice *slice);

/* The part of a face that a slice's rays fall on. */
typedef struct lsi_lit_face {
    lsi_opening opening; /* holds every ray that may meet it there */
    double nearest;      /* the least depth at which one does */
    double shadow[2];    /* in 2D, the slopes of rays that cannot get past it; may be empty */
} lsi_lit_face;

/* False if no ray of the slice meets the face from the front. A whole plane is taken to have no far
 * end, but for its shadow. */
bool lsi_light_face(const lsi_slice *slice, const lsi_face *face, lsi_lit_face *lit);

/* Whether some ray in the opening may come within `margin` of the line between two points, which
 * are in the wedge's own coordinates. */
bool lsi_opening_nears(const lsi_wedge *wedge, const lsi_opening *opening, ls_vec3 a, ls_vec3 b,
                       double margin);

#endif
