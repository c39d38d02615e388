#include "find_hits.h"

#include "../physics/forces.h"
#include "beam.h"
#include "doubt.h"
#include "fan.h"
#include "fixed_condition.h"
#include "free_speed.h"
#include "options.h"
#include "out_of_range.h"
#include "shortcut_air.h"
#include "shortcut_direct.h"
#include "shortcut_drag.h"
#include "validate_shot.h"

/* The commonest problem in air needs nothing but the quadrature. */
static bool is_plain_drag(const lsi_problem *problem) {
    const ls_projectile *projectile = problem->projectile;
    return is_plain_air(projectile) && !is_stepped(projectile) &&
           promises(projectile, LSI_UNCAPPED) && !problem->turret && target_body(problem->target) &&
           suits_shortcuts(problem->options);
}

static ls_status find_by_drag(lsi_problem *problem, lsi_hits *hits) {
    lsi_drag_question asked = {.muzzle.velocity = problem->inherited,
                               .arc = problem->options->arc,
                               .lifetime = problem->projectile->def.lifetime};
    lsi_drag_answer hit = {.progress = 0};
    ls_status status = lsi_shortcut_drag(problem, &asked, &hit);
    if (status == LS_OK) {
        lsi_pose pose = {.direction = hit.direction};
        hits->shots[hits->count++] =
            lsi_shot_from(problem, &pose, (ls_angles){0, 0}, problem->speed, hit.time,
                          target_after(problem, hit.time).position);
    }
    return status;
}

/* LS_NO_CONVERGENCE if none of them is sure. */
static ls_status find_by_shortcut(lsi_problem *problem, lsi_hits *hits) {
    if (hits->capacity == 1 && is_plain_drag(problem)) {
        return find_by_drag(problem, hits);
    }
    if (!has_closed_form(problem->projectile)) {
        return lsi_shortcut_air(problem, hits);
    }
    ls_shot shot;
    if (hits->capacity > 1 || !lsi_shortcut_direct(problem, &shot)) {
        return LS_NO_CONVERGENCE;
    }
    hits->shots[hits->count++] = shot;
    return LS_OK;
}

static ls_status find_on_curve(lsi_problem *problem, lsi_hits *hits) {
    if (has_condition(problem->options->mode)) {
        return lsi_find_fixed_condition(problem, hits);
    }
    ls_status status = lsi_find_free_speed(problem, hits->shots);
    hits->count = status == LS_OK;
    return status;
}

static ls_status find_in_flight(lsi_problem *problem, lsi_hits *hits) {
    ls_status status = find_by_shortcut(problem, hits);
    if (status != LS_NO_CONVERGENCE) {
        return status;
    }
    /* Where the curve is hard to follow it could use up everything, and a fan may still find a hit.
     */
    double reserve = is_smooth(problem->projectile) && !pose_changes_flight(problem)
                         ? 0
                         : set_aside(problem->budget, hits->is_probe ? 0.8 : 0.25);
    status = find_on_curve(problem, hits);
    problem->gave_up |= restore(problem->budget, reserve);
    bool may_have_missed =
        is_smooth(problem->projectile)
            ? has_doubt(problem) || problem->gave_up || (problem->unsure && status != LS_OK)
            : !lsi_stays_out_of_range(problem, 0);
    bool has_only_answer = status == LS_OK && problem->options->mode == LS_AIM_TIME;
    return may_have_missed && !hits->is_probe && !has_only_answer
               ? lsi_fan_out(problem, hits, status)
               : status;
}

ls_status lsi_find_hits(lsi_problem *problem, lsi_hits *hits) {
    if (is_beam(problem)) {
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
