/* The roots of value + slope * x + curve * x^2, each by whichever of its two formulas adds numbers
 * of one sign, so that neither cancels and `curve` may be zero. */
#ifndef LSI_QUADRATIC_H
#define LSI_QUADRATIC_H

#include "../base/numeric.h"

/* The root at which it goes down through zero, given the square root of the discriminant: for a
 * caller that has a better way to that. */
LSI_INLINE double falling_root_by(double value, double slope, double curve, double radical) {
    return slope > 0 ? (slope + radical) / (-2 * curve) : 2 * value / (radical - slope);
}

/* The root at which it goes down through zero. NaN or infinite if there is none. */
LSI_INLINE double falling_root(double value, double slope, double curve) {
    return falling_root_by(value, slope, curve, sqrt(slope * slope - 4 * value * curve));
}

/* The first root above zero, or infinity. */
LSI_INLINE double first_root(double value, double slope, double curve) {
    double radical = sqrt(slope * slope - 4 * value * curve);
    double falling = falling_root_by(value, slope, curve, radical);
    double rising = falling_root_by(-value, -slope, -curve, radical);
    return smaller(falling > 0 ? falling : LSI_INFINITY, rising > 0 ? rising : LSI_INFINITY);
}

#endif
