/* A number in each of LSI_LANES lanes: 1 is a plain double, 2 is SSE2 or NEON, and 4 is AVX2.
 * A source file picks its width before it includes this. Only operations that IEEE 754 rounds
 * exactly are here, so a lane holds the same bits at every width. */
#ifndef LSI_LANES_H
#define LSI_LANES_H

#include "vector.h"

#ifndef LSI_LANES
#define LSI_LANES 1
#endif

#if LSI_LANES == 1
#define LANE_TARGET
typedef double lane;
typedef int lane_mask;
typedef int lane_int;
typedef unsigned lane_count;
#else
typedef double lane __attribute__((vector_size(8 * LSI_LANES)));
typedef long long lane_mask __attribute__((vector_size(8 * LSI_LANES)));
typedef int lane_int __attribute__((vector_size(4 * LSI_LANES)));
typedef unsigned lane_count __attribute__((vector_size(4 * LSI_LANES)));
#if LSI_LANES == 4
#include <immintrin.h>
#define LANE_TARGET __attribute__((target("avx2")))
#elif defined(__aarch64__)
#include <arm_neon.h>
#define LANE_TARGET
#else
#include <emmintrin.h>
#define LANE_TARGET
#endif
#endif

/* What lane_bits gives for a mask that holds everywhere. */
#define ALL_LANES ((1U << LSI_LANES) - 1)

#define LANE_INLINE LSI_INLINE LANE_TARGET

/* Each width gives: a number in every lane, a square root, a < b, the smaller and the larger (for
 * numbers only), the size, the whole part, the lanes of a mask as bits, one lane, and a value where
 * a mask holds with 0 elsewhere. */
#if LSI_LANES == 1
#define lane_all(value) (value)
#define lane_sqrt(a) sqrt(a)
#define lane_smaller(a, b) smaller(a, b)
#define lane_larger(a, b) larger(a, b)
#define lane_abs(a) fabs(a)
#define lane_truncated(a) ((int)(a))
#define lane_at(a, index) ((void)(index), (a))
#define lane_less(a, b) ((a) < (b))
#define lane_bits(mask) ((unsigned)(mask))
#define lane_where(mask, a) ((mask) ? (a) : 0.0)
#else
#define lane_at(a, index) ((a)[index])
#define lane_abs(a) ((lane)((lane_mask)(a) & ~(lane_mask)lane_all(-0.0)))
#define lane_where(mask, a) ((lane)((mask) & (lane_mask)(a)))
#if LSI_LANES == 4
#define lane_all(value) ((lane)_mm256_set1_pd(value))
#define lane_sqrt(a) ((lane)_mm256_sqrt_pd(a))
#define lane_smaller(a, b) ((lane)_mm256_min_pd(a, b))
#define lane_larger(a, b) ((lane)_mm256_max_pd(a, b))
#define lane_truncated(a) ((lane_int)_mm256_cvttpd_epi32(a))
#define lane_less(a, b) ((lane_mask)_mm256_cmp_pd(a, b, _CMP_LT_OQ))
#define lane_bits(mask) ((unsigned)_mm256_movemask_pd((lane)(mask)))
#elif defined(__aarch64__)
#define lane_all(value) ((lane)vdupq_n_f64(value))
#define lane_sqrt(a) ((lane)vsqrtq_f64(a))
#define lane_smaller(a, b) ((lane)vminq_f64(a, b))
#define lane_larger(a, b) ((lane)vmaxq_f64(a, b))
#define lane_truncated(a) ((lane_int)vmovn_s64(vcvtq_s64_f64(a)))
#define lane_less(a, b) ((lane_mask)vcltq_f64(a, b))
#define lane_bits(mask) ((unsigned)(((mask)[0] & 1) | ((mask)[1] & 2)))
#else
#define lane_all(value) ((lane)_mm_set1_pd(value))
#define lane_sqrt(a) ((lane)_mm_sqrt_pd(a))
#define lane_smaller(a, b) ((lane)_mm_min_pd(a, b))
#define lane_larger(a, b) ((lane)_mm_max_pd(a, b))
#define lane_truncated(a) ((lane_int)_mm_cvtsi128_si64(_mm_cvttpd_epi32(a)))
#define lane_less(a, b) ((lane_mask)_mm_cmplt_pd(a, b))
#define lane_bits(mask) ((unsigned)_mm_movemask_pd((lane)(mask)))
#endif
#endif

