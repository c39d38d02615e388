/* What may be asked of a surface, whatever its kind. It must have passed ls_surface_check. */
#ifndef LSI_SURFACE_KIND_H
#define LSI_SURFACE_KIND_H

#include "sweep.h"

/* ls_surface_check on its way down through lists. */
typedef struct lsi_surface_check {
    ls_vec3 gravity;
    int depth, deepest, parts;
    bool has_curves; /* some part is not made of flat faces, or may not be */
} lsi_surface_check;

typedef struct lsi_surface_kind {
    const char *(*fault)(const ls_surface *surface, lsi_surface_check *check);

    /* False if it has no bounds. */
    bool (*extent)(const ls_surface *surface, lsi_extent *extent);

    /* Hands over at least those of its solids that meet the region. */
    void (*survey)(lsi_survey *survey, const ls_surface *surface);

    /* Offers the sweep each of its solids' first touches, or at least the earliest. */
    void (*sweep)(lsi_sweep *sweep, const ls_surface *surface, double from, double to);

    /* See first_contact.h for these two. */
    double (*leave)(lsi_sweep *sweep, const ls_surface *surface, double from, double to);
    bool (*comes_out)(lsi_sweep *sweep, const ls_surface *part, const ls_surface *whole,
                      double from, double to);

    /* The level along `up`, from the view's origin, under which there is nothing more to meet. */
    double (*bottom)(const lsi_view *view, const ls_surface *surface, ls_vec3 up);

    /* A number that changes whenever the surface does. Sets `*can_change` if it ever can. */
    unsigned long (*revision)(const ls_surface *surface, bool *can_change);

    bool has_seams;
    double roughness; /* how far off its geometry may be, as a share of the coordinates */

    /* Only for a single solid, and for a plane. */
    void (*place)(const lsi_view *view, const ls_surface *surface, lsi_solid *solid);
    ls_plane (*plane)(const ls_surface *surface, ls_vec3 gravity);
} lsi_surface_kind;

/* In surface_table.c, by ls_surface_kind. */
extern const lsi_surface_kind lsi_surface_kinds[];
extern const size_t lsi_surface_kind_count;

LSI_INLINE bool has_surface_row(const ls_surface *surface) {
    return (size_t)surface->kind < lsi_surface_kind_count && lsi_surface_kinds[surface->kind].fault;
}

LSI_INLINE const lsi_surface_kind *surface_row(const ls_surface *surface) {
    LSI_ASSERT(has_surface_row(surface));
    return &lsi_surface_kinds[surface->kind];
}

const char *lsi_surface_fault(const ls_surface *surface, lsi_surface_check *check);

/* The fault, if any, of having this many more levels of lists under the check's present one. */
const char *lsi_depth_fault(lsi_surface_check *check, int levels);

/* The fault of a part of something that is checked once, before gravity is known. `whole` gathers
 * the `deepest` and `has_curves` of all its parts. */
const char *lsi_part_fault(const ls_surface *part, lsi_surface_check *whole);

bool lsi_surface_has_curves(const ls_surface *surface);

/* False unless the whole surface is one plane. */
bool lsi_surface_plane(const ls_surface *surface, ls_vec3 gravity, ls_plane *plane);

LSI_INLINE unsigned long surface_revision(const ls_surface *surface, bool *can_change) {
    return surface_row(surface)->revision(surface, can_change);
}

/* These call the kind's `survey` and `sweep`, with the surface as the source of what they find. */
void lsi_survey_surface(lsi_survey *survey, const ls_surface *surface);
void lsi_sweep_part(lsi_sweep *sweep, const ls_surface *surface, double from, double to);

#endif
