/* A flight without phases is stepped as a bundle of one. */
#include "stepper.h"

#include "integrator.h"
#include "leap.h"
#include "phased_engine.h"
#include "phased_exact.h"

#define STEPPER_TOLERANCE 1e-9

/* The cost of a lone step, beyond its forces. */
#define STEPPER_TICKS 3

static lsi_bundle bundle_from(const ls_projectile *projectile, const lsi_stepper *stepper) {
    return (lsi_bundle){
        .offset = simd4_vec3_all(stepper->offset),
        .velocity = simd4_vec3_all(stepper->velocity),
        .acceleration = simd4_vec3_all(stepper->acceleration),
        .projectile = projectile,
        .origin = stepper->origin,
        .time = stepper->time,
        .step = stepper->step,
        .tolerance = STEPPER_TOLERANCE,
        .lanes = 1,
    };
}

static lsi_stepper stepper_from(const lsi_bundle *bundle) {
    return (lsi_stepper){
        .time = bundle->time,
        .origin = bundle->origin,
        .offset = simd4_vec3_lane(bundle->offset, 0),
        .velocity = simd4_vec3_lane(bundle->velocity, 0),
        .acceleration = simd4_vec3_lane(bundle->acceleration, 0),
        .arrival = simd4_vec3_lane(bundle->acceleration, 0),
        .step = bundle->step,
    };
}

lsi_stepper lsi_stepper_start(const ls_projectile *projectile, lsi_launch start, double time) {
    lsi_stepper stepper = {.time = time,
                           .origin = start.state.position,
                           .velocity = start.state.velocity,
                           .heading = start.heading};
    if (projectile->has_phases) {
        if (!is_stepped(projectile)) {
            lsi_phased_exact_start(projectile, &stepper, STEPPER_TOLERANCE);
        }
        return stepper;
    }
    lsi_bundle bundle = bundle_from(projectile, &stepper);
    start_bundle(&bundle);
    return stepper_from(&bundle);
}

static bool advance_in_phases(const ls_projectile *projectile, lsi_stepper *stepper, double longest,
                              const lsi_step_control *control) {
    lsi_stepper next = *stepper;
    if (!spend(control->budget, STEPPER_TICKS + force_ticks(projectile))) {
        return false;
    }
    if (is_stepped(projectile)) {
        lsi_phased_engine_step(projectile, &next);
    } else if (!lsi_phased_exact_step(projectile, &next, longest, control)) {
        return false;
    }
    if (!(length(next.offset) + length(next.velocity) < LSI_INFINITY)) {
        return false;
    }
    *stepper = next;
    return true;
}

bool lsi_stepper_advance(const ls_projectile *projectile, lsi_stepper *stepper, double longest,
                         double resolution, lsi_budget *budget) {
    if (projectile->has_phases) {
        return advance_in_phases(projectile, stepper, longest,
                                 &(lsi_step_control){STEPPER_TOLERANCE, resolution, budget});
    }
    lsi_bundle bundle = bundle_from(projectile, stepper);
    bundle.resolution = resolution;
    bundle.budget = budget;
    if (!spend(budget, STEPPER_TICKS) || !step_bundle(&bundle, longest)) {
        return false;
    }
    *stepper = stepper_from(&bundle);
    return true;
}

void lsi_stepper_skip(const ls_projectile *projectile, lsi_stepper *stepper, double time,
                      lsi_budget *budget) {
    if (!is_stepped(projectile) || !promises(projectile, LSI_SMOOTH) ||
        !(time - stepper->time > LSI_LEAP_TICKS * step_of(projectile))) {
        return;
    }
    lsi_bundle bundle = bundle_from(projectile, stepper);
    bundle.budget = budget;
    bundle.tolerance = LSI_FINEST / 10;
    if (lsi_bundle_take_steps(&bundle, whole_steps(projectile, time - stepper->time))) {
        *stepper = stepper_from(&bundle);
    }
}
