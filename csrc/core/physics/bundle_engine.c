#include "bundle_engine.h"

#include "leap.h"
#include "linear_leap.h"

/* The factors for first_span with which a leap in plain air is seldom rejected. */
#define FIRST_LEAP 11
#define FIRST_LONE_LEAP 24

/* A leap spans at most this many time constants, and at least this share of the one before. */
#define LEAP_SPAN 1.3
#define LEAST_LEAP_FACTOR 0.2

/* Steps that are taken one by one come in runs of this many. */
#define RUN 16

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

bool lsi_bundle_engine_step(lsi_bundle *bundle) {
    if (!pay_for_forces(bundle, 1)) {
        return false;
    }
    engine_steps(bundle, 1);
    return is_finite(bundle);
}

LSI_INLINE double end_leap(lsi_bundle *bundle, const lsi_leap *made, double steps) {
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
        return end_leap(bundle, &made, left);
    }
    double step = projectile->def.step;
    double airspeed = airspeed_of(bundle);
    double span = smaller(bundle->step, LEAP_SPAN / coming_stiffness(projectile, airspeed));
    simd4_vec3 forces = present_acceleration(bundle, bundle->offset, bundle->velocity,
                                             steady_damping(projectile), has_extras(projectile));
    span = bundle_short_of_calm(bundle, airspeed, length(simd4_vec3_lane(forces, 0)),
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
        lsi_leap made = lsi_leap_over(projectile, &bundle->velocity, bundle->lanes, steps);
        double error = made.error / (bundle->tolerance * speed + DBL_MIN);
        /* If the same span will finish the flight, the next leap need not wait for these roots. */
        if (!(error <= 1 && left <= 2 * steps)) {
            span =
                steps * step * clamped(step_factor(error), LEAST_LEAP_FACTOR, LSI_MOST_STEP_FACTOR);
        }
        if (error <= 1) {
            bundle->step = span;
            bundle->has_leapt = true;
            return end_leap(bundle, &made, steps);
        }
    }
}

/* Flies in leaps or runs of steps, and looks between them for a flight that has settled or blown
 * up. */
bool lsi_bundle_take_steps(lsi_bundle *bundle, double left) {
    const ls_projectile *projectile = bundle->projectile;
    double step = projectile->def.step;
    bundle->step = first_span(bundle, bundle->lanes == 1 ? FIRST_LONE_LEAP : FIRST_LEAP);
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
            end_leap(
                bundle,
                &(lsi_leap){simd4_vec3_times(slope, simd4_all((left - 1) * step)), velocity, 0},
                left - 1);
            break;
        }
    }
    return true;
}

bool lsi_bundle_engine_fly(lsi_bundle *bundle, double time) {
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
