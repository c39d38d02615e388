/* Flies a bundle that has no phases, under continuous physics or by its engine's steps. */
#ifndef LSI_INTEGRATOR_H
#define LSI_INTEGRATOR_H

#include "bundle_engine.h"
#include "bundle_exact.h"

/* The tolerances that keep whole flights well within the promised 1e-6. A force that is not smooth
 * may jump, which the error estimate sees only in part. */
#define LSI_FINEST 1e-7
#define LSI_FINEST_PHASED 1e-8
#define LSI_FINEST_UNKNOWN 2e-9

LSI_INLINE double finest_tolerance(const ls_projectile *projectile) {
    return promises(projectile, LSI_SMOOTH)     ? LSI_FINEST
           : promises(projectile, LSI_BUILT_IN) ? LSI_FINEST_PHASED
                                                : LSI_FINEST_UNKNOWN;
}

/* Fills the acceleration and the first step from the other fields. */
LSI_INLINE void start_bundle(lsi_bundle *bundle) {
    if (is_stepped(bundle->projectile)) {
        bundle->acceleration = simd4_vec3_all(zero_vector());
        bundle->step = step_of(bundle->projectile);
    } else {
        lsi_bundle_exact_start(bundle);
    }
}

/* One step, as lsi_stepper_advance describes it. */
LSI_INLINE bool step_bundle(lsi_bundle *bundle, double longest) {
    return is_stepped(bundle->projectile)
               ? lsi_bundle_engine_step(bundle)
               : lsi_bundle_exact_step(bundle, longest) > 0 && is_finite(bundle);
}

/* From launch to `time`. False if the state stopped being finite, or the budget is spent. */
LSI_INLINE bool fly_bundle(lsi_bundle *bundle, double time) {
    return is_stepped(bundle->projectile) ? lsi_bundle_engine_fly(bundle, time)
                                          : lsi_bundle_exact_fly(bundle, time);
}

#endif
