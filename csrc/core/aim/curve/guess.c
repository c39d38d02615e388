#include "guess.h"

/* The aim point by closed forms alone. */
static ls_vec3 estimated_aim(const lsi_curve *curve, ls_vec3 target, const lsi_linear *linear,
                             double time) {
    const lsi_problem *problem = curve->problem;

    double speed = curve->mode == LS_AIM_FIXED_SPEED ? curve->value : length(target) / time;
    return sub(target, lsi_estimated_drift(problem->projectile, linear, problem->inherited, speed));
}

double lsi_guess_time(const lsi_curve *curve, double time, double latest) {
    lsi_problem *problem = curve->problem;
    const ls_projectile *projectile = problem->projectile;

    double last_time = 0;
    double last_gap = length(problem->start.position);
    for (int i = 0; i < 3; i++) {
        lsi_linear linear = lsi_linear_at(projectile, time);
        ls_vec3 aim = estimated_aim(curve, target_after(problem, time).position, &linear, time);
        /* Measured as the distance that the speed would need with no drag, which is near linear. */
        double gap = speed_of_reach(projectile, 1, length(aim)) - curve->value * linear.coast -
                     boost_at(projectile, &linear, time).length;
        if (i == 0) {
            last_gap = speed_of_reach(projectile, 1, last_gap);
        }
        double next = time - gap * (time - last_time) / (gap - last_gap);
        if (!(gap < last_gap || gap < 0) || !(next > 0 && next < latest)) {
            break;
        }
        last_time = time;
        last_gap = gap;
        time = next;
        if (fabs(time - last_time) < 0.03 * time) {
            break;
        }
    }
    return time;
}

ls_vec3 lsi_guess_aim(const lsi_curve *curve, const lsi_sample *sample, const lsi_linear *linear,
                      const lsi_sample *near) {
    double time = sample->time;
    bool has_near = near && near->time > 0 && !isnan(near->gap);
    if (has_near && fabs(time - near->time) < 0.2 * near->time) {
        return add_scaled(near->aim, near->aim_rate, time - near->time);
    }
    ls_vec3 aim = estimated_aim(curve, sample->target, linear, time);
    if (has_near) {
        lsi_linear near_linear = lsi_linear_at(curve->problem->projectile, near->time);
        ls_vec3 defect =
            sub(near->aim, estimated_aim(curve, near->target, &near_linear, near->time));
        aim = add_scaled(aim, defect, smaller(time / near->time, 3));
    }
    return aim;
}
