/* How physics engines take a step. */
#ifndef LSI_STEP_RULE_H
#define LSI_STEP_RULE_H

#include "facts.h"

LSI_INLINE bool is_stepped(const ls_projectile *projectile) {
    return projectile->def.engine.order != LS_EXACT;
}

/* The engine's step, or zero under continuous physics. */
LSI_INLINE double step_of(const ls_projectile *projectile) {
    return larger(projectile->def.step, 0);
}

/* Its `keep` is not above zero if the damping is too strong for the step. */
lsi_step_rule lsi_step_rule_for(ls_engine engine, double damping, double step);

/* A time within rounding of a step's end counts that step. */
#define LSI_STEP_ROUNDING (1 + 4 * DBL_EPSILON)

LSI_INLINE double whole_steps(const ls_projectile *projectile, double time) {
    return floor(time * projectile->rule.per_second * LSI_STEP_ROUNDING);
}

/* 1 - keep, with no cancellation. */
LSI_INLINE double lost_in_step(const lsi_step_rule *rule) {
    return rule->decay / rule->decay_ratio;
}

/* The continuous damping that balances the same forces at the same steady velocity. */
LSI_INLINE double steady_damping(const ls_projectile *projectile) {
    const lsi_step_rule *rule = &projectile->rule;
    return is_stepped(projectile) ? lost_in_step(rule) * rule->per_second / rule->push
                                  : projectile->def.damping;
}

#endif
