#include "find_hits.h"

#include "beam.h"
#include "fixed_condition.h"
#include "free_speed.h"
#include "shortcut_direct.h"
#include "shortcut_drag.h"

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
