#include "solve.h"

#include "../physics/step_rule.h"
#include "search.h"
#include "shortcut_drag.h"
#include "shortcut_vacuum.h"

static ls_status find_in_flight(lsi_problem *problem, lsi_hits *hits) {
    if (hits->capacity == 1 && drag_suits(problem)) {
        ls_status status = lsi_shortcut_drag(problem, hits->shots);
        if (status != LS_NO_CONVERGENCE) {
            hits->count = status == LS_OK;
            return status;
        }
    }
    ls_shot shot;
    if (hits->capacity == 1 && lsi_shortcut_direct(problem, &shot)) {
        hits->shots[hits->count++] = shot;
        return LS_OK;
    }
    if (has_condition(problem->options->mode)) {
        return lsi_find_fixed_condition(problem, hits);
    }
    ls_status status = lsi_find_free_speed(problem, hits->shots);
    hits->count = status == LS_OK;
    return status;
}

ls_status lsi_find_hits(lsi_problem *problem, lsi_hits *hits) {
    if (problem->speed == LSI_INFINITY && problem->options->mode == LS_AIM_FIXED_SPEED) {
        if (problem->options->arc == LS_ARC_HIGH) {
            return LS_OUT_OF_RANGE;
        }
        ls_status status = lsi_find_beam(problem, hits->shots);
        hits->count = status == LS_OK;
        return status;
    }
    double blur = problem->blur + 1e-13 * problem->arm_size;
    if (dot(problem->start.position, problem->start.position) > square(problem->arm_size + blur)) {
        return find_in_flight(problem, hits);
    }
    /* Inside a turret's offsets a lob or a moving target may still make a hit. */
    lsi_sighting now;
    sight(problem, LSI_FRONT, problem->start.position, &now);
    if (fabs(now.reach) <= blur && now.shortfall <= blur) {
        return LS_TOO_CLOSE;
    }
    ls_status status = find_in_flight(problem, hits);
    return status == LS_OUT_OF_RANGE && (now.reach < 0 || now.shortfall > 0) ? LS_TOO_CLOSE
                                                                             : status;
}

static bool is_launch_stable(const lsi_problem *problem) {
    const ls_projectile *projectile = problem->projectile;
    if (!is_stepped(projectile) || problem->speed == LSI_INFINITY) {
        return true;
    }
    ls_vec3 into_wind = unit_or(sub(problem->inherited, projectile->def.wind), vec3(1, 0, 0));
    return !ls_launch_check(projectile, add_scaled(problem->inherited, into_wind, problem->speed));
}

static ls_status solve(lsi_problem *problem, lsi_hits *hits) {
    const ls_aim_options *options = problem->options;
    lsi_problem_launch_at(problem, options->delay);
    if (problem->invalid || !is_launch_stable(problem)) {
        return LS_INVALID;
    }
    ls_status status =
        options->slew ? lsi_find_after_slew(problem, hits) : lsi_find_hits(problem, hits);
    if (problem->invalid) {
        hits->count = 0;
        return LS_INVALID;
    }
    /* The other refusals each rest on a hit that was found, so they stay true. */
    bool may_have_missed = problem->work > LSI_BUDGET || problem->unsure;
    return status == LS_OUT_OF_RANGE && may_have_missed ? LS_NO_CONVERGENCE : status;
}

/* What a caller asks. */
typedef struct request {
    const ls_projectile *projectile;
    const ls_body *shooter;
    const ls_turret *turret;
    const ls_target *target;
    const ls_aim_options *options;
} request;

static ls_status answer_by_search(request asked, lsi_hits *hits) {
    const ls_aim_options *options = asked.options;
    double speed = speed_of_call(asked.projectile, options);
    /* Not cleared as a whole, which would take a tenth of a quick solve. */
    lsi_problem problem;
    problem.projectile = asked.projectile;
    problem.target = asked.target;
    problem.options = options;
    problem.shooter = asked.shooter;
    problem.turret = asked.turret;
    problem.speed = speed == LS_UNSET ? LSI_INFINITY : speed;
    problem.work = 0;
    problem.unsure = problem.invalid = false;
    ls_status status = solve(&problem, hits);
    if (status != LS_OK && status != LS_INVALID && options->best_effort && hits->capacity == 1) {
        ls_shot shot = lsi_best_effort(&problem);
        if (!isfinite(shot.miss + length(shot.origin) + length(shot.velocity))) {
            return LS_INVALID;
        }
        hits->shots[0] = shot;
    }
    return status;
}

ls_status lsi_aim_checked(const ls_projectile *projectile, const ls_body *shooter,
                          const ls_target *target, const ls_aim_options *options, ls_shot *shot) {
    ls_status status = lsi_shortcut_vacuum(projectile, shooter, target, options,
                                           speed_of_call(projectile, options), shot);
    return status != LS_NO_CONVERGENCE
               ? status
               : answer_by_search((request){projectile, shooter, NULL, target, options},
                                  &(lsi_hits){shot, .capacity = 1});
}

static ls_status answer(request asked, lsi_hits *hits) {
    ls_aim_options defaults;
    if (!asked.options) {
        defaults = ls_aim_defaults();
        asked.options = &defaults;
    }
    if (ls_aim_check(asked.projectile, asked.options) || !lsi_target_is_sane(asked.target) ||
        (!asked.turret &&
         (asked.options->slew || !asked.shooter || !is_sane_body(asked.shooter)))) {
        return LS_INVALID;
    }
    return asked.turret || hits->capacity > 1
               ? answer_by_search(asked, hits)
               : lsi_aim_checked(asked.projectile, asked.shooter, asked.target, asked.options,
                                 hits->shots);
}

static ls_status answer_all(request asked, ls_shots *found) {
    lsi_hits hits = {found->shots, .capacity = LS_MAX_SOLUTIONS};
    ls_status status = answer(asked, &hits);
    found->count = hits.count;
    return status;
}

ls_status ls_aim(const ls_projectile *projectile, const ls_body *shooter, const ls_target *target,
                 const ls_aim_options *options, ls_shot *shot) {
    return answer((request){projectile, shooter, NULL, target, options},
                  &(lsi_hits){shot, .capacity = 1});
}

ls_status ls_solutions(const ls_projectile *projectile, const ls_body *shooter,
                       const ls_target *target, const ls_aim_options *options, ls_shots *found) {
    return answer_all((request){projectile, shooter, NULL, target, options}, found);
}

ls_status ls_turret_aim(const ls_turret *turret, const ls_projectile *projectile,
                        const ls_target *target, const ls_aim_options *options, ls_shot *shot) {
    return answer((request){projectile, NULL, turret, target, options},
                  &(lsi_hits){shot, .capacity = 1});
}

ls_status ls_turret_solutions(const ls_turret *turret, const ls_projectile *projectile,
                              const ls_target *target, const ls_aim_options *options,
                              ls_shots *found) {
    return answer_all((request){projectile, NULL, turret, target, options}, found);
}
