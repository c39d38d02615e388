/* One projectile under way. Plain data: a copy is a checkpoint to carry on from. */
#ifndef LSI_STEPPER_STATE_H
#define LSI_STEPPER_STATE_H

#include "step_rule.h"

typedef struct lsi_stepper {
    double time;          /* since launch, as `force` sees it */
    ls_vec3 origin;       /* kept apart from the offset, so that far places lose no precision */
    ls_vec3 offset;       /* from the origin */
    ls_vec3 velocity;     /* under a stepped engine, its own */
    ls_vec3 heading;      /* of the launch */
    ls_vec3 acceleration; /* "exact" only */
    ls_vec3 arrival;      /* the same as the last step ended, before any change of phase */
    double step;          /* "exact" only: the size to try next */
} lsi_stepper;

#endif
