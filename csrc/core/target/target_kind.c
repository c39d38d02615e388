#include "target_kind.h"

#define STATE_TICKS 4

static bool has_target_row(const ls_target *target) {
    return (size_t)target->kind < lsi_target_kind_count && lsi_target_kinds[target->kind].state;
}

static const lsi_target_kind *target_row(const ls_target *target) {
    LSI_ASSERT(has_target_row(target));
    return &lsi_target_kinds[target->kind];
}

bool lsi_target_is_sane(const ls_target *target) {
    return has_target_row(target) && target_row(target)->is_sane(target);
}

unsigned lsi_target_traits(const ls_target *target) {
    return target_row(target)->traits;
}

ls_state lsi_target_state(const ls_target *target, double time, ls_vec3 origin,
                          lsi_budget *budget) {
    LSI_ASSERT(budget || target_is_bounded(target));
    if (budget) {
        spend(budget, STATE_TICKS);
    }
    return target_row(target)->state(target, time, origin, budget);
}

ls_status ls_target_at(const ls_target *target, double time, ls_state *state) {
    if (!(lsi_target_is_sane(target) && is_sane_size(time))) {
        return LS_INVALID;
    }
    lsi_budget budget = budget_of(LSI_DEFAULT_WORK);
    ls_state found = lsi_target_state(target, time, zero_vector(), &budget);
    if (!isfinite(length(found.position) + length(found.velocity))) {
        return is_spent(&budget) ? LS_NO_CONVERGENCE : LS_INVALID;
    }
    *state = found;
    return LS_OK;
}

double lsi_target_smooth_until(const ls_target *target, double time, double resolution,
                               lsi_budget *budget) {
    return larger(target_row(target)->smooth_until(target, time, resolution, budget),
                  time * (1 + 4 * DBL_EPSILON) + DBL_MIN);
}

double lsi_target_top_speed(const ls_target *target, double from, double to, ls_vec3 frame) {
    const lsi_target_kind *kind = target_row(target);
    return kind->top_speed ? kind->top_speed(target, from, to, frame) : LSI_INFINITY;
}

double lsi_target_least_along(const ls_target *target, double from, double to, ls_vec3 origin,
                              ls_vec3 axis, lsi_budget *budget) {
    const lsi_target_kind *kind = target_row(target);
    if (kind->floor) {
        return kind->floor(target, from, to, origin, axis);
    }
    /* A cubic stays within its Bezier control points, a third of the span along each tangent. Half
     * is taken, since the motion is only near a cubic. */
    ls_state first = lsi_target_state(target, from, origin, budget);
    ls_state last = lsi_target_state(target, to, origin, budget);
    double span = to - from;
    return smaller(dot(first.position, axis) + smaller(dot(first.velocity, axis), 0) * span / 2,
                   dot(last.position, axis) - larger(dot(last.velocity, axis), 0) * span / 2);
}
