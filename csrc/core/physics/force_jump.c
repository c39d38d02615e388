/* Bisection along the parabola from the step's start. A halving costs one evaluation, where a
 * shorter step costs six. */
#include "force_jump.h"

#include "facts.h"
#include "forces.h"

#define MOST_HALVINGS 48

/* Halving the span about halves a smooth force's change over it. A jump keeps this share. */
#define KEPT_BY_JUMP 0.8

static ls_vec3 push_after(const lsi_step_start *start, double time) {
    if (!spend(start->budget, force_ticks(start->projectile))) {
        return zero_vector();
    }
    ls_body body = {start->state.position, start->state.velocity, start->acceleration};
    return lsi_further_acceleration(start->projectile, body_state(&body, time), start->time + time);
}

double lsi_step_to_jump(const lsi_step_start *start, double step, double tolerance) {
    double allowed = tolerance * length(start->state.velocity);
    double times[2] = {0, step};
    ls_vec3 pushes[2] = {push_after(start, 0), zero_vector()};
    pushes[1] = push_after(start, step);
    for (int i = 0; i < MOST_HALVINGS; i++) {
        double change = distance(pushes[0], pushes[1]), middle = (times[0] + times[1]) / 2;
        ls_vec3 push = push_after(start, middle);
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
