/* A shot and up to three neighbours, flown with the same steps, so that their differences are
 * smooth enough to serve as derivatives. This is what both ways of stepping it share. */
#ifndef LSI_BUNDLE_H
#define LSI_BUNDLE_H

#include "../math/dormand_prince.h"
#include "forces.h"
#include "smooth_forces.h"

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

/* lsi_further_acceleration for each lane in use. Infinite for a flight that has run away. */
simd4_vec3 lsi_bundle_further_acceleration(const lsi_bundle *bundle, const simd4_vec3 *offset,
                                           const simd4_vec3 *velocity, double time);

/* Pays for this many evaluations of the forces. The smooth ones serve every lane at once. */
LSI_INLINE bool pay_for_forces(const lsi_bundle *bundle, int count) {
    const ls_projectile *projectile = bundle->projectile;
    return spend(bundle->budget,
                 count * (is_smooth(projectile) ? 1 : bundle->lanes * force_ticks(projectile)));
}

/* The acceleration at the bundle's own state. */
LSI_INLINE simd4_vec3 present_acceleration(const lsi_bundle *bundle, simd4_vec3 offset,
                                           simd4_vec3 velocity, double damping, bool extras) {
    const ls_projectile *projectile = bundle->projectile;
    simd4_vec3 airflow = simd4_vec3_sub(velocity, simd4_vec3_all(projectile->def.wind));
    simd4_vec3 acceleration = air_acceleration(projectile, airflow, damping, extras);
    if (extras && !is_smooth(projectile)) {
        return simd4_vec3_add(acceleration, lsi_bundle_further_acceleration(
                                                bundle, &offset, &velocity, bundle->time));
    }
    return acceleration;
}

LSI_INLINE double airspeed_of(const lsi_bundle *bundle) {
    return airspeed_at(bundle->projectile, simd4_vec3_lane(bundle->velocity, 0));
}

/* A step's error grows as the fifth power of the time constants that it spans. */
LSI_INLINE double first_span(const lsi_bundle *bundle, double factor) {
    return factor * nearly_fifth_root(bundle->tolerance) /
           coming_stiffness(bundle->projectile, airspeed_of(bundle));
}

/* A flight is tested for having settled after this many time constants, and to this share of the
 * tolerance. */
#define LSI_SETTLING_SPAN 8
#define LSI_SETTLED_SHARE 0.1

/* Whether what is left of the approach to terminal velocity is below the tolerance. */
LSI_INLINE bool has_settled(const lsi_bundle *bundle, double airspeed, ls_vec3 acceleration) {
    double rate = settling_rate(bundle->projectile, airspeed);
    if (!is_smooth(bundle->projectile) || !(rate * bundle->time > LSI_SETTLING_SPAN)) {
        return false;
    }
    double speed = airspeed + length(simd4_vec3_lane(bundle->offset, 0)) / bundle->time;
    return length(acceleration) <= LSI_SETTLED_SHARE * bundle->tolerance * rate * speed;
}

LSI_INLINE double bundle_short_of_calm(const lsi_bundle *bundle, double airspeed, double pull,
                                       double step) {
    return short_of_calm(bundle->projectile->def.quadratic_drag, bundle->tolerance, bundle->time,
                         airspeed, pull, step);
}

LSI_INLINE bool is_finite(const lsi_bundle *bundle) {
    return length(simd4_vec3_lane(bundle->offset, 0)) + airspeed_of(bundle) < LSI_INFINITY;
}

#endif
