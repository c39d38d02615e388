/* Polynomials of degree five: their turns, their roots and their bounds. */
#ifndef LSI_QUINTIC_H
#define LSI_QUINTIC_H

#include "vector.h"

#define LSI_QUINTIC_DEGREE 5

/* Over shares of a stretch, from 0 to 1, with its lowest power first. */
typedef struct lsi_quintic {
    double terms[LSI_QUINTIC_DEGREE + 1];
} lsi_quintic;

typedef struct lsi_tangent {
    double value, slope;
} lsi_tangent;

LSI_INLINE lsi_tangent quintic_at(const lsi_quintic *curve, double share) {
    lsi_tangent found = {curve->terms[LSI_QUINTIC_DEGREE], 0};
    for (int power = LSI_QUINTIC_DEGREE - 1; power >= 0; power--) {
        found.slope = found.value + found.slope * share;
        found.value = curve->terms[power] + found.value * share;
    }
    return found;
}

/* The time at a share of a stretch, which rounding never takes past its end. */
LSI_INLINE double at_share(double from, double to, double share) {
    return share < 1 ? smaller(from + (to - from) * share, to) : to;
}

/* The coordinate along `axis`, between two times, of a curve with these six terms. */
lsi_quintic lsi_quintic_along(const ls_vec3 *terms, ls_vec3 axis, double from, double to);

/* Fills in Bezier's control values, between which the curve stays. */
void lsi_quintic_controls(const lsi_quintic *curve, double *values);

/* The root of a curve that is monotonic between two shares, and has opposite values there. */
double lsi_quintic_root(const lsi_quintic *curve, double low, double high);

/* Fills `turns` with the shares at which the curve turns back, in order. Gives their number. */
int lsi_quintic_turns(const lsi_quintic *curve, double *turns);

#endif
