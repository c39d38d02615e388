#include "integrator.h"

#include "../math/dormand_prince.h"
#include "force_jump.h"
#include "forces.h"
#include "leap.h"
#include "linear_leap.h"
#include "smooth_forces.h"

#define MOST_REJECTIONS 40

/* A step with this many times the allowed error may have crossed a jump in the force. */
#define JUMP_ERROR 30

/* No real flight speeds up this many times within a step. */
#define RUNAWAY 1e6

/* Factors for first_span, with which a shot in plain air is seldom rejected. */
#define FIRST_STEP 4
#define FIRST_LEAP 12

/* A leap spans at most this many time constants. */
#define LEAP_SPAN 1.0

/* Steps that are taken one by one come in runs of this many. */
#define RUN 16

/* Steps that are much too long for a flight make it run away. It is then to be given up or tried
 * again, and a `force` is not to be blamed for what it would make of such a speed. */
static bool has_run_away(const lsi_bundle *bundle, const simd4_vec3 *velocity) {
    double before = largest_component(simd4_vec3_lane(bundle->velocity, 0));
    return !(length(simd4_vec3_lane(*velocity, 0)) <= RUNAWAY * larger(before, RUNAWAY));
}

static simd4_vec3 further_acceleration(const lsi_bundle *bundle, const simd4_vec3 *offset,
                                       const simd4_vec3 *velocity, double time) {
    if (has_run_away(bundle, velocity)) {
        return simd4_vec3_all(vec3(LSI_INFINITY, 0, 0));
    }
    ls_vec3 pushes[4];
    for (int lane = 0; lane < 4; lane++) {
        ls_state state = {add(bundle->origin, simd4_vec3_lane(*offset, lane)),
                          simd4_vec3_lane(*velocity, lane)};
        pushes[lane] = lane > 0 && lane >= bundle->lanes
                           ? pushes[0]
                           : lsi_further_acceleration(bundle->projectile, state, time);
    }
    return simd4_vec3_of(pushes[0], pushes[1], pushes[2], pushes[3]);
}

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
        return simd4_vec3_add(acceleration,
                              further_acceleration(bundle, &offset, &velocity, bundle->time));
    }
    return acceleration;
}

static double airspeed_of(const lsi_bundle *bundle) {
    return airspeed_at(bundle->projectile, simd4_vec3_lane(bundle->velocity, 0));
}

/* A step's error grows as the fifth power of the time constants that it spans. */
static double first_span(const lsi_bundle *bundle, double factor) {
    return factor * nearly_fifth_root(bundle->tolerance) /
           coming_stiffness(bundle->projectile, airspeed_of(bundle));
}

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
        acceleration =
            simd4_vec3_add(acceleration, further_acceleration(bundle, &offset, &velocity, time));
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

/* Whether what is left of the approach to terminal velocity is below the tolerance. */
static bool has_settled(const lsi_bundle *bundle, double airspeed, ls_vec3 acceleration) {
    double rate = settling_rate(bundle->projectile, airspeed);
    if (!is_smooth(bundle->projectile) || !(rate * bundle->time > 8)) {
        return false;
    }
    double speed = airspeed + length(simd4_vec3_lane(bundle->offset, 0)) / bundle->time;
    return length(acceleration) <= 0.1 * bundle->tolerance * rate * speed;
}

/* The neighbours have settled to the same velocity, so they keep their distance. */
static void coast(lsi_bundle *bundle, simd4_vec3 velocity, double duration) {
    bundle->velocity = simd4_vec3_all(simd4_vec3_lane(velocity, 0));
    bundle->acceleration = simd4_vec3_all(zero_vector());
    bundle->offset = simd4_vec3_add_scaled(bundle->offset, bundle->velocity, duration);
    bundle->time += duration;
}

