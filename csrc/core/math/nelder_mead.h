/* Nelder and Mead's downhill simplex, for a function of three numbers that may have corners. */
#ifndef LSI_NELDER_MEAD_H
#define LSI_NELDER_MEAD_H

#include "vector.h"

typedef double lsi_cost_fn(void *context, ls_vec3 point);

/* A local minimum near `start`, to a millionth of the first strides. */
ls_vec3 lsi_nelder_mead(lsi_cost_fn *cost, void *context, ls_vec3 start, ls_vec3 strides);

#endif
