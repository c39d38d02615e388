#include "shortcut_air.h"

#include "../../physics/forces.h"
#include "../curve/polish.h"
#include "../problem/options.h"
#include "shortcut_drag.h"
#include "shortcut_flat.h"

/* A real flight may differ from the one that stood in for it by this share. */
#define NEAR_SHARE 0.1

/* The error that an engine's steps are expected to leave in the quadrature's answer. */
#define STEPPING_ERROR 3e-3

/* Pointing at a place this many times a turret's size away gives the pose for a direction. */
#define FAR_OFF 1e12
#define MOST_MUZZLE_MOVES 6

/* The aim point must be this many times a turret's offsets from its yaw axis. */
#define CLEAR_OF_OFFSETS 3

/* Whether the pose that was found is the only one that makes this hit. */
static bool is_only_pose(const lsi_problem *problem, double pitch_cosine, double time) {
    const ls_turret *turret = problem->turret;
    double offsets =
        fabs(turret->pivot.x + turret->muzzle.x) + fabs(turret->muzzle.y) + fabs(turret->pivot.z);
    double swing = length(problem->spin) * problem->arm_size * time;
    double reach = reach_of_speed(problem->projectile, time, problem->speed);
    return pitch_cosine * reach > CLEAR_OF_OFFSETS * (offsets + swing) &&
           reach > CLEAR_OF_OFFSETS * problem->arm_size;
}

/* A turret's muzzle moves with the direction, but so little that solving again from where it has
 * moved to soon settles. False if it does not. */
static bool settle_muzzle(lsi_problem *problem, lsi_drag_question asked, lsi_drag_answer *hit,
                          lsi_pose *pose) {
    for (int i = 0; i < MOST_MUZZLE_MOVES; i++) {
        lsi_pointing pointing;
        point_barrel(problem, LSI_FRONT, scaled(hit->direction, FAR_OFF * (problem->arm_size + 1)),
                     &pointing);
        *pose = pointing.pose;
        ls_state muzzle = {pose->arm, launch_velocity(problem, pose, 0)};
        double moved = distance(muzzle.position, asked.muzzle.position) +
                       hit->time * distance(muzzle.velocity, asked.muzzle.velocity);
        if (moved <= (is_stepped(problem->projectile) ? 1e-4 : 1e-7) * problem->speed * hit->time) {
            return true;
        }
        asked.muzzle = muzzle;
        if (lsi_shortcut_drag(problem, &asked, hit) != LS_OK) {
            break;
        }
    }
    return false;
}

/* An engine's steps change a shot in plain air only a little. So the quadrature solves the problem
 * without them, and Newton's method on real flights takes up the difference. */
static ls_status solve_arc(lsi_problem *problem, const lsi_drag_question *asked, ls_shot *shot) {
    const ls_projectile *projectile = problem->projectile;
    lsi_drag_answer hit = {.progress = 0};
    ls_status status = lsi_shortcut_drag(problem, asked, &hit);
    if (status != LS_OK) {
        return status;
    }
    lsi_pose pose = {.direction = hit.direction};
    if (problem->turret && !(settle_muzzle(problem, *asked, &hit, &pose) &&
                             is_only_pose(problem, pose.pitch.cos, hit.time))) {
        return LS_NO_CONVERGENCE;
    }
    if (hit.time > (1 + NEAR_SHARE) * projectile->def.lifetime) {
        return LS_OUT_OF_RANGE;
    }
    lsi_polish polish;
    lsi_polish_start(&polish, problem);
    lsi_polish_face(&polish, &pose);
    polish.candidate.settings[LSI_TIME] = hit.time;
    polish.error = STEPPING_ERROR;
    polish.reading.size = problem->speed * hit.time;
    if (is_stepped(projectile) ? !lsi_polish_to_hit(&polish)
                               : hit.time > projectile->def.lifetime) {
        return LS_NO_CONVERGENCE;
    }
    status = lsi_validate_polished(&polish, shot).status;
    bool is_near = fabs(polish.candidate.settings[LSI_TIME] - hit.time) < NEAR_SHARE * hit.time;
    return status != LS_OUT_OF_RANGE && is_near ? status : LS_NO_CONVERGENCE;
}

