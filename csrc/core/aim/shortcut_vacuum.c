#include "shortcut_vacuum.h"

#include "vacuum_kernel.h"

ls_status lsi_shortcut_vacuum(const ls_projectile *projectile, const ls_body *shooter,
                              const ls_target *target, const ls_aim_options *options, double speed,
                              ls_shot *shot) {
    if (!target_body(target) || !vacuum_suits(projectile, options, speed)) {
        return LS_NO_CONVERGENCE;
    }
    lane_body from = lane_body_all(shooter);
    lane_launch launch;
    vacuum_launch(&launch, projectile, &from, options->delay);
    lane_problem problem;
    problem.target = lane_body_all(&target->as.body);
    vacuum_start(&problem, &launch, projectile, options, speed);
    /* Only an f whose even terms have no root is worth the test before it is solved. */
    bool may_refuse = !options->best_effort;
    bool looks_beyond = problem.c2 > 0 || square(problem.c2) < 4 * problem.c0 * problem.c4;
    if (may_refuse && looks_beyond && vacuum_out_of_range(&problem, projectile, speed)) {
        return LS_OUT_OF_RANGE;
    }
    for (int i = 0; i < VACUUM_MAX_STEPS; i++) {
        if (!vacuum_step(&problem, options->arc)) {
            break;
        }
    }
    lane_vec3 direction;
    if (vacuum_prove(&problem, projectile, speed, options->arc, &direction)) {
        vacuum_store(&problem, &launch, &direction, speed, options->delay, &(char *){(char *)shot});
        return LS_OK;
    }
    bool beyond = may_refuse && vacuum_out_of_range(&problem, projectile, speed);
    return beyond ? LS_OUT_OF_RANGE : LS_NO_CONVERGENCE;
}