/* From 0 to 2^51. Adding 2^52 leaves no room for a fraction, so it rounds to the nearest. */
LANE_INLINE lane lane_floor(lane a) {
    const double two_to_52 = 4503599627370496.0;
    lane nearest = (a + two_to_52) - two_to_52;
    return nearest - lane_where(lane_less(a, nearest), lane_all(1.0));
}

/* For whole numbers: one in every lane, all ones where a < b, the lanes that are below zero as
 * bits, and the items of a table at an index for each lane. */
#if LSI_LANES == 1
#define lane_int_all(value) (value)
#define lane_int_less(a, b) (-((a) < (b)))
#define lane_int_bits(a) ((unsigned)((a) < 0))
#define lane_int_items(table, at) ((table)[(at)[0]])
#else
#define lane_int_all(value) ((lane_int){0} + (value))
#define lane_int_less(a, b) ((a) < (b))
#if LSI_LANES == 4
#define lane_int_bits(a) ((unsigned)_mm_movemask_ps((__m128)(a)))
#define lane_int_items(table, at)                                                                  \
    ((lane_int){(table)[(at)[0]], (table)[(at)[1]], (table)[(at)[2]], (table)[(at)[3]]})
#else
#define lane_int_bits(a) ((unsigned)((a)[0] < 0) | (unsigned)((a)[1] < 0) << 1)
#define lane_int_items(table, at) ((lane_int){(table)[(at)[0]], (table)[(at)[1]]})
#endif
#endif

LANE_INLINE lane_count lane_count_smaller(lane_count a, lane_count b) {
#if LSI_LANES == 4
    return (lane_count)_mm_min_epu32((__m128i)a, (__m128i)b);
#else
    return b ^ ((a ^ b) & (lane_count)lane_int_less(a, b));
#endif
}

typedef struct lane_vec3 {
    lane x, y, z;
} lane_vec3;

typedef struct lane_body {
    lane_vec3 position, velocity, acceleration;
} lane_body;

LANE_INLINE lane_vec3 lane_vector(ls_vec3 v) {
    return (lane_vec3){lane_all(v.x), lane_all(v.y), lane_all(v.z)};
}

LANE_INLINE lane_body lane_body_all(const ls_body *body) {
    return (lane_body){lane_vector(body->position), lane_vector(body->velocity),
                       lane_vector(body->acceleration)};
}

LANE_INLINE lane_vec3 lane_sub(lane_vec3 a, lane_vec3 b) {
    return (lane_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

LANE_INLINE lane_vec3 lane_scaled(lane_vec3 v, lane factor) {
    return (lane_vec3){v.x * factor, v.y * factor, v.z * factor};
}

/* a + b * factor */
LANE_INLINE lane_vec3 lane_add_scaled(lane_vec3 a, lane_vec3 b, lane factor) {
    return (lane_vec3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

LANE_INLINE lane lane_dot(lane_vec3 a, lane_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANE_INLINE lane_vec3 lane_position(const lane_body *body, lane time) {
    lane_vec3 mean_velocity = lane_add_scaled(body->velocity, body->acceleration, time * 0.5);
    return lane_add_scaled(body->position, mean_velocity, time);
}

LANE_INLINE void lane_advance(lane_body *body, lane time) {
    body->position = lane_position(body, time);
    body->velocity = lane_add_scaled(body->velocity, body->acceleration, time);
}

#endif
