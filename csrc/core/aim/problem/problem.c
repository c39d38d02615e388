#include "problem.h"

void lsi_problem_launch_at(lsi_problem *problem, double delay) {
    const ls_turret *turret = problem->turret;
    double inherit = problem->projectile->def.inherit;
    ls_state launcher;
    if (turret) {
        const ls_turret_base *base = &turret->base;
        launcher = (ls_state){add_scaled(base->position, base->velocity, delay), base->velocity};
        problem->spin = scaled(base->angular_velocity, inherit);
        problem->axes = delay == 0 ? turret->world : lsi_axes_after(turret, delay);
        problem->arm_size = turret->arm_size;
    } else {
        launcher = body_state(problem->shooter, delay);
        problem->spin = zero_vector();
        problem->arm_size = 0;
    }
    problem->delay = delay;
    problem->has_first_pose = problem->passed_axis = problem->passed_base = false;
    problem->origin = launcher.position;
    problem->inherited = scaled(launcher.velocity, inherit);
    const ls_target *target = problem->target;
    problem->start = target_body(target)
                         ? body_state_from(&target->as.body, delay, launcher.position)
                         : lsi_target_state(target, delay, launcher.position, problem->budget);
    problem->blur = DBL_EPSILON * largest_component(problem->origin);
    problem->invalid |=
        isnan(problem->start.position.x + problem->start.velocity.x) && !is_spent(problem->budget);
}

double lsi_smooth_after(const lsi_problem *problem, double time) {
    double now = problem->delay + time;
    double until = lsi_target_smooth_until(problem->target, now, problem->options->resolution,
                                           problem->budget);
    return until - problem->delay;
}
