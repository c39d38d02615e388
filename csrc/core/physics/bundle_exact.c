#include "bundle_exact.h"

#include "../math/dormand_prince.h"
#include "force_jump.h"

#define MOST_REJECTIONS 40

/* As a share of the time: a step this short is taken whatever its error. */
#define TINY_STEP 1e-12

/* A step with this many times the allowed error may have crossed a jump in the force. */
#define JUMP_ERROR 30

/* Of one Runge-Kutta step. */
typedef struct stages {
    simd4_vec3 airflow[7], acceleration[7];
} stages;

/* `start` plus the step's share of the earlier stages' rates. Written out, because the loop that
 * it stands for is not unrolled at -O2. */
LSI_INLINE simd4_vec3 stage_sum(simd4_vec3 start, const simd4_vec3 *rates, int stage, double step) {
    const double *weights = stage_weights[stage];
    simd4_vec3 sum = simd4_vec3_add_scaled(start, rates[0], step * weights[0]);
    if (stage > 1 && stage < 6) {
        sum = simd4_vec3_add_scaled(sum, rates[1], step * weights[1]);
    }
    if (stage > 2) {
        sum = simd4_vec3_add_scaled(sum, rates[2], step * weights[2]);
    }
    if (stage > 3) {
        sum = simd4_vec3_add_scaled(sum, rates[3], step * weights[3]);
    }
    if (stage > 4) {
        sum = simd4_vec3_add_scaled(sum, rates[4], step * weights[4]);
    }
    if (stage > 5) {
        sum = simd4_vec3_add_scaled(sum, rates[5], step * weights[5]);
    }
    return sum;
}

LSI_INLINE simd4_vec3 stage_offset(const lsi_bundle *bundle, const stages *done, int stage,
                                   double step) {
    ls_vec3 blown = scaled(bundle->projectile->def.wind, step * stage_times[stage]);
    return stage_sum(simd4_vec3_add(bundle->offset, simd4_vec3_all(blown)), done->airflow, stage,
                     step);
}

LSI_INLINE void run_stage(const lsi_bundle *bundle, stages *done, int stage, double step,
                          bool extras) {
    const ls_projectile *projectile = bundle->projectile;
    simd4_vec3 airflow = stage_sum(done->airflow[0], done->acceleration, stage, step);
    simd4_vec3 acceleration =
        air_acceleration(projectile, airflow, projectile->def.damping, extras);
    if (extras && !is_smooth(projectile)) {
        simd4_vec3 offset = stage_offset(bundle, done, stage, step);
        simd4_vec3 velocity = simd4_vec3_add(airflow, simd4_vec3_all(projectile->def.wind));
        double time = bundle->time + step * stage_times[stage];
        acceleration = simd4_vec3_add(
            acceleration, lsi_bundle_further_acceleration(bundle, &offset, &velocity, time));
    }
    done->airflow[stage] = airflow;
    done->acceleration[stage] = acceleration;
}

/* Returns the step's error as a share of what is allowed. */
LSI_INLINE double try_step(const lsi_bundle *bundle, stages *done, double step, bool extras) {
    done->airflow[0] =
        simd4_vec3_sub(bundle->velocity, simd4_vec3_all(bundle->projectile->def.wind));
    done->acceleration[0] = bundle->acceleration;
    run_stage(bundle, done, 1, step, extras);
    run_stage(bundle, done, 2, step, extras);
    run_stage(bundle, done, 3, step, extras);
    run_stage(bundle, done, 4, step, extras);
    run_stage(bundle, done, 5, step, extras);
    run_stage(bundle, done, 6, step, extras);

    ls_vec3 error = zero_vector();
    for (int stage = 0; stage < 7; stage++) {
        error =
            add_scaled(error, simd4_vec3_lane(done->acceleration[stage], 0), error_weights[stage]);
    }
    /* The mean speed so far keeps the scale from vanishing at the top of a vertical shot. */
    double speed = larger(length(simd4_vec3_lane(done->airflow[0], 0)),
                          length(simd4_vec3_lane(bundle->offset, 0)) / (bundle->time + step));
    speed = larger(speed, step * length(simd4_vec3_lane(done->acceleration[3], 0)));
    return step * length(error) / (bundle->tolerance * speed + DBL_MIN);
}

/* The neighbours have settled to the same velocity, so they keep their distance. */
static void coast(lsi_bundle *bundle, simd4_vec3 velocity, double duration) {
    bundle->velocity = simd4_vec3_all(simd4_vec3_lane(velocity, 0));
    bundle->acceleration = simd4_vec3_all(zero_vector());
    bundle->offset = simd4_vec3_add_scaled(bundle->offset, bundle->velocity, duration);
    bundle->time += duration;
}

