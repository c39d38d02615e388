/* Where shooting starts from. */
#ifndef LSI_GUESS_H
#define LSI_GUESS_H

#include "../problem/curve_sample.h"

/* The aim point for a sample whose time and target are set. `near` may be NULL. */
ls_vec3 lsi_guess_aim(const lsi_curve *curve, const lsi_sample *sample, const lsi_linear *linear,
                      const lsi_sample *near);

/* When a shot first reaches the target in air, by closed forms alone, improving on `time`. */
double lsi_guess_time(const lsi_curve *curve, double time, double latest);

#endif
