#include "strike.h"

#include "../../collision/obstacle.h"
#include "../../collision/straight_cast.h"
#include "../../physics/straight.h"
#include "../../target/meeting.h"
#include "../../trajectory/leg.h"

/* A contact counts up to this many times as late as the shot was expected. */
#define LATEST_SHARE 3

/* The muzzle, from the target at launch. */
static ls_vec3 muzzle_offset(const lsi_problem *problem, const ls_shot *shot) {
    return sub(sub(shot->origin, problem->origin), problem->start.position);
}

static bool strike_with_beam(const lsi_problem *problem, const lsi_hitbox *hitbox, ls_shot *shot) {
    ls_vec3 from = muzzle_offset(problem, shot);
    double span = length(from) + 2 * hitbox->radius;
    lsi_view view = view_for(problem->projectile, from, problem->options->planar, problem->budget);
    view.shape = hitbox->shape;
    ls_contact contact;
    if (lsi_cast_straight(&view, hitbox->surface, from, add_scaled(from, shot->direction, span),
                          &contact) != LS_OK) {
        return false;
    }
    shot->point = add_scaled(shot->origin, shot->direction, span * contact.time);
    return true;
}

static double latest_contact(const lsi_problem *problem, const lsi_hitbox *hitbox,
                             const ls_shot *shot) {
    double crossing = 2 * hitbox->radius / distance(shot->velocity, problem->start.velocity);
    return smaller(LATEST_SHARE * shot->time + crossing, problem->projectile->def.lifetime);
}

/* Whether the shot is outside the hitbox's radius at the end of a piece, and drawing away. */
static bool has_passed(lsi_problem *problem, const lsi_hitbox *hitbox, lsi_piece *piece) {
    ls_state shot = piece_state(piece, piece->to), target = target_after(problem, piece->ends);
    ls_vec3 offset = sub(add(sub(piece->origin, problem->origin), shot.position), target.position);
    return length(offset) > hitbox->radius && dot(offset, sub(shot.velocity, target.velocity)) > 0;
}

static bool strike_in_flight(lsi_problem *problem, const lsi_hitbox *hitbox, ls_shot *shot) {
    double resolution = problem->options->resolution;
    double until = latest_contact(problem, hitbox, shot);
    lsi_meeting search = {problem->target, hitbox, problem->delay, resolution,
                          .budget = problem->budget};
    lsi_leg leg;
    leg_start(&leg, launch_of_shot(shot));
    lsi_piece piece;
    while (lsi_leg_next(problem->projectile, &leg, resolution, problem->budget, &piece)) {
        if (lsi_meet_hitbox(&search, &piece, piece.from, piece_until(&piece, until))) {
            shot->time = piece.epoch + search.time;
            shot->point = add(piece.origin, piece_state(&piece, search.time).position);
            return true;
        }
        if (search.failed || piece.ends >= until ||
            (piece.ends > shot->time && has_passed(problem, hitbox, &piece))) {
            break;
        }
    }
    problem->invalid |= search.failed && target_calls_back(problem->target);
    return false;
}

bool lsi_strike(lsi_problem *problem, const lsi_hitbox *hitbox, ls_shot *shot) {
    if (hitbox_holds(hitbox, muzzle_offset(problem, shot), problem->options->planar,
                     problem->budget)) {
        shot->time = 0;
        shot->point = shot->origin;
        return true;
    }
    return shot->speed == LSI_INFINITY ? strike_with_beam(problem, hitbox, shot)
                                       : strike_in_flight(problem, hitbox, shot);
}

const void *lsi_barrel_obstacle(const lsi_problem *problem, const ls_shot *shot,
                                const ls_surface *surface) {
    const ls_turret *turret = problem->turret;
    if (!turret || is_zero(turret->muzzle)) {
        return NULL;
    }
    ls_vec3 pivot = add(problem->origin, lsi_pivot_at(turret, &problem->axes, shot->yaw));
    ls_projectile line = straight_projectile(gravity_of(problem->projectile));
    ls_aim_options bare = *problem->options;
    bare.avoid = surface;
    bare.clearance = 0;
    return lsi_beam_obstacle(&line, pivot, shot->origin, &bare, problem->budget);
}

const void *lsi_obstacle_before(const lsi_problem *problem, const ls_shot *shot) {
    const ls_projectile *projectile = problem->projectile;
    const void *met = lsi_barrel_obstacle(problem, shot, problem->options->avoid);
    if (met || (shot->time == 0 && is_zero(sub(shot->point, shot->origin)))) {
        return met;
    }
    /* A slow shot in air takes thousands of steps, and its line is one. */
    bool is_line =
        shot->speed == LSI_INFINITY || (flies_straight(projectile) && !has_closed_form(projectile));
    return is_line ? lsi_beam_obstacle(projectile, shot->origin, shot->point, problem->options,
                                       problem->budget)
                   : lsi_shot_obstacle(projectile, launch_of_shot(shot), shot->time,
                                       problem->options, problem->budget);
}

const void *lsi_obstacle_of(lsi_problem *problem, const ls_shot *shot) {
    if (!problem->options->hitbox) {
        return lsi_obstacle_before(problem, shot);
    }
    lsi_hitbox hitbox = hitbox_of_problem(problem);
    ls_shot struck = *shot;
    lsi_strike(problem, &hitbox, &struck);
    return lsi_obstacle_before(problem, &struck);
}
