/* Continuous physics, for a projectile that has phases. */
#ifndef LSI_PHASED_EXACT_H
#define LSI_PHASED_EXACT_H

#include "stepper_state.h"

typedef struct lsi_step_control {
    double tolerance;  /* the error allowed in a step, as a share of the speed */
    double resolution; /* for `force` */
    lsi_budget *budget;
} lsi_step_control;

/* Applies the clamps to a launch, and fills its acceleration and first step. */
void lsi_phased_exact_start(const ls_projectile *projectile, lsi_stepper *stepper,
                            double tolerance);

/* One step, which ends where its phase does. False if it cannot be taken or paid for. */
bool lsi_phased_exact_step(const ls_projectile *projectile, lsi_stepper *stepper, double longest,
                           const lsi_step_control *control);

/* From launch to `time`. It needs no start. */
bool lsi_phased_exact_fly(const ls_projectile *projectile, lsi_stepper *stepper, double time,
                          const lsi_step_control *control);

#endif
