/* The widths of lanes.h, and which of them this compiler can build. */
#ifndef LSI_LANE_WIDTHS_H
#define LSI_LANE_WIDTHS_H

#define LSI_WIDEST 4

/* Batches and pools take this many items at a time: a whole number of lanes at any width. */
#define LSI_BLOCK 256

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__aarch64__))
#define LSI_HAS_2_LANES 1
#else
#define LSI_HAS_2_LANES 0
#endif

/* Not with GCC on Windows, which does not keep the stack aligned for 32-byte vectors there. */
#if defined(__GNUC__) && defined(__x86_64__) &&                                                    \
    (defined(__clang__) || !(defined(_WIN32) || defined(__CYGWIN__)))
#define LSI_HAS_4_LANES 1
#else
#define LSI_HAS_4_LANES 0
#endif

#endif
