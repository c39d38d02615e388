#include "beam.h"

#include "../problem/strike.h"
#include "../problem/validate_shot.h"

static ls_status judge_beam(lsi_problem *problem, int branch, ls_shot *shot) {
    ls_vec3 point = problem->start.position;
    double tolerance = problem->blur + 1e-13 * (length(point) + problem->arm_size);
    lsi_pointing pointing;
    point_barrel(problem, branch, point, &pointing);
    if (!(pointing.shortfall <= tolerance && pointing.reach > (problem->turret ? tolerance : 0))) {
        return LS_TOO_CLOSE;
    }
    ls_angles angles;
    if (lsi_fit_joints(problem, &pointing.pose, 0, &angles) != 0) {
        return LS_JOINT_LIMIT;
    }
    *shot = lsi_shot_from(problem, &pointing.pose, angles, LSI_INFINITY, 0, point);
    return problem->options->avoid && lsi_obstacle_of(problem, shot) ? LS_BLOCKED : LS_OK;
}

ls_status lsi_find_beam(lsi_problem *problem, ls_shot *shot) {
    bool found = false;
    ls_status refusal = LS_TOO_CLOSE;
    for (int branch = 0; branch < LSI_BRANCHES; branch++) {
        if (!has_branch(problem->turret, branch)) {
            continue;
        }
        ls_shot candidate;
        ls_status status = judge_beam(problem, branch, &candidate);
        refusal = lsi_furthest_refusal(refusal, status);
        if (status == LS_OK &&
            (!found || lsi_joint_cost(problem, &candidate) < lsi_joint_cost(problem, shot))) {
            *shot = candidate;
            found = true;
        }
    }
    return found ? LS_OK : refusal;
}

ls_status ls_turret_point_at(const ls_turret *turret, ls_vec3 point, ls_angles *angles) {
    static const ls_projectile beam = {.promises = LSI_KEEPS_ALL};
    static const ls_aim_options options = {.mode = LS_AIM_FIXED_SPEED};
    if (!is_sane_vector(point)) {
        return LS_INVALID;
    }
    ls_target target = ls_target_body((ls_body){.position = point});
    lsi_budget budget = budget_for(&beam);
    lsi_problem problem = {&beam, &target, &options, .turret = turret, .budget = &budget};
    lsi_problem_launch_at(&problem, 0);
    ls_shot shot;
    ls_status status = lsi_find_beam(&problem, &shot);
    if (status == LS_OK) {
        *angles = (ls_angles){shot.yaw, shot.pitch};
    }
    return status;
}
