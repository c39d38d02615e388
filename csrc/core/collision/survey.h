/* A survey hands a function each convex solid of a surface that may lie in a region. It is the one
 * way in which sweeps, seams and faces get at the parts of a level. */
#ifndef LSI_SURVEY_H
#define LSI_SURVEY_H

#include "../physics/facts.h"
#include "convex.h"

/* What a solid belongs to. */
typedef struct lsi_source {
    ls_label label;
    const ls_surface *part; /* the innermost surface */
    const void *identity;   /* differs between parts, tiles and triangles */
} lsi_source;

typedef struct lsi_survey lsi_survey;

/* It may shrink the survey's region, or end it. */
typedef void lsi_meet_fn(lsi_survey *survey, const lsi_solid *solid);

/* How a surface looks to one flight. */
typedef struct lsi_view {
    ls_vec3 origin;  /* solids and regions are measured from here */
    lsi_shape shape; /* solids are grown by this */
    ls_vec3 gravity; /* tells the ground from the sky... */
    ls_vec3 home;    /* ...and without it, a heightmap is open on the side of this place */
    bool is_flat;    /* the flight keeps its z, as every 2D one does */
    lsi_budget *budget;
} lsi_view;

struct lsi_survey {
    lsi_view view;
    lsi_region region;
    lsi_meet_fn *meet;
    void *context;
    bool is_done;
    bool met_cast; /* part of the surface is a casting function, which has no solids */

    /* Of the solid in hand. */
    lsi_source source;
    double skin;                /* from the placing of its tile */
    const struct ls_grid *grid; /* if it is a whole tile */
};

LSI_INLINE void survey_start(lsi_survey *survey, const lsi_view *view, lsi_meet_fn *meet,
                             void *context) {
    survey->view = *view;
    survey->meet = meet;
    survey->context = context;
    survey->is_done = survey->met_cast = false;
    survey->source = (lsi_source){{0, 0, 0, 0, 0}, NULL, NULL};
    survey->skin = 0;
    survey->grid = NULL;
}

/* Pays for a step of the survey. False if it is over. */
LSI_INLINE bool survey_goes_on(const lsi_survey *survey, double ticks) {
    return !survey->is_done && spend(survey->view.budget, ticks);
}

/* Looks wherever the shape can touch while its centre stays within `slack` of a line. */
LSI_INLINE void survey_along(lsi_survey *survey, ls_vec3 from, ls_vec3 to, double slack) {
    const lsi_shape *shape = &survey->view.shape;
    double margin = shape->radius + LSI_BOUNDS_SLACK * outer_radius(shape) + slack + DBL_MIN;
    survey->region = region_between(from, to, add(shape->half, each(margin)));
}

/* A kind makes a solid by calling this, filling in its kind and place, and calling finish_solid. */
LSI_INLINE void begin_solid(const lsi_survey *survey, lsi_solid *solid) {
    solid->radius = survey->view.shape.radius;
    solid->skin = LSI_PLACE_SKIN * solid->radius + survey->skin;
    solid->normal = solid->up = solid->half = zero_vector();
    solid->is_flat = solid->is_one_way = false;
}

LSI_INLINE void finish_solid(const lsi_survey *survey, lsi_solid *solid) {
    if (!is_zero(survey->view.shape.half)) {
        lsi_solid_grow(solid, survey->view.shape.half);
    }
}

/* Finishes one of a surface's many solids and hands it over. Those of a tile all count as one. */
LSI_INLINE void hand_over(lsi_survey *survey, lsi_solid *solid, const void *identity) {
    if (!survey->source.label.tile) {
        survey->source.identity = identity;
    }
    finish_solid(survey, solid);
    survey->meet(survey, solid);
}

#endif
