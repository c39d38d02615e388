/* The work that one call may do, shared by every search, sweep and flight inside it.
 *
 * Work is counted and never timed, so the same input always gives the same answer. Whatever finds
 * the budget spent stops at once with a result that means nothing, and the entry point that made
 * the budget answers LS_NO_CONVERGENCE. */
#ifndef LSI_BUDGET_H
#define LSI_BUDGET_H

#include "numeric.h"

/* Costs are in ticks of about 20 ns, the time of one evaluation of the built-in forces. The unit
 * that callers see is about a microsecond, and a call back into the game costs one. */
#define LSI_TICKS_PER_UNIT 50
#define LSI_CALLBACK_TICKS LSI_TICKS_PER_UNIT

/* In units. The fuzzer lowers it, to get through more inputs. */
#ifndef LSI_DEFAULT_WORK
#define LSI_DEFAULT_WORK 1e6
#endif

typedef struct lsi_budget {
    double ticks; /* that are left; below zero once it is spent */
} lsi_budget;

LSI_INLINE lsi_budget budget_of(double units) {
    return (lsi_budget){units * LSI_TICKS_PER_UNIT};
}

LSI_INLINE bool is_spent(const lsi_budget *budget) {
    return budget->ticks < 0;
}

/* Pays for work that is about to be done. False if that is more than was left. */
LSI_INLINE bool spend(lsi_budget *budget, double ticks) {
    LSI_ASSERT(ticks >= 0);
    budget->ticks -= ticks;
    return !is_spent(budget);
}

/* Sets a share of what is left aside for later work, and returns it for `restore`. */
LSI_INLINE double set_aside(lsi_budget *budget, double share) {
    double ticks = larger(budget->ticks, 0) * share;
    budget->ticks -= ticks;
    return ticks;
}

/* Returns whether the work in between ran out. */
LSI_INLINE bool restore(lsi_budget *budget, double ticks) {
    bool ran_out = is_spent(budget);
    budget->ticks += ticks;
    return ran_out;
}

#endif
