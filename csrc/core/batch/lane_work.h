/* The parts of a batch that run on vector instructions. */
#ifndef LSI_LANE_WORK_H
#define LSI_LANE_WORK_H

#include "../aim/problem/options.h"
#include "../math/lane_widths.h"

#include <stdint.h>

/* Told the shooter's and the target's index just before a pair goes to ls_aim or ls_turret_aim. */
typedef struct lsi_watcher {
    void (*on_pair)(void *context, size_t shooter, size_t target); /* or NULL */
    void *context;
} lsi_watcher;

/* Pairs to solve. A stride of zero repeats one shooter or target. */
typedef struct lsi_pairs {
    const ls_projectile *projectile;
    const ls_aim_options *options;
    double speed;
    bool is_vacuum; /* or else they are for the linear kernel */
    const char *shooters, *targets;
    size_t shooter_stride, target_stride, count;
    ls_shot *shots;
    ls_status *statuses;
    lsi_watcher watcher;
} lsi_pairs;

/* Where some targets are at launch, and how fast they can come: in a time t, one moves by at most
 * (speed + surge * t) * t. `count` is padded to whole lanes with targets at infinity. */
typedef struct lsi_target_block {
    double x[LSI_BLOCK], y[LSI_BLOCK], z[LSI_BLOCK], speed[LSI_BLOCK], surge[LSI_BLOCK];
    int count;
} lsi_target_block;

/* The targets of a block that may come within range in time. */
typedef struct lsi_sifting {
    double squared[LSI_BLOCK]; /* each one's distance, or infinity if it cannot */
    double least;
    uint64_t groups; /* a bit for each LSI_WIDEST in a row, set if any of them can */
} lsi_sifting;

typedef struct lsi_lanes {
    int width; /* 0 if this build or this processor lacks the instructions */

    /* Solves every pair; those that the kernel cannot prove go to ls_aim. */
    void (*aim)(const lsi_pairs *pairs);

    void (*sift)(const lsi_target_block *block, ls_vec3 from, double range, double time,
                 lsi_sifting *result);
} lsi_lanes;

LSI_INLINE size_t shooter_stride(ls_shooters shooters) {
    return shooters.stride ? shooters.stride : sizeof(ls_body);
}

LSI_INLINE const ls_body *shooter_at(ls_shooters shooters, size_t index) {
    return (const void *)((const char *)shooters.first + index * shooter_stride(shooters));
}

LSI_INLINE const ls_body *pair_shooter(const lsi_pairs *pairs, size_t index) {
    return (const void *)(pairs->shooters + index * pairs->shooter_stride);
}

LSI_INLINE const ls_target *pair_target(const lsi_pairs *pairs, size_t index) {
    return (const void *)(pairs->targets + index * pairs->target_stride);
}

LSI_INLINE void aim_pair(const lsi_pairs *pairs, size_t index) {
    if (pairs->watcher.on_pair) {
        pairs->watcher.on_pair(pairs->watcher.context, pairs->shooter_stride ? index : 0,
                               pairs->target_stride ? index : 0);
    }
    pairs->statuses[index] =
        ls_aim(pairs->projectile, pair_shooter(pairs, index), pair_target(pairs, index),
               pairs->options, &pairs->shots[index]);
}

#endif
