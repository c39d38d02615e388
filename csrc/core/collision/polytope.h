/* Segments, triangles and flat quadrilaterals as solids. */
#ifndef LSI_POLYTOPE_H
#define LSI_POLYTOPE_H

#include "solid.h"

/* Each of these finishes a solid that has its points, radius, skin and `is_flat`. */
void lsi_place_segment(lsi_solid *solid);
void lsi_place_triangle(lsi_solid *solid);

/* Flat, with upright sides. Its points go round from the least x and y, along the lower edge. */
void lsi_place_trapezoid(lsi_solid *solid, ls_vec3 lower_normal, ls_vec3 upper_normal);

/* Turns a prism into the same solid as a polytope. */
void lsi_prism_to_polytope(lsi_solid *solid);

/* Gives it the slabs that its sum with an upright box needs, before that is made. */
void lsi_polytope_bevel(lsi_solid *solid);

/* As solid_nearest, but for its radius. */
lsi_nearest lsi_polytope_nearest(const lsi_solid *solid, ls_vec3 point, double skin, ls_vec3 side);

#endif
