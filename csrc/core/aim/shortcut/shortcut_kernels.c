#include "shortcut_kernels.h"

#include "../../target/target_kind.h"
#include "linear_kernel.h"
#include "shortcut_drag.h"

LSI_INLINE ls_status solve_vacuum(lane_problem *problem, const ls_projectile *projectile,
                                  const ls_aim_options *options, double speed,
                                  lane_vec3 *direction) {
    /* Only an f whose even terms have no root is worth the test before it is solved. */
    bool may_refuse = !options->best_effort;
    bool looks_beyond = problem->c2 > 0 || square(problem->c2) < 4 * problem->c0 * problem->c4;
    if (may_refuse && looks_beyond && vacuum_out_of_range(problem, projectile, speed)) {
        return LS_OUT_OF_RANGE;
    }
    for (int i = 0; i < KERNEL_MAX_STEPS; i++) {
        if (!vacuum_step(problem, options->arc)) {
            break;
        }
    }
    if (vacuum_prove(problem, projectile, speed, options->arc, direction)) {
        return LS_OK;
    }
    bool beyond = may_refuse && vacuum_out_of_range(problem, projectile, speed);
    return beyond ? LS_OUT_OF_RANGE : LS_NO_CONVERGENCE;
}

LSI_INLINE ls_status solve_linear(lane_problem *problem, const lane_launch *launch,
                                  const ls_projectile *projectile, double speed,
                                  lane_vec3 *direction) {
    lane_aim aim;
    linear_start(problem, projectile);
    for (int i = 0; i < KERNEL_MAX_STEPS; i++) {
        if (!linear_step(problem, launch, projectile, speed, &aim)) {
            break;
        }
    }
    return linear_prove(problem, launch, projectile, speed, &aim, direction) ? LS_OK
                                                                             : LS_NO_CONVERGENCE;
}

ls_status lsi_shortcut_kernels(const ls_projectile *projectile, const ls_body *shooter,
                               const ls_target *target, const ls_aim_options *options, double speed,
                               ls_shot *shot) {
    if (!target_body(target)) {
        return LS_NO_CONVERGENCE;
    }
    bool is_vacuum = vacuum_suits(projectile, options, speed);
    if (!is_vacuum && !linear_suits(projectile, options, speed)) {
        return lsi_shortcut_plain_drag(projectile, shooter, &target->as.body, options, speed, shot);
    }
    lane_body from = lane_body_all(shooter);
    lane_launch launch;
    vacuum_launch(&launch, projectile, &from, options->delay);
    lane_problem problem;
    problem.target = lane_body_all(&target->as.body);
    vacuum_start(&problem, &launch, projectile, options, speed);
    lane_vec3 direction;
    ls_status status = is_vacuum ? solve_vacuum(&problem, projectile, options, speed, &direction)
                                 : solve_linear(&problem, &launch, projectile, speed, &direction);
    if (status == LS_OK) {
        vacuum_store(&problem, &launch, &direction, speed, options->delay, &(char *){(char *)shot});
    }
    return status;
}
