/* Exponential decay and its integrals, without cancellation however slight the decay is. */
#ifndef LSI_DECAY_H
#define LSI_DECAY_H

#include "../base/numeric.h"

/* Below this the series is exact to rounding; above it the subtraction loses under two bits. */
#define LSI_SERIES_LIMIT 0.5

/* The sum of (-x)^n / (n + 2)!, grouped so that the terms are worked out side by side. */
LSI_INLINE double decay_series(double x) {
    double x2 = x * x;
    double x4 = x2 * x2;
    double first = (1.0 / 2 - x * (1.0 / 6)) + x2 * (1.0 / 24 - x * (1.0 / 120));
    double second = (1.0 / 720 - x * (1.0 / 5040)) + x2 * (1.0 / 40320 - x * (1.0 / 362880));
    double third =
        (1.0 / 3628800 - x * (1.0 / 39916800)) + x2 * (1.0 / 479001600 - x * (1.0 / 6227020800));
    double fourth = 1.0 / 87178291200 - x * (1.0 / 1307674368000);
    return (first + x4 * second) + x4 * x4 * (third + x4 * fourth);
}

/* e^-x, and its first and second integrals from 0, over x and x^2. */
typedef struct decay_terms {
    double left, mean, curve;
} decay_terms;

LSI_INLINE decay_terms decay_at(double x) {
    decay_terms terms;
    if (x < LSI_SERIES_LIMIT) {
        terms.curve = decay_series(x);
        terms.mean = 1 - x * terms.curve;
        terms.left = 1 - x * terms.mean;
    } else {
        double inverse = 1 / x;
        terms.left = exp(-x);
        terms.mean = (1 - terms.left) * inverse;
        terms.curve = (1 - terms.mean) * inverse;
    }
    return terms;
}

#endif
