#include "find_hits.h"

#include "../../physics/extremes.h"
#include "../../physics/forces.h"
#include "../curve/doubt.h"
#include "../curve/phased_curve.h"
#include "../problem/options.h"
#include "../problem/out_of_range.h"
#include "../problem/validate_shot.h"
#include "../shortcut/shortcut_air.h"
#include "../shortcut/shortcut_direct.h"
#include "../shortcut/shortcut_drag.h"
#include "../shortcut/shortcut_powered.h"
#include "beam.h"
#include "fan.h"
#include "fixed_condition.h"
#include "free_speed.h"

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
    if (hits->capacity == 1 && is_piecewise_smooth(problem->projectile)) {
        ls_status status = lsi_shortcut_powered(problem, hits->shots);
        hits->count = status == LS_OK;
        if (status != LS_NO_CONVERGENCE || promises(problem->projectile, LSI_BOOSTED)) {
            return status;
        }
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

/* A motor may need no speed at all, and then at many times. The first is taken. */
static bool is_hit_from_rest(const lsi_problem *problem, lsi_hits *hits) {
    ls_aim_options options = *problem->options;
    options.mode = LS_AIM_FIXED_SPEED;
    lsi_problem from_rest = *problem;
    from_rest.options = &options;
    from_rest.speed = 0;
    hits->count =
        lsi_find_fixed_condition(&from_rest, &(lsi_hits){hits->shots, .capacity = 1}) == LS_OK;
    return hits->count > 0;
}

/* A ball that stops on a still target is on it at every later time too. */
static void end_at_stop(const lsi_problem *problem, ls_shot *shot) {
    const ls_body *body = target_body(problem->target);
    if (body && is_zero(body->velocity) && is_zero(body->acceleration)) {
        lsi_airspace air = airspace_of(problem);
        shot->time = lsi_stop_time(&air, launch_of_shot(shot), shot->time);
    }
}

static ls_status find_on_curve(lsi_problem *problem, lsi_hits *hits) {
    ls_aim_mode mode = problem->options->mode;
    if (mode == LS_AIM_LEAST_SPEED && has_motor(problem->projectile) &&
        is_hit_from_rest(problem, hits)) {
        return LS_OK;
    }
    ls_status status;
    if (has_condition(mode)) {
        status = lsi_find_fixed_condition(problem, hits);
    } else {
        status = lsi_find_free_speed(problem, hits->shots);
        hits->count = status == LS_OK;
    }
    if (status == LS_OK && has_brake(problem->projectile) && mode != LS_AIM_TIME &&
        mode != LS_AIM_FIXED_SPEED) {
        end_at_stop(problem, hits->shots);
    }
    return status;
}

/* Whether the launch curve can be taken to hold every hit, unless it reports otherwise. */
static bool is_curve_whole(const lsi_problem *problem) {
    return is_smooth(problem->projectile) ||
           (is_piecewise_smooth(problem->projectile) && !lsi_curve_may_fold(problem));
}

/* A braked shot may wait at rest for its target, so a speed of zero is met over a stretch of time.
 * The scan judges only the start of it. */
static bool may_wait_at_rest(const lsi_problem *problem) {
    return problem->options->mode == LS_AIM_ARRIVAL_SPEED && problem->options->value == 0 &&
           has_brake(problem->projectile);
}

/* Whether a fan may add to what the curve has given, which is `status`. */
static bool may_have_missed(lsi_problem *problem, ls_status status) {
    bool is_hindered = status != LS_OK && status != LS_OUT_OF_RANGE;
    if (!is_curve_whole(problem) || (is_hindered && may_wait_at_rest(problem))) {
        return !lsi_stays_out_of_range(problem, 0);
    }
    return has_doubt(problem) || problem->gave_up ||
           (problem->unsure && (status != LS_OK || problem->projectile->has_phases));
}

static ls_status find_in_flight(lsi_problem *problem, lsi_hits *hits) {
    ls_status status = find_by_shortcut(problem, hits);
    if (status != LS_NO_CONVERGENCE) {
        return status;
    }
    /* A curve that is hard to follow must leave some work for the fan. */
    double reserve = is_curve_whole(problem) && !pose_changes_flight(problem)
                         ? 0
                         : set_aside(problem->budget, hits->is_probe ? 0.8 : 0.25);
    status = find_on_curve(problem, hits);
    problem->gave_up |= restore(problem->budget, reserve);
    bool has_only_answer = status == LS_OK && problem->options->mode == LS_AIM_TIME;
    return !hits->is_probe && !has_only_answer && may_have_missed(problem, status)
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
    lsi_pointing now;
    point_barrel(problem, LSI_FRONT, problem->start.position, &now);
    if (fabs(now.reach) <= blur && now.shortfall <= blur) {
        return LS_TOO_CLOSE;
    }
    ls_status status = find_in_flight(problem, hits);
    return status == LS_OUT_OF_RANGE && (now.reach < 0 || now.shortfall > 0) ? LS_TOO_CLOSE
                                                                             : status;
}
