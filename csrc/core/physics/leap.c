#include "leap.h"

#include "smooth_forces.h"

#define CROSSINGS 6

/* A leap's error is taken to be this share of what leaving out the coarsest crossing would change,
 * which is an order larger. */
#define ERROR_SHARE 0.25

/* The size of a step in a crossing of n steps, as a share of the span, for n from 1. */
static const double nodes[CROSSINGS] = {1, 1.0 / 2, 1.0 / 3, 1.0 / 4, 1.0 / 5, 1.0 / 6};

/* Their barycentric weights: 1 / the product of each one's differences from the others. */
static const double node_weights[CROSSINGS] = {6, -480, 4860, -15360, 18750, -7776};

/* The engine's rule at another size of step, as a straight line from no step through its own. */
LSI_INLINE double resized(double factor, double share) {
    return 1 - (1 - factor) * share;
}

/* A crossing moves by multiples of the velocity before each of its steps, and of all that the
 * velocity gains. Here those already have its weight in the leap. */
typedef struct crossing {
    lsi_air_step step;
    double weight, by_velocity, by_gain;
} crossing;

LSI_INLINE crossing crossing_of(const ls_projectile *projectile, double share, double weight) {
    const lsi_step_rule *rule = &projectile->rule;
    double step = share * projectile->def.step;
    double keep = resized(rule->keep, share), pushed = resized(rule->push, share);
    double by_gain = rule->move_push > 0 ? step * resized(rule->move_push, share) / pushed : 0;
    double by_velocity = step * resized(rule->move_keep, share) + by_gain * (1 - keep);
    return (crossing){air_step_of(projectile, keep, step * pushed), weight, weight * by_velocity,
                      weight * by_gain};
}

LSI_INLINE simd4_vec3 in_use(simd4_vec3 lanes, bool is_pair) {
    return is_pair ? simd4_vec3_first_pair(lanes) : lanes;
}

LSI_INLINE lsi_leap leap_with(const ls_projectile *projectile, const simd4_vec3 *velocity,
                              double steps, bool extras, bool is_pair) {
    double apart[CROSSINGS], product = 1;
    LSI_UNROLLED
    for (int n = 0; n < CROSSINGS; n++) {
        apart[n] = 1 / steps - nodes[n];
        product *= apart[n];
    }
    simd4_vec3 wind = simd4_vec3_all(projectile->def.wind),
               start = simd4_vec3_sub(in_use(*velocity, is_pair), wind);
    simd4 airspeed = simd4_vec3_length(start);
    crossing crossings[CROSSINGS];
    simd4_vec3 airflows[CROSSINGS];
    double by_start = 0, by_wind = 0;
    LSI_UNROLLED
    for (int n = 0; n < CROSSINGS; n++) {
        crossings[n] =
            crossing_of(projectile, steps * nodes[n], node_weights[n] * product / apart[n]);
        airflows[n] = airflow_after(&crossings[n].step, start, airspeed, extras);
        by_start += crossings[n].by_velocity - crossings[n].by_gain;
        by_wind += crossings[n].by_velocity * (n + 1);
    }
    lsi_leap made = {
        simd4_vec3_add_scaled(simd4_vec3_times(wind, simd4_all(by_wind)), start, by_start), wind,
        0};

    /* The crossings are independent, so a step of each in turn keeps the processor busy. */
    for (int done = 1; done < CROSSINGS; done++) {
        for (int n = done; n < CROSSINGS; n++) {
            simd4_vec3 now = in_use(airflows[n], is_pair);
            made.moved = simd4_vec3_add_scaled(made.moved, now, crossings[n].by_velocity);
            airflows[n] = airflow_after(&crossings[n].step, now, simd4_vec3_length(now), extras);
        }
    }
    ls_vec3 highest_term = zero_vector();
    LSI_UNROLLED
    for (int n = 0; n < CROSSINGS; n++) {
        made.moved = simd4_vec3_add_scaled(made.moved, airflows[n], crossings[n].by_gain);
        made.velocity = simd4_vec3_add_scaled(made.velocity, airflows[n], crossings[n].weight);
        highest_term = add_scaled(highest_term, simd4_vec3_lane(airflows[n], 0), node_weights[n]);
    }
    return (lsi_leap){in_use(made.moved, is_pair), in_use(made.velocity, is_pair),
                      ERROR_SHARE * length(highest_term) * fabs(product / apart[0])};
}

lsi_leap lsi_leap_over(const ls_projectile *projectile, const simd4_vec3 *velocity, int lanes,
                       double steps) {
    LSI_ASSERT(promises(projectile, LSI_SMOOTH) && steps > CROSSINGS);
    if (has_extras(projectile)) {
        return leap_with(projectile, velocity, steps, true, false);
    }
    return lanes > 2 ? leap_with(projectile, velocity, steps, false, false)
                     : leap_with(projectile, velocity, steps, false, true);
}