LSI_INLINE double short_of_corner(const lsi_bundle *bundle, double airspeed, double pull,
                                  double step) {
    return short_of_calm(bundle->projectile->def.quadratic_drag, bundle->tolerance, bundle->time,
                         airspeed, pull, step);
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

/* Takes one step of at most `longest`, and returns its length, or 0 on failure. */
LSI_INLINE double exact_step_with(lsi_bundle *bundle, double longest, bool extras) {
    const ls_projectile_def *def = &bundle->projectile->def;
    double airspeed = airspeed_of(bundle);
    if (has_settled(bundle, airspeed, simd4_vec3_lane(bundle->acceleration, 0)) &&
        longest < LSI_INFINITY) {
        coast(bundle, bundle->velocity, longest);
        return longest;
    }
    double step = smaller(bundle->step, STABLE_SPAN / stiffness(bundle->projectile, airspeed));
    if (extras && !is_smooth(bundle->projectile)) {
        /* No two stages are more than half a step apart. */
        step = smaller(step, 2 * sampling_interval(bundle->resolution, bundle->time));
    }
    step = short_of_corner(bundle, airspeed, length(simd4_vec3_lane(bundle->acceleration, 0)),
                           smaller(step, 2 * longest));
    /* Two even steps are more exact than a full one and a scrap. */
    step = longest <= step ? longest : smaller(step, longest / 2);

    double resumed = 0; /* the size to go on with, after a step that ends at a jump */
    for (int attempt = 0; attempt < MOST_REJECTIONS && pay_for_forces(bundle, 6); attempt++) {
        stages done;
        double error = try_step(bundle, &done, step, extras);

        /* A force that jumps can only be stepped over, by a step too short to matter. */
        if (error <= 1 || (error < LSI_INFINITY && step <= 1e-12 * (bundle->time + bundle->step))) {
            bundle->offset = stage_offset(bundle, &done, 6, step);
            bundle->velocity = simd4_vec3_add(done.airflow[6], simd4_vec3_all(def->wind));
            bundle->acceleration = done.acceleration[6];
            bundle->time += step;
            bundle->step = larger(step * clamped(0.9 / nearly_fifth_root(error), 0.9, 5), resumed);
            return step;
        }
        double to_jump =
            extras && attempt == 0 && error > JUMP_ERROR ? step_to_jump(bundle, step) : 0;
        resumed = to_jump > 0 ? step : 0;
        step = to_jump > 0 ? to_jump : step * larger(0.8 / nearly_fifth_root(error), 0.1);
    }
    return 0;
}

static double exact_step(lsi_bundle *bundle, double longest) {
    return has_extras(bundle->projectile) ? exact_step_with(bundle, longest, true)
                                          : exact_step_with(bundle, longest, false);
}

/* Takes `count` of the engine's steps, and returns the slope of the last. */
LSI_INLINE simd4_vec3 engine_steps_with(lsi_bundle *bundle, int count, bool extras) {
    const ls_projectile *projectile = bundle->projectile;
    const lsi_step_rule *rule = &projectile->rule;
    double step = projectile->def.step;
    double start = bundle->time;
    double before = whole_steps(projectile, start);
    bool on_the_clock = before * step == start;
    simd4_vec3 offset = bundle->offset;
    simd4_vec3 velocity = bundle->velocity;
    simd4_vec3 slope = velocity;
    for (int i = 1; i <= count; i++) {
        simd4_vec3 acceleration = present_acceleration(bundle, offset, velocity, 0, extras);
        slope = simd4_vec3_add_scaled(simd4_vec3_times(velocity, simd4_all(rule->move_keep)),
                                      acceleration, rule->move_push * step);
        velocity = simd4_vec3_add_scaled(simd4_vec3_times(velocity, simd4_all(rule->keep)),
                                         acceleration, rule->push * step);
        offset = simd4_vec3_add_scaled(offset, slope, step);
        /* Counted, not summed, so that `force` sees the times that a game's own count gives. */
        bundle->time = on_the_clock ? (before + i) * step : start + i * step;
    }
    bundle->offset = offset;
    bundle->velocity = velocity;

    return slope;
}

static simd4_vec3 engine_steps(lsi_bundle *bundle, int count) {
    return has_extras(bundle->projectile) ? engine_steps_with(bundle, count, true)
                                          : engine_steps_with(bundle, count, false);
}

static bool is_finite(const lsi_bundle *bundle) {
    return length(simd4_vec3_lane(bundle->offset, 0)) + airspeed_of(bundle) < LSI_INFINITY;
}

static double land(lsi_bundle *bundle, const lsi_leap *made, double steps) {
    const ls_projectile *projectile = bundle->projectile;
    bundle->offset = simd4_vec3_add(bundle->offset, made->moved);
    bundle->velocity = made->velocity;
    bundle->time = (whole_steps(projectile, bundle->time) + steps) * projectile->def.step;
    return steps;
}

/* Takes as many of the steps that are left as one leap can, and returns their number: 0 if they are
 * better taken one by one. `bundle->step` is the span to try. */
static double leap(lsi_bundle *bundle, double left) {
    const ls_projectile *projectile = bundle->projectile;
    if (has_linear_steps(projectile) && left > LSI_LINEAR_LEAP_TICKS &&
        spend(bundle->budget, LSI_LINEAR_LEAP_TICKS)) {
        lsi_leap made = lsi_linear_leap(projectile, &bundle->velocity, (int)left);
        return land(bundle, &made, left);
    }
    double step = projectile->def.step;
    double airspeed = airspeed_of(bundle);
    double span = smaller(bundle->step, LEAP_SPAN / coming_stiffness(projectile, airspeed));
    simd4_vec3 forces = present_acceleration(bundle, bundle->offset, bundle->velocity,
                                             steady_damping(projectile), true);
    span = short_of_corner(bundle, airspeed, length(simd4_vec3_lane(forces, 0)),
                           smaller(span, 2 * left * step));
    double speed =
        larger(airspeed, length(simd4_vec3_lane(bundle->offset, 0)) / (bundle->time + step));
    for (;;) {
        double steps = floor(span * projectile->rule.per_second);
        steps = left <= steps ? left : smaller(steps, ceil(left / 2));
        if (!(steps > LSI_LEAP_TICKS && spend(bundle->budget, LSI_LEAP_TICKS))) {
            bundle->step = 2 * LSI_LEAP_TICKS * step;
            return 0;
        }
        lsi_leap made = lsi_leap_over(projectile, &bundle->velocity, steps);
        double error = made.error / (bundle->tolerance * speed + DBL_MIN);
        span = steps * step * clamped(0.9 / nearly_fifth_root(error), 0.2, 5);
        if (error <= 1) {
            bundle->step = span;
            bundle->has_leapt = true;
            return land(bundle, &made, steps);
        }
    }
}

/* Flies in leaps or runs of steps, and looks between them for a flight that has settled or blown
 * up. */
bool lsi_bundle_take_steps(lsi_bundle *bundle, double left) {
    const ls_projectile *projectile = bundle->projectile;
    double step = projectile->def.step;
    bundle->step = first_span(bundle, FIRST_LEAP);
    while (left > 0) {
        ls_vec3 before = simd4_vec3_lane(bundle->velocity, 0);
        double count = left > LSI_LEAP_TICKS && is_smooth(projectile) ? leap(bundle, left) : 0;
        if (count == 0) {
            count = smaller(left, RUN);
            if (!pay_for_forces(bundle, (int)count)) {
                return false;
            }
            engine_steps(bundle, (int)count);
        }
        left -= count;
        if (!is_finite(bundle)) {
            return false;
        }
        ls_vec3 change = sub(simd4_vec3_lane(bundle->velocity, 0), before);
        if (left > 0 &&
            has_settled(bundle, airspeed_of(bundle), scaled(change, 1 / (count * step)))) {
            simd4_vec3 velocity = simd4_vec3_all(simd4_vec3_lane(bundle->velocity, 0));
            simd4_vec3 slope = simd4_vec3_all(simd4_vec3_lane(engine_steps(bundle, 1), 0));
            land(bundle,
                 &(lsi_leap){simd4_vec3_times(slope, simd4_all((left - 1) * step)), velocity, 0},
                 left - 1);
            break;
        }
    }
    return true;
}

static bool fly_stepped(lsi_bundle *bundle, double time) {
    const ls_projectile *projectile = bundle->projectile;
    if ((has_linear_steps(projectile) && lsi_has_spun_out(projectile, time)) ||
        !lsi_bundle_take_steps(bundle, whole_steps(projectile, time)) ||
        !pay_for_forces(bundle, 1)) {
        return false;
    }
    simd4_vec3 offset = bundle->offset;
    double part = time - bundle->time;
    bundle->velocity = engine_steps(bundle, 1);
    bundle->offset = simd4_vec3_add_scaled(offset, bundle->velocity, part);
    bundle->time = time;
    return is_finite(bundle);
}

void lsi_bundle_start(lsi_bundle *bundle) {
    const ls_projectile_def *def = &bundle->projectile->def;
    if (is_stepped(bundle->projectile)) {
        bundle->acceleration = simd4_vec3_all(zero_vector());
        bundle->step = def->step;
        return;
    }
    bundle->acceleration =
        present_acceleration(bundle, bundle->offset, bundle->velocity, def->damping, true);
    bundle->step = smaller(first_span(bundle, FIRST_STEP), def->lifetime);
}

bool lsi_bundle_step(lsi_bundle *bundle, double longest) {
    if (!is_stepped(bundle->projectile)) {
        return exact_step(bundle, longest) > 0 && is_finite(bundle);
    }
    if (!pay_for_forces(bundle, 1)) {
        return false;
    }
    engine_steps(bundle, 1);
    return is_finite(bundle);
}

bool lsi_bundle_fly(lsi_bundle *bundle, double time) {
    if (is_stepped(bundle->projectile)) {
        return fly_stepped(bundle, time);
    }
    while (bundle->time < time) {
        double left = time - bundle->time;
        double taken = exact_step(bundle, left);
        if (!(taken > 0)) {
            return false;
        }
        if (taken == left) {
            bundle->time = time;
        }
    }
    return is_finite(bundle);
}
