/* The integrator's own state: a shot and up to three neighbours, flown with the same steps, so that
 * their differences are smooth enough to serve as derivatives. */
#ifndef LSI_INTEGRATOR_H
#define LSI_INTEGRATOR_H

#include "../base/budget.h"
#include "../math/simd4.h"
#include "promises.h"

typedef struct lsi_bundle {
    simd4_vec3 offset, velocity; /* lane 0 is the shot itself, and alone decides the steps */
    simd4_vec3 acceleration;     /* "exact" only */
    const ls_projectile *projectile;
    ls_vec3 origin;
    double time;
    double step;       /* the size to try next */
    double tolerance;  /* the error allowed in a step, as a share of the speed */
    double resolution; /* for `force` */
    int lanes;         /* how many are in use; `force` is not asked about the others */
    bool has_leapt;    /* until then, a stepped flight is exact whatever the tolerance */
    lsi_budget *budget;
} lsi_bundle;

/* The tolerance that keeps whole flights well within the promised 1e-6. A force that is not smooth
 * may jump, which the error estimate sees only in part. */
#define LSI_FINEST 1e-7

LSI_INLINE double finest_tolerance(const ls_projectile *projectile) {
    return promises(projectile, LSI_SMOOTH)     ? LSI_FINEST
           : promises(projectile, LSI_BUILT_IN) ? 1e-8
                                                : 2e-9;
}

/* Fills the acceleration and the first step from the other fields. */
void lsi_bundle_start(lsi_bundle *bundle);

/* One step, as lsi_stepper_advance describes it. */
bool lsi_bundle_step(lsi_bundle *bundle, double longest);

/* Takes this many of an engine's steps. False as for lsi_bundle_fly. */
bool lsi_bundle_take_steps(lsi_bundle *bundle, double left);

/* Flies on to `time`. Under a stepped engine the velocities are then the slopes of the step under
 * way. False if the state stopped being finite, or the budget is spent. */
bool lsi_bundle_fly(lsi_bundle *bundle, double time);

#endif
