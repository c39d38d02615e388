#include "bundle.h"

/* No real flight speeds up this many times within a step. */
#define RUNAWAY 1e6

/* Steps that are much too long for a flight make it run away. It is then to be given up or tried
 * again, and a `force` is not to be blamed for what it would make of such a speed. */
static bool has_run_away(const lsi_bundle *bundle, const simd4_vec3 *velocity) {
    double before = largest_component(simd4_vec3_lane(bundle->velocity, 0));
    return !(length(simd4_vec3_lane(*velocity, 0)) <= RUNAWAY * larger(before, RUNAWAY));
}

simd4_vec3 lsi_bundle_further_acceleration(const lsi_bundle *bundle, const simd4_vec3 *offset,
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
