#include "guess.h"

/* The aim point by closed forms: the flat-fire drop under drag, eased into terminal velocity.
 * Exact without drag, spin or force. */
static ls_vec3 estimated_aim(const lsi_curve *curve, ls_vec3 target, const lsi_linear *linear,
                             double time) {
    const lsi_problem *problem = curve->problem;
    const ls_projectile *projectile = problem->projectile;
    const ls_projectile_def *def = &projectile->def;
    double drag = def->quadratic_drag;
    double speed = curve->mode == LS_AIM_FIXED_SPEED ? curve->value : length(target) / time;
    double loss = drag * speed * linear->coast;
    double flat_fire = (2 + 1.25 * loss) / (2 + 0.625 * loss);
    double sinking = drag * length(projectile->pull) * linear->fall / 1.65;
    double fall = linear->fall / sqrt(square(flat_fire) + sinking);
    double coast = linear->coast / sqrt(1 + loss);
    ls_vec3 aim =
        add_scaled(add_scaled(target, projectile->pull, -fall), problem->inherited, -coast);
    return add_scaled(aim, def->wind, coast - linear->coast);
}

double lsi_guess_time(const lsi_curve *curve, double time, double latest) {
    lsi_problem *problem = curve->problem;
    const ls_projectile *projectile = problem->projectile;
    double drag = projectile->def.quadratic_drag;
    double last_time = 0;
    double last_gap = length(problem->start.position);
    for (int i = 0; i < 3; i++) {
        lsi_linear linear = lsi_linear_at(projectile, time);
        ls_vec3 aim = estimated_aim(curve, target_after(problem, time).position, &linear, time);
        /* Measured as the distance that the speed would need with no drag, which is near linear. */
        double gap = speed_of_reach(drag, 1, length(aim)) - curve->value * linear.coast;
        if (i == 0) {
            last_gap = speed_of_reach(drag, 1, last_gap);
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
