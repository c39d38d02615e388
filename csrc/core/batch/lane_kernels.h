/* The functions of lsi_lanes, at the width that the including file picked. */
#ifndef LSI_LANE_KERNELS_H
#define LSI_LANE_KERNELS_H

#include "../aim/shortcut/linear_kernel.h"
#include "../target/target_kind.h"
#include "lane_work.h"

/* Problems in progress together: enough to hide the latency of division and square roots. */
#define GROUPS 8

/* Stricter than is_sane_body, which has the last word in ls_aim. */
LANE_INLINE unsigned sane_lanes(const lane_body *body) {
    lane size = lane_dot(body->position, body->position) +
                lane_dot(body->velocity, body->velocity) +
                lane_dot(body->acceleration, body->acceleration);
    return lane_bits(lane_less(size, lane_all(LS_LARGEST * LS_LARGEST / 2)));
}

/* The pair for a lane. Those past the end repeat the last. */
LANE_INLINE size_t lane_pair(const lsi_pairs *pairs, size_t first, int lane_index) {
    size_t index = first + (size_t)lane_index;
    return index < pairs->count ? index : pairs->count - 1;
}

/* These two load a group of pairs, and return the lanes that the kernel may answer. */
LANE_INLINE unsigned launch_group(const lsi_pairs *pairs, size_t first, lane_launch *launch) {
    const char *bodies[LSI_LANES];
    LSI_UNROLLED
    for (int i = 0; i < LSI_LANES; i++) {
        bodies[i] = (const char *)pair_shooter(pairs, lane_pair(pairs, first, i));
    }
    lane_body shooter;
    lane_load_body(bodies, &shooter);
    unsigned usable = sane_lanes(&shooter);
    vacuum_launch(launch, pairs->projectile, &shooter, pairs->options->delay);
    return usable;
}

LANE_INLINE unsigned start_group(const lsi_pairs *pairs, size_t first, const lane_launch *launch,
                                 lane_problem *problem) {
    static const ls_body not_a_body = {{LSI_INFINITY, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    const char *bodies[LSI_LANES];
    LSI_UNROLLED
    for (int i = 0; i < LSI_LANES; i++) {
        const ls_target *target = pair_target(pairs, lane_pair(pairs, first, i));
        bodies[i] = (const char *)(target_body(target) ? &target->as.body : &not_a_body);
    }
    lane_load_body(bodies, &problem->target);
    unsigned usable = sane_lanes(&problem->target);
    vacuum_start(problem, launch, pairs->projectile, pairs->options, pairs->speed);
    return usable;
}

/* `aim` is the linear kernel's, or NULL in a vacuum. */
LANE_INLINE void finish_group(const lsi_pairs *pairs, size_t first, const lane_launch *launch,
                              const lane_problem *problem, const lane_aim *aim, unsigned usable) {
    const ls_aim_options *options = pairs->options;
    size_t left = pairs->count - first;
    unsigned present = left < LSI_LANES ? (1U << left) - 1 : ALL_LANES;
    lane_vec3 direction;
    unsigned hit =
        present & usable &
        (aim ? linear_prove(problem, launch, pairs->projectile, pairs->speed, aim, &direction)
             : vacuum_prove(problem, pairs->projectile, pairs->speed, options->arc, &direction));
    if (hit) {
        ls_shot unwanted;
        char *shots[LSI_LANES];
        LSI_UNROLLED
        for (int i = 0; i < LSI_LANES; i++) {
            shots[i] = (char *)(hit >> i & 1 ? pairs->shots + first + i : &unwanted);
        }
        vacuum_store(problem, launch, &direction, pairs->speed, options->delay, shots);
    }
    if (hit == ALL_LANES) {
        LSI_UNROLLED
        for (int i = 0; i < LSI_LANES; i++) {
            pairs->statuses[first + (size_t)i] = LS_OK;
        }
        return;
    }
    unsigned beyond = options->best_effort || aim
                          ? 0
                          : usable & vacuum_out_of_range(problem, pairs->projectile, pairs->speed);
    for (size_t i = 0; i < LSI_LANES && i < left; i++) {
        if ((hit | beyond) >> i & 1) {
            pairs->statuses[first + i] = hit >> i & 1 ? LS_OK : LS_OUT_OF_RANGE;
        } else {
            aim_pair(pairs, first + i);
        }
    }
}

LANE_INLINE void aim_by_kernel(const lsi_pairs *pairs, bool is_vacuum) {
    if (pairs->count == 0) {
        return;
    }
    /* A single shooter has a single launch. */
    size_t launch_stride = pairs->shooter_stride != 0;
    lane_launch launches[GROUPS];
    lane_problem problems[GROUPS];
    lane_aim aims[GROUPS];
    unsigned usable[GROUPS], launched = 0;
    for (size_t first = 0; first < pairs->count; first += (size_t)GROUPS * LSI_LANES) {
        size_t groups = 0;
        for (size_t at = first; groups < GROUPS && at < pairs->count; at += LSI_LANES, groups++) {
            lane_launch *launch = &launches[groups * launch_stride];
            if (launch_stride || at == 0) {
                launched = launch_group(pairs, at, launch);
            }
            usable[groups] = launched & start_group(pairs, at, launch, &problems[groups]);
            if (!is_vacuum) {
                linear_start(&problems[groups], pairs->projectile);
            }
        }
        unsigned open = ALL_LANES;
        for (int step = 0; open && step < KERNEL_MAX_STEPS; step++) {
            open = 0;
            for (size_t i = 0; i < groups; i++) {
                open |= is_vacuum ? vacuum_step(&problems[i], pairs->options->arc)
                                  : linear_step(&problems[i], &launches[i * launch_stride],
                                                pairs->projectile, pairs->speed, &aims[i]);
            }
        }
        for (size_t i = 0; i < groups; i++) {
            finish_group(pairs, first + i * LSI_LANES, &launches[i * launch_stride], &problems[i],
                         is_vacuum ? NULL : &aims[i], usable[i]);
        }
    }
}

static LANE_TARGET void aim_lanes(const lsi_pairs *pairs) {
    if (pairs->is_vacuum) {
        aim_by_kernel(pairs, true);
    } else {
        aim_by_kernel(pairs, false);
    }
}

static LANE_TARGET void sift_lanes(const lsi_target_block *block, ls_vec3 from, double range,
                                   double time, lsi_sifting *result) {
    uint64_t groups = 0;
    int count = block->count;
    lane never = lane_all(LSI_INFINITY), least = never;
    for (int i = 0; i < count; i += LSI_LANES) {
        lane_vec3 place = {lane_load(block->x + i), lane_load(block->y + i),
                           lane_load(block->z + i)};
        lane_vec3 gap = lane_sub(place, lane_vector(from));
        lane closable =
            (lane_load(block->speed + i) + lane_load(block->surge + i) * time) * time + range;
        lane squared = lane_dot(gap, gap);
        lane_mask beyond = lane_less(closable * closable, squared);
        groups |= (uint64_t)(lane_bits(beyond) != ALL_LANES) << (unsigned)i / LSI_WIDEST;
        squared += lane_where(beyond, never);
        lane_store(result->squared + i, squared);
        least = lane_smaller(least, squared);
    }
    double nearest = LSI_INFINITY;
    LSI_UNROLLED
    for (int i = 0; i < LSI_LANES; i++) {
        nearest = smaller(nearest, lane_at(least, i));
    }
    result->least = nearest;
    result->groups = groups;
}

#endif
