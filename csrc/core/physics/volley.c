#include "volley.h"

#include "integrator.h"

/* A rough flight samples `force` only this many times, unless it sees a need for more. */
#define ROUGH_SAMPLES 6

bool lsi_fly_volley(const lsi_airspace *air, const lsi_launch *launches, int count, double time,
                    double roughness, ls_state *ends) {
    LSI_ASSERT(count >= 1 && count <= 4);
    const ls_projectile *projectile = air->projectile;
    if (has_closed_form(projectile)) {
        for (int i = 0; i < count; i++) {
            lsi_trial trial;
            lsi_shoot_finely(air, &trial, launches[i], time, &ends[i]);
        }
        return true;
    }
    lsi_launch lanes[4];
    ls_vec3 first = launches[0].state.position;
    for (int i = 0; i < 4; i++) {
        lanes[i] = launches[i < count ? i : 0];
        lanes[i].state.position = sub(lanes[i].state.position, first);
    }
#define ALL_LANES(part) simd4_vec3_of(lanes[0].part, lanes[1].part, lanes[2].part, lanes[3].part)
    lsi_bundle bundle = {
        .offset = ALL_LANES(state.position),
        .velocity = ALL_LANES(state.velocity),
        .heading = ALL_LANES(heading),
        .projectile = projectile,
        .origin = add(air->origin, first),
        .budget = air->budget,
        .tolerance = larger(roughness, finest_tolerance(projectile)),
        .resolution =
            roughness > 0 ? larger(air->resolution, time / ROUGH_SAMPLES) : air->resolution,
        .lanes = count,
    };
    lsi_bundle_start(&bundle);
    bool flown = lsi_bundle_fly(&bundle, time);
    for (int i = 0; i < count; i++) {
        ends[i] = (ls_state){add(first, simd4_vec3_lane(bundle.offset, i)),
                             simd4_vec3_lane(bundle.velocity, i)};
    }
    return flown;
}
