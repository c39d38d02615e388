/* Bisection along the parabola from the step's start. A halving costs one evaluation, where a
 * shorter step costs six. */
#include "force_jump.h"

#include "facts.h"
#include "forces.h"

#define MOST_HALVINGS 48

/* Halving the span about halves a smooth force's change over it. A jump keeps this share. */
#define KEPT_BY_JUMP 0.8

static ls_vec3 push_after(const lsi_bundle *bundle, double time) {
    ls_vec3 place = add(bundle->origin, simd4_vec3_lane(bundle->offset, 0));
    ls_vec3 velocity = simd4_vec3_lane(bundle->velocity, 0);
    ls_vec3 acceleration = simd4_vec3_lane(bundle->acceleration, 0);
    ls_state state = {add_scaled(place, add_scaled(velocity, acceleration, time / 2), time),
                      add_scaled(velocity, acceleration, time)};
    return spend(bundle->budget, force_ticks(bundle->projectile))
               ? lsi_further_acceleration(bundle->projectile, state, bundle->time + time)
               : zero_vector();
}

double lsi_step_to_jump(const lsi_bundle *bundle, double step) {
    double allowed = bundle->tolerance * length(simd4_vec3_lane(bundle->velocity, 0));
    double times[2] = {0, step};
    ls_vec3 pushes[2] = {push_after(bundle, 0), zero_vector()};
    pushes[1] = push_after(bundle, step);
    for (int i = 0; i < MOST_HALVINGS; i++) {
        double change = distance(pushes[0], pushes[1]), middle = (times[0] + times[1]) / 2;
        ls_vec3 push = push_after(bundle, middle);
        int side = distance(push, pushes[1]) < distance(push, pushes[0]);
        pushes[side] = push;
        times[side] = middle;
        if (!(distance(pushes[0], pushes[1]) > KEPT_BY_JUMP * change)) {
            break;
        }
        double width = times[1] - times[0];
        if (change * width <= allowed) {
            return times[0] > 2 * width ? times[0] : times[1];
        }
    }
    return 0;
}
