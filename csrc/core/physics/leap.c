#include "leap.h"

#include "smooth_forces.h"

/* A lone flight makes two crossings at once, and so can afford more of them. */
#define CROSSINGS 6
#define LONE_CROSSINGS 8

/* A leap's error is taken to be this share of what leaving out the coarsest crossing would change,
 * which is an order larger. */
#define ERROR_SHARE 0.25

/* The size of a step in a crossing of n steps, as a share of the span, for n from 1. */
static const double nodes[LONE_CROSSINGS] = {1,       1.0 / 2, 1.0 / 3, 1.0 / 4,
                                             1.0 / 5, 1.0 / 6, 1.0 / 7, 1.0 / 8};

/* Their barycentric weights: 1 / the product of each one's differences from the others. */
static const double shared_weights[CROSSINGS] = {6, -480, 4860, -15360, 18750, -7776};
static const double lone_weights[LONE_CROSSINGS] = {8,       -3584,    122472,  -1146880,
                                                    4375000, -7838208, 6588344, -2097152};

/* The engine's rule at another size of step, as a straight line from no step through its own. */
LSI_INLINE simd4 resized(double factor, simd4 share) {
    return simd4_sub(simd4_all(1), simd4_scaled(share, 1 - factor));
}

/* A crossing moves by multiples of the velocity before each of its steps, and of all that the
 * velocity gains. Here those already have its weight in the leap. */
typedef struct crossing {
    lsi_air_step step;
    simd4 weight, by_velocity, by_gain;
} crossing;

LSI_INLINE crossing crossing_of(const ls_projectile *projectile, simd4 share, simd4 weight) {
    const lsi_step_rule *rule = &projectile->rule;
    simd4 step = simd4_scaled(share, projectile->def.step);
    simd4 keep = resized(rule->keep, share), pushed = resized(rule->push, share);
    simd4 by_gain = rule->move_push > 0
                        ? simd4_mul(step, simd4_div(resized(rule->move_push, share), pushed))
                        : simd4_all(0);
    simd4 by_velocity = simd4_add(simd4_mul(step, resized(rule->move_keep, share)),
                                  simd4_mul(by_gain, simd4_sub(simd4_all(1), keep)));
    return (crossing){air_step_of(projectile, keep, simd4_mul(step, pushed)), weight,
                      simd4_mul(weight, by_velocity), simd4_mul(weight, by_gain)};
}

/* Crossing `n`'s value in each lane. A lone flight's second lane holds the crossing before, which
 * is a step shorter and so sits out the first. */
LSI_INLINE simd4 for_crossing(const double *values, int n, int lanes) {
    double second = values[lanes == 1 ? n - 1 : n];
    return simd4_of(values[n], second, values[n], second);
}

/* What the crossings have added up to, for each flight. */
LSI_INLINE simd4_vec3 total(simd4_vec3 added, int lanes) {
    return lanes == 1 ? simd4_vec3_all(add(simd4_vec3_lane(added, 0), simd4_vec3_lane(added, 1)))
                      : added;
}

LSI_INLINE simd4_vec3 in_use(simd4_vec3 v, int lanes) {
    return lanes <= 2 ? simd4_vec3_first_pair(v) : v;
}

/* `extras` and `lanes` are constants, so each caller gets a copy with no tests of them. */
LSI_INLINE lsi_leap leap_with(const ls_projectile *projectile, const simd4_vec3 *velocity,
                              double steps, bool extras, int lanes) {
    const int count = lanes == 1 ? LONE_CROSSINGS : CROSSINGS;
    const double *node_weights = lanes == 1 ? lone_weights : shared_weights;
    double apart[LONE_CROSSINGS], product = 1;
    LSI_UNROLLED
    for (int n = 0; n < count; n++) {
        apart[n] = 1 / steps - nodes[n];
        product *= apart[n];
    }

    const int at_once = lanes == 1 ? 2 : 1;
    simd4_vec3 wind = simd4_vec3_all(projectile->def.wind);
    simd4_vec3 launch = lanes == 1 ? simd4_vec3_all(simd4_vec3_lane(*velocity, 0)) : *velocity;
    simd4_vec3 start = simd4_vec3_sub(in_use(launch, lanes), wind);
    simd4 airspeed = simd4_vec3_length(start), by_start = simd4_all(0), by_wind = simd4_all(0);
    simd4 first_steps = lanes == 1 ? simd4_of(1, 0, 1, 0) : simd4_all(1);
    crossing crossings[LONE_CROSSINGS];
    simd4_vec3 airflows[LONE_CROSSINGS];
    LSI_UNROLLED
    for (int n = at_once - 1; n < count; n += at_once) {
        simd4 weight = simd4_div(simd4_scaled(for_crossing(node_weights, n, lanes), product),
                                 for_crossing(apart, n, lanes));
        crossing *made = &crossings[n];
        *made = crossing_of(projectile, simd4_scaled(for_crossing(nodes, n, lanes), steps), weight);
        airflows[n] = airflow_after(&made->step, start, airspeed, extras);
        if (lanes == 1) {
            ls_vec3 stepped = simd4_vec3_lane(airflows[n], 0), waiting = simd4_vec3_lane(start, 0);
            airflows[n] = simd4_vec3_of(stepped, waiting, stepped, waiting);
        }
        by_start = simd4_add(by_start,
                             simd4_sub(simd4_mul(made->by_velocity, first_steps), made->by_gain));
        by_wind =
            simd4_add(by_wind, simd4_mul(made->by_velocity, simd4_add(simd4_all(n), first_steps)));
    }
    simd4_vec3 moved = simd4_vec3_add_times(simd4_vec3_times(wind, by_wind), start, by_start);

    /* The crossings are independent, so a step of each in turn keeps the processor busy. */
    LSI_UNROLLED
    for (int done = 1; done < count; done++) {
        LSI_UNROLLED
        for (int n = count - 1; n >= done; n -= at_once) {
            simd4_vec3 now = in_use(airflows[n], lanes);
            moved = simd4_vec3_add_times(moved, now, crossings[n].by_velocity);
            airflows[n] = airflow_after(&crossings[n].step, now, simd4_vec3_length(now), extras);
        }
    }

    simd4_vec3 airflow = simd4_vec3_all(zero_vector()), highest_term = airflow;
    LSI_UNROLLED
    for (int n = at_once - 1; n < count; n += at_once) {
        moved = simd4_vec3_add_times(moved, airflows[n], crossings[n].by_gain);
        airflow = simd4_vec3_add_times(airflow, airflows[n], crossings[n].weight);
        highest_term =
            simd4_vec3_add_times(highest_term, airflows[n], for_crossing(node_weights, n, lanes));
    }
    return (lsi_leap){in_use(total(moved, lanes), lanes),
                      in_use(simd4_vec3_add(total(airflow, lanes), wind), lanes),
                      ERROR_SHARE * length(simd4_vec3_lane(total(highest_term, lanes), 0)) *
                          fabs(product / apart[0])};
}

lsi_leap lsi_leap_over(const ls_projectile *projectile, const simd4_vec3 *velocity, int lanes,
                       double steps) {
    LSI_ASSERT(promises(projectile, LSI_SMOOTH) && steps > LONE_CROSSINGS);
    if (has_extras(projectile)) {
        return lanes == 1 ? leap_with(projectile, velocity, steps, true, 1)
                          : leap_with(projectile, velocity, steps, true, 4);
    }
    return lanes == 1   ? leap_with(projectile, velocity, steps, false, 1)
           : lanes == 2 ? leap_with(projectile, velocity, steps, false, 2)
                        : leap_with(projectile, velocity, steps, false, 4);
}