static ls_status by_quadrature(lsi_problem *problem, lsi_hits *hits) {
    const ls_projectile *projectile = problem->projectile;
    const ls_turret *turret = problem->turret;
    ls_arc arc = problem->options->arc;
    /* How much the steps can change a flight: each, as a share of a time constant. */
    double step = step_of(projectile),
           fastest = problem->speed + airspeed_at(projectile, problem->inherited);
    double coarseness = step * coming_stiffness(projectile, fastest);
    lsi_drag_question asked = {
        .muzzle = {turret ? scaled(problem->axes.up, turret->pivot.y) : zero_vector(),
                   problem->inherited},
        .arc = arc,
        .lifetime = projectile->def.lifetime + step,
        .spare_range = problem->arm_size + 2 * step * fastest,
        .spare_speed = length(problem->spin) * problem->arm_size + coarseness * fastest +
                       step * length(projectile->pull),
        .is_first_guess = is_stepped(projectile) && !turret,
    };
    if (!(coarseness < NEAR_SHARE)) {
        return LS_NO_CONVERGENCE;
    }
    ls_shot shots[2];
    ls_status first = solve_arc(problem, &asked, &shots[0]), second = LS_OUT_OF_RANGE;
    bool is_done = first == LS_NO_CONVERGENCE || first == LS_OUT_OF_RANGE ||
                   (first == LS_OK && hits->capacity == 1);
    if (!is_done && !lsi_has_two_arcs(problem)) {
        return LS_NO_CONVERGENCE;
    }
    if (!is_done && arc == LS_ARC_ANY) {
        asked.arc = LS_ARC_HIGH;
        asked.lifetime = LS_LARGEST;
        second = solve_arc(problem, &asked, &shots[1]);
    }
    if (first == LS_NO_CONVERGENCE || second == LS_NO_CONVERGENCE) {
        return LS_NO_CONVERGENCE;
    }
    if (first == LS_OK) {
        add_in_order(hits, &shots[0]);
    }
    if (second == LS_OK) {
        add_in_order(hits, &shots[1]);
    }
    return hits->count > 0 ? LS_OK : lsi_furthest_refusal(first, second);
}

/* Whether the shots spread outward through the target as they left the muzzle, unfolded, and well
 * ahead of it. No other is then taken to be earlier: nothing can be proved of such a force. */
static bool is_leading_front(const lsi_polish *polish) {
    const lsi_problem *problem = polish->problem;
    const lsi_reading *reading = &polish->reading;
    double time = polish->candidate.settings[LSI_TIME];
    ls_vec3 rates[LSI_SETTINGS];
    for (int i = 0; i < LSI_SETTINGS; i++) {
        const double *column = reading->system.columns[i];
        rates[i] = vec3(column[0], column[1], column[2]);
    }
    ls_vec3 lift = is_zero(rates[LSI_LIFT]) ? vec3(0, 0, 1) : rates[LSI_LIFT];
    ls_vec3 front = unit_or(cross(rates[LSI_TURN], lift), zero_vector());
    ls_vec3 chord = sub(sub(reading->end, reading->muzzle), scaled(problem->inherited, time));
    double pace = lsi_target_top_speed(problem->target, problem->delay, problem->delay + time,
                                       problem->inherited);
    double closing = dot(front, rates[LSI_TIME]) * reading->size / time;
    return dot(front, chord) > 0.5 * length(chord) && closing > 0.5 * length(chord) / time &&
           2 * pace * time < length(chord);
}

/* Newton's method from the line of sight, at a time that is too early. */
static bool shoot_from_sight(lsi_polish *polish) {
    lsi_problem *problem = polish->problem;
    ls_vec3 place = problem->start.position;
    double time =
        smaller(length(place) / problem->speed, problem->projectile->def.lifetime / 2) / 2;
    lsi_pointing pointing;
    point_barrel(problem, LSI_FRONT,
                 add_scaled(place, sub(problem->start.velocity, problem->inherited), time),
                 &pointing);
    lsi_polish_face(polish, &pointing.pose);
    polish->candidate.settings[LSI_TIME] = time;
    return lsi_polish_to_hit(polish) && is_leading_front(polish) &&
           (problem->options->arc != LS_ARC_LOW || lsi_polish_speed_slope(polish) < 0);
}

/* `shoot` is true only of the earliest hit. */
static ls_status by_shooting(lsi_problem *problem, bool (*shoot)(lsi_polish *), lsi_hits *hits) {
    lsi_polish polish;
    lsi_polish_start(&polish, problem);
    ls_shot shot;
    if (!shoot(&polish) || lsi_validate_polished(&polish, &shot).status != LS_OK ||
        (problem->turret && !is_only_pose(problem, cos(shot.pitch), shot.time))) {
        return LS_NO_CONVERGENCE;
    }
    add_in_order(hits, &shot);
    return LS_OK;
}

ls_status lsi_shortcut_air(lsi_problem *problem, lsi_hits *hits) {
    const ls_turret *turret = problem->turret;
    if (problem->options->mode != LS_AIM_FIXED_SPEED || (turret && !is_plainly_built(turret))) {
        return LS_NO_CONVERGENCE;
    }
    if (is_plain_air(problem->projectile) && target_body(problem->target)) {
        return by_quadrature(problem, hits);
    }
    bool is_direct = hits->capacity == 1 && problem->options->arc != LS_ARC_HIGH &&
                     target_is_bounded(problem->target);
    if (is_direct && is_piecewise_smooth(problem->projectile)) {
        return by_shooting(problem, lsi_shoot_flat, hits);
    }
    return is_direct && !promises(problem->projectile, LSI_BUILT_IN)
               ? by_shooting(problem, shoot_from_sight, hits)
               : LS_NO_CONVERGENCE;
}
