/* What searches over time may ask of a target, whatever its kind.
 *
 * Each call charges `budget` for its own work. It may be NULL for a bounded target. */
#ifndef LSI_TARGET_KIND_H
#define LSI_TARGET_KIND_H

#include "../base/budget.h"
#include "../math/vector.h"

/* What a kind promises. One that promises nothing is only ever sampled. */
enum {
    LSI_TARGET_BOUNDED = 1,   /* its top speed is finite, and its bounds hold over any span */
    LSI_TARGET_CALLS_BACK = 2 /* it runs the game's code, so a NaN from it is the game's fault */
};

/* A kind's operations, which the functions below describe. */
typedef struct lsi_target_kind {
    unsigned traits;
    bool (*is_sane)(const ls_target *target);
    ls_state (*state)(const ls_target *target, double time, ls_vec3 origin, lsi_budget *budget);
    double (*smooth_until)(const ls_target *target, double time, double resolution,
                           lsi_budget *budget);

    /* These two are for bounded kinds. `floor` is as lsi_target_least_along. */
    double (*top_speed)(const ls_target *target, double from, double to, ls_vec3 frame);
    double (*floor)(const ls_target *target, double from, double to, ls_vec3 origin, ls_vec3 axis);
} lsi_target_kind;

/* In target_table.c, by ls_target_kind. */
extern const lsi_target_kind lsi_target_kinds[];
extern const size_t lsi_target_kind_count;

/* False for an unknown kind too. Every other function here needs a target that has passed. */
bool lsi_target_is_sane(const ls_target *target);

unsigned lsi_target_traits(const ls_target *target);

/* The target's body, if it is a plain one, else NULL. Short cuts solve for a body directly. */
LSI_INLINE const ls_body *target_body(const ls_target *target) {
    return target->kind == LS_TARGET_BODY ? &target->as.body : NULL;
}

LSI_INLINE bool target_is_bounded(const ls_target *target) {
    return target_body(target) || (lsi_target_traits(target) & LSI_TARGET_BOUNDED);
}

LSI_INLINE bool target_calls_back(const ls_target *target) {
    return !target_body(target) && (lsi_target_traits(target) & LSI_TARGET_CALLS_BACK);
}

LSI_INLINE ls_state body_state_from(const ls_body *body, double time, ls_vec3 origin) {
    return body_state(&(ls_body){sub(body->position, origin), body->velocity, body->acceleration},
                      time);
}

/* The target's state, with its position measured from `origin`. NaN if a callback gave NaN, or a
 * flight ran out of the budget. */
ls_state lsi_target_state(const ls_target *target, double time, ls_vec3 origin, lsi_budget *budget);

/* The end of the stretch from `time` that a cubic through the states at its ends describes: always
 * later than `time`, and possibly infinite. A corner gets a tiny stretch of its own, so that the
 * ends of its neighbours have the velocities of their own sides. */
double lsi_target_smooth_until(const ls_target *target, double time, double resolution,
                               lsi_budget *budget);

/* A bound on the speed between two times, relative to a frame that moves at `frame`. Infinite
 * unless the target is bounded. */
double lsi_target_top_speed(const ls_target *target, double from, double to, ls_vec3 frame);

/* A lower bound on the target's coordinate along the unit vector `axis` between two times, measured
 * from `origin`. Unless the target is bounded, the times must lie in one smooth stretch. */
double lsi_target_least_along(const ls_target *target, double from, double to, ls_vec3 origin,
                              ls_vec3 axis, lsi_budget *budget);

#endif
