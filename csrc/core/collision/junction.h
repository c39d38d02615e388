/* Several solids that meet at the ball, seen from so near that each is a cone of flat faces. */
#ifndef LSI_JUNCTION_H
#define LSI_JUNCTION_H

#include "survey.h"

#define LSI_MOST_CONES 64
#define LSI_MOST_CONE_FACES 384

typedef struct lsi_cone_face {
    ls_vec3 normal;
    double rate;   /* at which the ball moves out through it, as a share of its speed */
    int came_from; /* 1 for in front of it, -1 for behind it, 0 if that is not known */
    bool is_thin;
} lsi_cone_face;

typedef struct lsi_solid_cone {
    const lsi_cone_face *faces;
    int count;
    ls_vec3 front; /* of a one-way wall, else zero */
    lsi_source source;
} lsi_solid_cone;

typedef struct lsi_junction {
    ls_vec3 heading; /* of the ball: unit, or zero */
    ls_vec3 side;    /* unit: the open side, as last known */
    bool is_flat;
    int cone_count, face_count;
    lsi_solid_cone cones[LSI_MOST_CONES];
    lsi_cone_face faces[LSI_MOST_CONE_FACES];
} lsi_junction;

/* The first face that a ray from `from`, along the heading, goes in by. */
typedef struct lsi_entry {
    ls_vec3 from;
    const lsi_solid_cone *cone; /* NULL if it passes them all */
    ls_vec3 normal;
} lsi_entry;

/* What becomes of a point. Neither is found if there is no open space at the junction. */
typedef struct lsi_passage {
    bool can_pass, can_strike;
    bool is_through_wall; /* the only open space that was found is behind a thin wall */
    ls_vec3 passed_side;  /* points to the open space that it goes on in */
    lsi_entry entry;
} lsi_passage;

/* A point cannot get between faces that are flush. */
lsi_passage lsi_point_passage(const lsi_junction *junction);

/* A box can get between faces that are flush, since those are the walls of a gap that it fits. */
lsi_entry lsi_box_entry(const lsi_junction *junction);

/* For a ball that goes into nothing: the exposed face, if any, that it comes at most gently. */
lsi_entry lsi_grazed_face(const lsi_junction *junction);

#endif
