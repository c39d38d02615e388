#include "leap.h"

#include "smooth_forces.h"

#define CROSSINGS 6
#define ERROR_SHARE 0.25

/* 1 / the product of (1/n - 1/k) over the other crossings k: the barycentric weights of the nodes
 * 1/n, for n from 1. */
static const double node_weights[CROSSINGS] = {
    6, -480, 4860, -15360, 18750, -7776,
};

/* The engine's rule at another size of step, as a straight line from no step through its own. */
LSI_INLINE double resized(double factor, double share) {
    return 1 - (1 - factor) * share;
}

typedef struct crossing {
    simd4_vec3 airflow, moved;
} crossing;

/* The crossings do not wait for one another, so taking a step of each in turn keeps the processor
 * busy. Each only sums its airflows on the way, which is enough to tell how far it has moved. */
LSI_INLINE void cross_span(const ls_projectile *projectile, simd4_vec3 airflow, double steps,
                           bool extras, crossing *ends) {
    const lsi_step_rule *rule = &projectile->rule;
    ls_vec3 wind = projectile->def.wind;
    double keep[CROSSINGS], push[CROSSINGS], damping[CROSSINGS];
    simd4_vec3 first = air_acceleration(projectile, airflow, 0, extras);
    simd4_vec3 velocity = simd4_vec3_add(airflow, simd4_vec3_all(wind));
    for (int n = 0; n < CROSSINGS; n++) {
        double share = steps / (n + 1);
        keep[n] = resized(rule->keep, share);
        push[n] = share * projectile->def.step * resized(rule->push, share);
        damping[n] = (1 - keep[n]) / push[n];
        simd4_vec3 damped = simd4_vec3_add_scaled(airflow, velocity, keep[n] - 1);
        ends[n] = (crossing){simd4_vec3_add_scaled(damped, first, push[n]), airflow};
    }
    for (int done = 1; done < CROSSINGS; done++) {
        for (int n = done; n < CROSSINGS; n++) {
            simd4_vec3 now = ends[n].airflow;
            ends[n].moved = simd4_vec3_add(ends[n].moved, now);
            ends[n].airflow = simd4_vec3_add_scaled(
                now, air_acceleration(projectile, now, damping[n], extras), push[n]);
        }
    }
    for (int n = 0; n < CROSSINGS; n++) {
        double share = steps / (n + 1), step = share * projectile->def.step;
        double by_gain =
            rule->move_push > 0 ? square(step) * resized(rule->move_push, share) / push[n] : 0;
        double by_velocity = step * resized(rule->move_keep, share) + by_gain * (1 - keep[n]);
        simd4_vec3 velocities = simd4_vec3_add(ends[n].moved, simd4_vec3_all(scaled(wind, n + 1)));
        ends[n].moved = simd4_vec3_add_scaled(simd4_vec3_times(velocities, simd4_all(by_velocity)),
                                              simd4_vec3_sub(ends[n].airflow, airflow), by_gain);
    }
}

lsi_leap lsi_leap_over(const ls_projectile *projectile, const simd4_vec3 *velocity, double steps) {
    LSI_ASSERT(promises(projectile, LSI_SMOOTH) && steps > CROSSINGS);
    simd4_vec3 wind = simd4_vec3_all(projectile->def.wind);
    simd4_vec3 airflow = simd4_vec3_sub(*velocity, wind);
    crossing ends[CROSSINGS];
    if (has_extras(projectile)) {
        cross_span(projectile, airflow, steps, true, ends);
    } else {
        cross_span(projectile, airflow, steps, false, ends);
    }

    double apart[CROSSINGS], product = 1;
    for (int n = 0; n < CROSSINGS; n++) {
        apart[n] = 1 / steps - 1.0 / (n + 1);
        product *= apart[n];
    }
    /* Sums are taken from the finest crossing, so that rounding acts on small differences. */
    const crossing *finest = &ends[CROSSINGS - 1];
    crossing sum = *finest;
    ls_vec3 highest_term = zero_vector();
    for (int n = 0; n < CROSSINGS - 1; n++) {
        double weight = node_weights[n] * product / apart[n];
        simd4_vec3 faster = simd4_vec3_sub(ends[n].airflow, finest->airflow);
        sum.airflow = simd4_vec3_add_scaled(sum.airflow, faster, weight);
        sum.moved =
            simd4_vec3_add_scaled(sum.moved, simd4_vec3_sub(ends[n].moved, finest->moved), weight);
        highest_term = add_scaled(highest_term, simd4_vec3_lane(faster, 0), node_weights[n]);
    }
    /* Leaving out the coarsest crossing would change it by this, which is an order more than the
     * error. */
    return (lsi_leap){sum.moved, simd4_vec3_add(sum.airflow, wind),
                      ERROR_SHARE * length(highest_term) * fabs(product / apart[0])};
}
