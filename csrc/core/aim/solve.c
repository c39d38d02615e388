#include "solve.h"

#include "bank/bank.h"
#include "earliest_launch.h"
#include "hitbox/find_contacts.h"
#include "search/best_effort.h"
#include "shortcut/shortcut_hitbox.h"
#include "shortcut/shortcut_kernels.h"

static bool is_launch_stable(const lsi_problem *problem) {
    return problem->speed == LSI_INFINITY ||
           lsi_is_stable_up_to(problem->projectile, problem->inherited, problem->speed);
}

/* The hits so far are real, but need not be the best, nor all. A list is given as far as it goes,
 * and one shot only to a caller who has set the limit. */
static ls_status end_spent(const lsi_problem *problem, lsi_hits *hits) {
    bool is_limited = has_work_limit(problem->projectile);
    hits->count = is_limited || hits->capacity > 1 ? hits->count : 0;
    for (int i = 0; i < hits->count && is_limited; i++) {
        hits->shots[i].has |= LS_SHOT_PARTIAL;
    }
    return hits->count > 0 ? LS_OK : LS_NO_CONVERGENCE;
}

static ls_status solve(lsi_problem *problem, lsi_hits *hits) {
    const ls_aim_options *options = problem->options;
    lsi_problem_launch_at(problem, options->delay);
    if (problem->invalid || !is_launch_stable(problem)) {
        return LS_INVALID;
    }
    ls_status status = moves_launch(options) ? lsi_find_earliest_launch(problem, hits)
                                             : lsi_find_shots(problem, hits);
    if (options->hitbox) {
        lsi_add_leeways(problem, hits);
    }
    if (problem->invalid) {
        hits->count = 0;
        return LS_INVALID;
    }
    if (is_spent(problem->budget) || (problem->gave_up && has_work_limit(problem->projectile))) {
        return end_spent(problem, hits);
    }
    return status != LS_OK && (problem->unsure || problem->gave_up) ? LS_NO_CONVERGENCE : status;
}

static ls_status search_within(lsi_request asked, lsi_budget *budget, lsi_hits *hits) {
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
    problem.budget = budget;
    problem.doubt_begins = problem.doubt_ends = 0;
    problem.unsure = problem.gave_up = problem.invalid = false;
    bool wants_effort = options->best_effort && hits->capacity == 1;
    /* A search that runs out must leave something for the best effort. */
    double reserve = wants_effort ? set_aside(budget, 0.25) : 0;
    problem.first_ticks = budget->ticks;
    ls_status status = solve(&problem, hits);
    restore(budget, reserve);
    if (status != LS_OK && status != LS_INVALID && wants_effort) {
        ls_shot shot = lsi_best_effort(&problem, status);
        if (options->hitbox) {
            lsi_effort_at_hitbox(&problem, &shot);
        }
        status = is_spent(budget) ? LS_NO_CONVERGENCE : status;
        if (!isfinite(shot.miss + length(shot.origin) + length(shot.velocity))) {
            return LS_INVALID;
        }
        hits->shots[0] = shot;
    }
    return status;
}

/* A search may find a hit and then run out of work, and a refusal must leave `shot` alone. */
static ls_status search_for_one(lsi_request asked, lsi_budget *budget, ls_shot *shot) {
    ls_shot found;
    ls_status status = search_within(asked, budget, &(lsi_hits){&found, .capacity = 1});
    if (status == LS_OK || (status != LS_INVALID && asked.options->best_effort)) {
        *shot = found;
    }
    return status;
}

static ls_status answer_by_search(lsi_request asked, lsi_hits *hits) {
    lsi_budget budget = budget_for(asked.projectile);
    return hits->capacity > 1 ? search_within(asked, &budget, hits)
                              : search_for_one(asked, &budget, hits->shots);
}

/* For a free shooter. LS_NO_CONVERGENCE if it takes a search. */
LSI_INLINE ls_status answer_at_once(const ls_projectile *projectile, const ls_body *shooter,
                                    const ls_target *target, const ls_aim_options *options,
                                    ls_shot *shot) {
    if (options->hitbox && lsi_shortcut_hitbox(projectile, shooter, target, options, shot)) {
        return LS_OK;
    }
    return lsi_shortcut_kernels(projectile, shooter, target, options,
                                speed_of_call(projectile, options), shot);
}

ls_status lsi_aim_within(const lsi_request *asked, lsi_budget *budget, ls_shot *shot) {
    ls_status status = asked->turret ? LS_NO_CONVERGENCE
                                     : answer_at_once(asked->projectile, asked->shooter,
                                                      asked->target, asked->options, shot);
    return status != LS_NO_CONVERGENCE ? status : search_for_one(*asked, budget, shot);
}

ls_status lsi_aim_checked(const ls_projectile *projectile, const ls_body *shooter,
                          const ls_target *target, const ls_aim_options *options, ls_shot *shot) {
    ls_status status = answer_at_once(projectile, shooter, target, options, shot);
    return status != LS_NO_CONVERGENCE
               ? status
               : answer_by_search((lsi_request){projectile, shooter, NULL, target, options},
                                  &(lsi_hits){shot, .capacity = 1});
}

static ls_status answer(lsi_request asked, lsi_hits *hits) {
    ls_aim_options defaults;
    if (!asked.options) {
        defaults = ls_aim_defaults();
        asked.options = &defaults;
    }
    if (ls_aim_check(asked.projectile, asked.options) || !lsi_target_is_sane(asked.target) ||
        !has_sound_launcher(&asked)) {
        return LS_INVALID;
    }
    return asked.turret || hits->capacity > 1
               ? answer_by_search(asked, hits)
               : lsi_aim_checked(asked.projectile, asked.shooter, asked.target, asked.options,
                                 hits->shots);
}

static ls_status answer_all(lsi_request asked, ls_shots *found) {
    lsi_hits hits = {found->shots, .capacity = LS_MAX_SOLUTIONS};
    ls_status status = answer(asked, &hits);
    found->count = hits.count;
    return status;
}

ls_status ls_aim(const ls_projectile *projectile, const ls_body *shooter, const ls_target *target,
                 const ls_aim_options *options, ls_shot *shot) {
    return answer((lsi_request){projectile, shooter, NULL, target, options},
                  &(lsi_hits){shot, .capacity = 1});
}

ls_status ls_solutions(const ls_projectile *projectile, const ls_body *shooter,
                       const ls_target *target, const ls_aim_options *options, ls_shots *found) {
    return answer_all((lsi_request){projectile, shooter, NULL, target, options}, found);
}

ls_status ls_turret_aim(const ls_turret *turret, const ls_projectile *projectile,
                        const ls_target *target, const ls_aim_options *options, ls_shot *shot) {
    return answer((lsi_request){projectile, NULL, turret, target, options},
                  &(lsi_hits){shot, .capacity = 1});
}

ls_status ls_turret_solutions(const ls_turret *turret, const ls_projectile *projectile,
                              const ls_target *target, const ls_aim_options *options,
                              ls_shots *found) {
    return answer_all((lsi_request){projectile, NULL, turret, target, options}, found);
}