/* Neighbours may meet a jump at other times, and need the short steps that creep up on it. */
static double step_to_jump(const lsi_bundle *bundle, double step) {
    if (is_smooth(bundle->projectile) || bundle->lanes > 1) {
        return 0;
    }
    lsi_step_start start = {bundle->projectile,
                            bundle->budget,
                            {add(bundle->origin, simd4_vec3_lane(bundle->offset, 0)),
                             simd4_vec3_lane(bundle->velocity, 0)},
                            simd4_vec3_lane(bundle->acceleration, 0),
                            bundle->time};
    return lsi_step_to_jump(&start, step, bundle->tolerance);
}

/* For a shot with no neighbours, lane 0 four times over. A compiler then drops the others' work. */
LSI_INLINE simd4_vec3 lanes_to_keep(simd4_vec3 lanes, bool is_alone) {
    return is_alone ? simd4_vec3_all(simd4_vec3_lane(lanes, 0)) : lanes;
}

LSI_INLINE double exact_step_with(lsi_bundle *bundle, double longest, bool extras, bool is_alone) {
    const ls_projectile_def *def = &bundle->projectile->def;
    double airspeed = airspeed_of(bundle);
    if (has_settled(bundle, airspeed, simd4_vec3_lane(bundle->acceleration, 0)) &&
        longest < LSI_INFINITY) {
        coast(bundle, bundle->velocity, longest);
        return longest;
    }
    double step = smaller(bundle->step, LSI_STABLE_SPAN / stiffness(bundle->projectile, airspeed));
    if (extras && !is_smooth(bundle->projectile)) {
        /* No two stages are more than half a step apart. */
        step = smaller(step, 2 * sampling_interval(bundle->resolution, bundle->time));
    }
    step = bundle_short_of_calm(bundle, airspeed, length(simd4_vec3_lane(bundle->acceleration, 0)),
                                smaller(step, 2 * longest));
    /* Two even steps are more exact than a full one and a scrap. */
    step = longest <= step ? longest : smaller(step, longest / 2);

    double resumed = 0; /* the size to go on with, after a step that ends at a jump */
    for (int attempt = 0; attempt < MOST_REJECTIONS && pay_for_forces(bundle, 6); attempt++) {
        stages done;
        double error = try_step(bundle, &done, step, extras);

        /* A force that jumps can only be stepped over, by a step too short to matter. */
        if (error <= 1 ||
            (error < LSI_INFINITY && step <= TINY_STEP * (bundle->time + bundle->step))) {
            simd4_vec3 velocity = simd4_vec3_add(done.airflow[6], simd4_vec3_all(def->wind));
            bundle->offset = lanes_to_keep(stage_offset(bundle, &done, 6, step), is_alone);
            bundle->velocity = lanes_to_keep(velocity, is_alone);
            bundle->acceleration = lanes_to_keep(done.acceleration[6], is_alone);
            bundle->time += step;
            bundle->step = larger(
                step * clamped(step_factor(error), LSI_LEAST_STEP_FACTOR, LSI_MOST_STEP_FACTOR),
                resumed);
            return step;
        }
        double to_jump =
            extras && attempt == 0 && error > JUMP_ERROR ? step_to_jump(bundle, step) : 0;
        resumed = to_jump > 0 ? step : 0;
        step = to_jump > 0 ? to_jump : step * retry_factor(error);
    }
    return 0;
}

double lsi_bundle_exact_step(lsi_bundle *bundle, double longest) {
    if (has_extras(bundle->projectile)) {
        return exact_step_with(bundle, longest, true, false);
    }
    return bundle->lanes == 1 ? exact_step_with(bundle, longest, false, true)
                              : exact_step_with(bundle, longest, false, false);
}

void lsi_bundle_exact_start(lsi_bundle *bundle) {
    const ls_projectile_def *def = &bundle->projectile->def;
    bundle->acceleration =
        present_acceleration(bundle, bundle->offset, bundle->velocity, def->damping, true);
    bundle->step = smaller(first_span(bundle, LSI_FIRST_STEP), def->lifetime);
}

bool lsi_bundle_exact_fly(lsi_bundle *bundle, double time) {
    while (bundle->time < time) {
        double left = time - bundle->time;
        double taken = lsi_bundle_exact_step(bundle, left);
        if (!(taken > 0)) {
            return false;
        }
        if (taken == left) {
            bundle->time = time;
        }
    }
    return is_finite(bundle);
}
