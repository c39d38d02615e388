/* Moving between arrays of structs and lanes. Two neighbouring doubles of a struct travel together,
 * which takes half the loads and stores. */
#ifndef LSI_LANES_MEMORY_H
#define LSI_LANES_MEMORY_H

#include "lanes.h"

#include <string.h>

LANE_INLINE lane lane_load(const double *from) {
    lane value;
    memcpy(&value, from, sizeof value);
    return value;
}

LANE_INLINE void lane_store(double *to, lane value) {
    memcpy(to, &value, sizeof value);
}

/* The two doubles at `offset` in each lane's struct. */
LANE_INLINE void lane_load_two(const char *const *from, size_t offset, lane *first, lane *second) {
#if LSI_LANES == 4
    __m128d rows[4];
    LSI_UNROLLED
    for (int i = 0; i < 4; i++) {
        memcpy(&rows[i], from[i] + offset, sizeof rows[i]);
    }
    __m256d even = _mm256_insertf128_pd(_mm256_castpd128_pd256(rows[0]), rows[2], 1);
    __m256d odd = _mm256_insertf128_pd(_mm256_castpd128_pd256(rows[1]), rows[3], 1);
    *first = _mm256_unpacklo_pd(even, odd);
    *second = _mm256_unpackhi_pd(even, odd);
#elif LSI_LANES == 2
    lane even, odd;
    memcpy(&even, from[0] + offset, sizeof even);
    memcpy(&odd, from[1] + offset, sizeof odd);
    *first = (lane){even[0], odd[0]};
    *second = (lane){even[1], odd[1]};
#else
    memcpy(first, from[0] + offset, sizeof *first);
    memcpy(second, from[0] + offset + sizeof *first, sizeof *second);
#endif
}

LANE_INLINE void lane_store_two(char *const *to, size_t offset, lane first, lane second) {
#if LSI_LANES == 4
    __m256d even = _mm256_unpacklo_pd(first, second), odd = _mm256_unpackhi_pd(first, second);
    __m128d rows[4] = {_mm256_castpd256_pd128(even), _mm256_castpd256_pd128(odd),
                       _mm256_extractf128_pd(even, 1), _mm256_extractf128_pd(odd, 1)};
#elif LSI_LANES == 2
    lane rows[2] = {{first[0], second[0]}, {first[1], second[1]}};
#else
    double rows[1][2] = {{first, second}};
#endif
    LSI_UNROLLED
    for (int i = 0; i < LSI_LANES; i++) {
        memcpy(to[i] + offset, &rows[i], sizeof rows[i]);
    }
}

/* `from` holds the address of each lane's ls_body. */
LANE_INLINE void lane_load_body(const char *const *from, lane_body *body) {
    lane_load_two(from, offsetof(ls_body, position.x), &body->position.x, &body->position.y);
    lane_load_two(from, offsetof(ls_body, position.z), &body->position.z, &body->velocity.x);
    lane_load_two(from, offsetof(ls_body, velocity.y), &body->velocity.y, &body->velocity.z);
    lane_vec3 *a = &body->acceleration;
    lane_load_two(from, offsetof(ls_body, acceleration.x), &a->x, &a->y);
    lane_load_two(from, offsetof(ls_body, acceleration.y), &a->y, &a->z);
}

#endif
