/* The forces that keep the promise LSI_SMOOTH, for four flights at a time. */
#ifndef LSI_SMOOTH_FORCES_H
#define LSI_SMOOTH_FORCES_H

#include "../math/simd4.h"
#include "promises.h"

/* Plain drag gets a copy of each loop with the tests for other forces compiled out. */
LSI_INLINE bool has_extras(const ls_projectile *projectile) {
    return !promises(projectile, LSI_RESISTIVE | LSI_SMOOTH);
}

/* Velocities here are measured against the wind. */
LSI_INLINE simd4_vec3 air_acceleration(const ls_projectile *projectile, simd4_vec3 airflow,
                                       double damping, bool extras) {
    const ls_projectile_def *def = &projectile->def;
    simd4_vec3 steady = simd4_vec3_all(add_scaled(projectile->pull, def->wind, -damping));
    if (extras) {
        steady = simd4_vec3_add(steady, simd4_vec3_cross(simd4_vec3_all(def->magnus), airflow));
    }
    simd4 resistance = simd4_add(simd4_scaled(simd4_vec3_length(airflow), def->quadratic_drag),
                                 simd4_all(damping));
    return simd4_vec3_sub(steady, simd4_vec3_times(airflow, resistance));
}

/* The same forces over one step, which keeps a share of the velocity and adds `push` seconds of
 * acceleration. The products are taken once, for a loop that takes many such steps. */
typedef struct lsi_air_step {
    simd4_vec3 gain, spin;
    simd4 keep, drag;
} lsi_air_step;

LSI_INLINE lsi_air_step air_step_of(const ls_projectile *projectile, simd4 keep, simd4 push) {
    const ls_projectile_def *def = &projectile->def;
    return (lsi_air_step){
        simd4_vec3_add_times(simd4_vec3_times(simd4_vec3_all(projectile->pull), push),
                             simd4_vec3_all(def->wind), simd4_sub(keep, simd4_all(1))),
        simd4_vec3_times(simd4_vec3_all(def->magnus), push), keep,
        simd4_scaled(push, def->quadratic_drag)};
}

LSI_INLINE simd4_vec3 airflow_after(const lsi_air_step *step, simd4_vec3 airflow, simd4 airspeed,
                                    bool extras) {
    simd4_vec3 gain = step->gain;
    if (extras) {
        gain = simd4_vec3_add(gain, simd4_vec3_cross(step->spin, airflow));
    }
    return simd4_vec3_add_times(gain, airflow,
                                simd4_sub(step->keep, simd4_mul(airspeed, step->drag)));
}

#endif
