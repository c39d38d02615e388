#include "surface_kind.h"

const char *lsi_surface_fault(const ls_surface *surface, lsi_surface_check *check) {
    /* The outermost list is not a part of anything. */
    if (check->parts++ > LS_MAX_SURFACE_PARTS) {
        return "a surface has too many parts";
    }
    return has_surface_row(surface) ? surface_row(surface)->fault(surface, check)
                                    : "a surface is of no known kind";
}

const char *ls_surface_check(const ls_surface *surface, ls_vec3 gravity) {
    lsi_surface_check check = {.gravity = gravity};
    return surface ? lsi_surface_fault(surface, &check) : "a surface is missing";
}

const char *lsi_depth_fault(lsi_surface_check *check, int levels) {
    check->deepest = (int)larger(check->deepest, check->depth + levels);
    return check->deepest > LS_MAX_SURFACE_DEPTH ? "lists of surfaces nest too deeply" : NULL;
}

const char *lsi_part_fault(const ls_surface *part, lsi_surface_check *whole) {
    whole->gravity = vec3(0, -1, 0); /* any on one axis, so that a ground number passes */
    whole->parts = 0;
    return lsi_surface_fault(part, whole);
}

bool lsi_surface_has_curves(const ls_surface *surface) {
    lsi_surface_check check = {0};
    lsi_part_fault(surface, &check);
    return check.has_curves;
}

bool lsi_surface_plane(const ls_surface *surface, ls_vec3 gravity, ls_plane *plane) {
    const lsi_surface_kind *kind = surface_row(surface);
    if (kind->plane) {
        *plane = kind->plane(surface, gravity);
    }
    return kind->plane != NULL;
}

/* Makes the surface the source of what is found next, and gives the tag to go back to. */
LSI_INLINE size_t enter_part(lsi_source *source, const ls_surface *part) {
    size_t outer_tag = source->label.tag;
    source->label.tag = part->tag ? part->tag : outer_tag;
    source->part = part;
    source->identity = source->label.tile ? source->identity : part;
    return outer_tag;
}

void lsi_survey_surface(lsi_survey *survey, const ls_surface *surface) {
    size_t outer_tag = enter_part(&survey->source, surface);
    surface_row(surface)->survey(survey, surface);
    survey->source.label.tag = outer_tag;
}

void lsi_sweep_part(lsi_sweep *sweep, const ls_surface *surface, double from, double to) {
    size_t outer_tag = enter_part(&sweep->survey.source, surface);
    surface_row(surface)->sweep(sweep, surface, from, to);
    sweep->survey.source.label.tag = outer_tag;
}
