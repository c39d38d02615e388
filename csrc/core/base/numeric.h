/* Floating-point ground rules. Every core source includes this first, directly or not. */
#ifndef LSI_NUMERIC_H
#define LSI_NUMERIC_H

/* No fused multiply-add, so that compilers and optimisation levels give the same bits. It is set
 * here because LuaRocks and a game's own build do not take our flags. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#include <float.h>
#include <math.h>

#include "../leadshot.h"

#define LSI_PI 3.14159265358979323846
#define LSI_INFINITY ((double)INFINITY)

#if defined(__GNUC__)
#define LSI_INLINE static inline __attribute__((always_inline, unused))
#else
#define LSI_INLINE static inline
#endif

/* Before a loop of up to eight turns, over lanes or stages, so that each index is a constant. GCC
 * does not unroll those at -O2 unless it is asked. */
#if defined(__GNUC__) && __GNUC__ >= 8 && !defined(__OPTIMIZE_SIZE__)
#define LSI_UNROLLED _Pragma("GCC unroll 8")
#else
#define LSI_UNROLLED
#endif

/* Checks one of the core's own invariants, never a caller's input. On in the checked builds. */
#ifdef LSI_CHECKED
#include <assert.h>
#define LSI_ASSERT(condition) assert(condition)
#else
#define LSI_ASSERT(condition) ((void)0)
#endif

/* C99 has no static assertion. `name` says what must hold, since it is what the compiler prints. */
#define LSI_MUST_HOLD(name, condition) typedef char lsi_##name[(condition) ? 1 : -1]

/* fmin and fmax are library calls; these are one instruction. With a NaN they give `b`. */
LSI_INLINE double smaller(double a, double b) {
    return a < b ? a : b;
}

LSI_INLINE double larger(double a, double b) {
    return a > b ? a : b;
}

LSI_INLINE double clamped(double value, double low, double high) {
    return smaller(larger(value, low), high);
}

LSI_INLINE double square(double value) {
    return value * value;
}

/* Whether the library takes this number as input. */
LSI_INLINE bool is_sane(double value) {
    return fabs(value) <= LS_LARGEST;
}

LSI_INLINE bool is_sane_size(double value) {
    return value >= 0 && value <= LS_LARGEST;
}

#endif
