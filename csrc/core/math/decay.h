/* Exponential decay and its integrals, without cancellation however slight the decay is. */
#ifndef LSI_DECAY_H
#define LSI_DECAY_H

#include "lanes.h"

/* Below this the series is exact to rounding; above it the subtraction loses under two bits. */
#define LSI_SERIES_LIMIT 0.5

/* e^-x, and its first and second integrals from 0, over x and x^2. */
typedef struct decay_terms {
    lane left, mean, curve;
} decay_terms;

/* By the sum of (-x)^n / (n + 2)!, grouped so that the terms are worked out side by side. */
LANE_INLINE decay_terms decay_by_series(lane x) {
    lane x2 = x * x;
    lane x4 = x2 * x2;
    lane first = (1.0 / 2 - x * (1.0 / 6)) + x2 * (1.0 / 24 - x * (1.0 / 120));
    lane second = (1.0 / 720 - x * (1.0 / 5040)) + x2 * (1.0 / 40320 - x * (1.0 / 362880));
    lane third =
        (1.0 / 3628800 - x * (1.0 / 39916800)) + x2 * (1.0 / 479001600 - x * (1.0 / 6227020800));
    lane fourth = 1.0 / 87178291200 - x * (1.0 / 1307674368000);
    lane curve = (first + x4 * second) + x4 * x4 * (third + x4 * fourth);
    lane mean = 1.0 - x * curve;
    return (decay_terms){1.0 - x * mean, mean, curve};
}

/* For x up to this, with no branch and no call to libm: the series at x / 4, doubled twice. */
#define LSI_DOUBLING_LIMIT (4 * LSI_SERIES_LIMIT)

LANE_INLINE decay_terms decay_by_doubling(lane x) {
    decay_terms terms = decay_by_series(x * 0.25);
    for (int i = 0; i < 2; i++) {
        terms = (decay_terms){terms.left * terms.left, terms.mean * (0.5 + terms.left * 0.5),
                              terms.curve * 0.5 + terms.mean * terms.mean * 0.25};
    }
    return terms;
}

#if LSI_LANES == 1
LSI_INLINE decay_terms decay_at(double x) {
    if (x < LSI_SERIES_LIMIT) {
        return decay_by_series(x);
    }
    double inverse = 1 / x, left = exp(-x), mean = (1 - left) * inverse;
    return (decay_terms){left, mean, (1 - mean) * inverse};
}
#endif

#endif
