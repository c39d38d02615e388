#include "volley.h"

#include "integrator.h"
#include "phased_engine.h"
#include "phased_exact.h"
#include "powered_flight.h"

/* A rough flight samples `force` only this many times, unless it sees a need for more. */
#define ROUGH_SAMPLES 6

static bool fly_in_phases(const lsi_airspace *air, const lsi_launch *launches, int count,
                          double time, const lsi_step_control *control, ls_state *ends) {
    const ls_projectile *projectile = air->projectile;
    lsi_stepper steppers[4];
    bool flown = true;
    for (int i = 0; i < count; i++) {
        steppers[i] = (lsi_stepper){.origin = add(air->origin, launches[i].state.position),
                                    .velocity = launches[i].state.velocity,
                                    .heading = launches[i].heading};
        flown = flown && (is_stepped(projectile) ||
                          lsi_phased_exact_fly(projectile, &steppers[i], time, control));
    }
    if (is_stepped(projectile)) {
        flown = lsi_phased_engine_fly(projectile, steppers, count, time, air->bridges_slivers,
                                      air->budget);
    }
    for (int i = 0; i < count; i++) {
        ends[i] =
            (ls_state){add(launches[i].state.position, steppers[i].offset), steppers[i].velocity};
        flown = flown && length(ends[i].position) + length(ends[i].velocity) < LSI_INFINITY;
    }
    return flown;
}

bool lsi_fly_volley(const lsi_airspace *air, const lsi_launch *launches, int count, double time,
                    double roughness, ls_state *ends) {
    LSI_ASSERT(count >= 1 && count <= 4);
    const ls_projectile *projectile = air->projectile;
    if (has_powered_form(projectile)) {
        for (int i = 0; i < count; i++) {
            ends[i] = lsi_powered_state(projectile, launches[i], time);
        }
        return true;
    }
    lsi_step_control control = {larger(roughness, finest_tolerance(projectile)),
                                roughness > 0 ? larger(air->resolution, time / ROUGH_SAMPLES)
                                              : air->resolution,
                                air->budget};
    if (projectile->has_phases) {
        return fly_in_phases(air, launches, count, time, &control, ends);
    }
    lsi_launch lanes[4];
    ls_vec3 first = launches[0].state.position;
    for (int i = 0; i < 4; i++) {
        lanes[i] = launches[i < count ? i : 0];
        lanes[i].state.position = sub(lanes[i].state.position, first);
    }
#define FROM_LANES(part) simd4_vec3_of(lanes[0].part, lanes[1].part, lanes[2].part, lanes[3].part)
    lsi_bundle bundle = {
        .offset = FROM_LANES(state.position),
        .velocity = FROM_LANES(state.velocity),
        .projectile = projectile,
        .origin = add(air->origin, first),
        .budget = air->budget,
        .tolerance = control.tolerance,
        .resolution = control.resolution,
        .lanes = count,
    };
    start_bundle(&bundle);
    bool flown = fly_bundle(&bundle, time);
    for (int i = 0; i < count; i++) {
        ends[i] = (ls_state){add(first, simd4_vec3_lane(bundle.offset, i)),
                             simd4_vec3_lane(bundle.velocity, i)};
    }
    return flown;
}
