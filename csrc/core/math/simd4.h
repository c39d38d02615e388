/* Four doubles side by side: a shot and its three neighbours, or the nodes of a quadrature.
 * Every form rounds each operation as plain C does, so all give the same bits. */
#ifndef LSI_SIMD4_H
#define LSI_SIMD4_H

#include "vector.h"

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
typedef __m128d pair;
#define pair_of _mm_setr_pd
#define pair_add _mm_add_pd
#define pair_sub _mm_sub_pd
#define pair_mul _mm_mul_pd
#define pair_div _mm_div_pd
#define pair_sqrt _mm_sqrt_pd
#define pair_first _mm_cvtsd_f64
#define pair_second(p) _mm_cvtsd_f64(_mm_unpackhi_pd(p, p))
#elif defined(__aarch64__)
#include <arm_neon.h>
typedef float64x2_t pair;
#define pair_of(first, second) vsetq_lane_f64(second, vdupq_n_f64(first), 1)
#define pair_add vaddq_f64
#define pair_sub vsubq_f64
#define pair_mul vmulq_f64
#define pair_div vdivq_f64
#define pair_sqrt vsqrtq_f64
#define pair_first(p) vgetq_lane_f64(p, 0)
#define pair_second(p) vgetq_lane_f64(p, 1)
#else
typedef struct pair {
    double first, second;
} pair;
#define pair_of(first, second) ((pair){first, second})
#define pair_add(a, b) pair_of((a).first + (b).first, (a).second + (b).second)
#define pair_sub(a, b) pair_of((a).first - (b).first, (a).second - (b).second)
#define pair_mul(a, b) pair_of((a).first *(b).first, (a).second *(b).second)
#define pair_div(a, b) pair_of((a).first / (b).first, (a).second / (b).second)
#define pair_sqrt(p) pair_of(sqrt((p).first), sqrt((p).second))
#define pair_first(p) (p).first
#define pair_second(p) (p).second
#endif

typedef struct simd4 {
    pair low, high;
} simd4;

LSI_INLINE simd4 simd4_of(double a, double b, double c, double d) {
    return (simd4){pair_of(a, b), pair_of(c, d)};
}

LSI_INLINE simd4 simd4_all(double value) {
    return simd4_of(value, value, value, value);
}

LSI_INLINE double simd4_lane(simd4 q, int lane) {
    pair half = lane < 2 ? q.low : q.high;
    return lane % 2 == 0 ? pair_first(half) : pair_second(half);
}

LSI_INLINE simd4 simd4_add(simd4 a, simd4 b) {
    return (simd4){pair_add(a.low, b.low), pair_add(a.high, b.high)};
}

LSI_INLINE simd4 simd4_sub(simd4 a, simd4 b) {
    return (simd4){pair_sub(a.low, b.low), pair_sub(a.high, b.high)};
}

LSI_INLINE simd4 simd4_mul(simd4 a, simd4 b) {
    return (simd4){pair_mul(a.low, b.low), pair_mul(a.high, b.high)};
}

LSI_INLINE simd4 simd4_div(simd4 a, simd4 b) {
    return (simd4){pair_div(a.low, b.low), pair_div(a.high, b.high)};
}

LSI_INLINE simd4 simd4_scaled(simd4 q, double factor) {
    return simd4_mul(q, simd4_all(factor));
}

LSI_INLINE double simd4_sum(simd4 q) {
    pair halves = pair_add(q.low, q.high);
    return pair_first(halves) + pair_second(halves);
}

LSI_INLINE simd4 simd4_sqrt(simd4 q) {
    return (simd4){pair_sqrt(q.low), pair_sqrt(q.high)};
}

/* Four vectors. */
typedef struct simd4_vec3 {
    simd4 x, y, z;
} simd4_vec3;

LSI_INLINE simd4_vec3 simd4_vec3_of(ls_vec3 a, ls_vec3 b, ls_vec3 c, ls_vec3 d) {
    return (simd4_vec3){simd4_of(a.x, b.x, c.x, d.x), simd4_of(a.y, b.y, c.y, d.y),
                        simd4_of(a.z, b.z, c.z, d.z)};
}

LSI_INLINE simd4_vec3 simd4_vec3_all(ls_vec3 v) {
    return simd4_vec3_of(v, v, v, v);
}

LSI_INLINE ls_vec3 simd4_vec3_lane(simd4_vec3 v, int lane) {
    return vec3(simd4_lane(v.x, lane), simd4_lane(v.y, lane), simd4_lane(v.z, lane));
}

/* Lanes 0 and 1, twice over. A compiler then does the work on them only once. */
LSI_INLINE simd4_vec3 simd4_vec3_first_pair(simd4_vec3 v) {
    return (simd4_vec3){{v.x.low, v.x.low}, {v.y.low, v.y.low}, {v.z.low, v.z.low}};
}

LSI_INLINE simd4_vec3 simd4_vec3_add(simd4_vec3 a, simd4_vec3 b) {
    return (simd4_vec3){simd4_add(a.x, b.x), simd4_add(a.y, b.y), simd4_add(a.z, b.z)};
}

LSI_INLINE simd4_vec3 simd4_vec3_sub(simd4_vec3 a, simd4_vec3 b) {
    return (simd4_vec3){simd4_sub(a.x, b.x), simd4_sub(a.y, b.y), simd4_sub(a.z, b.z)};
}

LSI_INLINE simd4_vec3 simd4_vec3_times(simd4_vec3 v, simd4 factor) {
    return (simd4_vec3){simd4_mul(v.x, factor), simd4_mul(v.y, factor), simd4_mul(v.z, factor)};
}

/* a + b * factor */
LSI_INLINE simd4_vec3 simd4_vec3_add_times(simd4_vec3 a, simd4_vec3 b, simd4 factor) {
    return simd4_vec3_add(a, simd4_vec3_times(b, factor));
}

LSI_INLINE simd4_vec3 simd4_vec3_add_scaled(simd4_vec3 a, simd4_vec3 b, double factor) {
    return simd4_vec3_add_times(a, b, simd4_all(factor));
}

LSI_INLINE simd4 simd4_vec3_length(simd4_vec3 v) {
    return simd4_sqrt(
        simd4_add(simd4_add(simd4_mul(v.x, v.x), simd4_mul(v.y, v.y)), simd4_mul(v.z, v.z)));
}

LSI_INLINE simd4_vec3 simd4_vec3_cross(simd4_vec3 a, simd4_vec3 b) {
    return (simd4_vec3){simd4_sub(simd4_mul(a.y, b.z), simd4_mul(a.z, b.y)),
                        simd4_sub(simd4_mul(a.z, b.x), simd4_mul(a.x, b.z)),
                        simd4_sub(simd4_mul(a.x, b.y), simd4_mul(a.y, b.x))};
}

#endif
