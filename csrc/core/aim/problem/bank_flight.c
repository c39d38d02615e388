#include "bank_flight.h"

#include "../../collision/obstacle.h"
#include "../../collision/straight_cast.h"
#include "../../physics/extremes.h"
#include "../../physics/straight.h"
#include "../../target/meeting.h"

/* A beam is followed for this many times the way to its target. */
#define BEAM_RANGES 1e6

/* A contact with a hitbox counts up to this many times as late as the shot was expected. */
#define LATEST_BANK_SHARE 2

/* A target may stand on the surface. A contact this near the hit, in accuracies, is no bounce. */
#define LAST_MOMENT 25

ls_bounce_def lsi_bank_bounce(const ls_bank *bank) {
    ls_bounce_def bounce = ls_bounce_defaults();
    bounce.surface = bank->surface;
    bounce.restitution = bank->restitution;
    bounce.friction = bank->friction;
    bounce.max_bounces = bank->most + 1;
    return bounce;
}

void lsi_bank_flight_start(lsi_bank_flight *flown, const lsi_problem *problem,
                           const ls_shot *shot) {
    ls_bounce_def bounce = lsi_bank_bounce(problem->options->bank);
    LSI_ASSERT(lsi_cache_size(problem->projectile, &bounce) <= sizeof flown->memory);
    flown->is_sound = ls_flight_init(&flown->flight, problem->projectile,
                                     (ls_state){shot->origin, shot->velocity}, &bounce,
                                     &flown->memory, sizeof flown->memory) == LS_OK;
    flown->walk.bounces = 0;
    if (flown->is_sound) {
        flown->flight.heading = shot->direction;
        lsi_walk_start(&flown->flight, &flown->walk);
    }
}

bool lsi_bank_flight_next(lsi_bank_flight *flown, lsi_problem *problem, lsi_piece *piece) {
    return flown->is_sound &&
           lsi_walk_next(&flown->flight, &flown->walk, problem->budget, piece) == LS_OK &&
           piece->ends < LSI_INFINITY;
}

void lsi_slow_beam(const lsi_problem *problem, lsi_slowed_beam *slow) {
    double range = length(problem->start.position) + problem->arm_size;
    slow->projectile = slowed_beam(problem->projectile, smaller(BEAM_RANGES * range, LS_LARGEST));
    slow->target =
        ls_target_body((ls_body){.position = add(problem->origin, problem->start.position)});
    slow->problem = *problem;
    slow->problem.projectile = &slow->projectile;
    slow->problem.target = &slow->target;
    slow->problem.speed = 1;
    lsi_problem_launch_at(&slow->problem, problem->delay);
}

/* A hash of the faces that it has met: roughly their normals, and their tiles. */
static int route_of(const lsi_bank_flight *flown) {
    unsigned mixed = 0;
    for (int i = 0; i < flown->walk.bounces; i++) {
        const ls_contact *contact = lsi_known_contact(&flown->flight, i);
        double facing = dot(contact->normal, vec3(3, 9, 27));
        mixed = 31 * mixed + (unsigned)(facing + 50);
        mixed = 31 * mixed + (unsigned)(contact->label.column + 7 * contact->label.row);
    }
    return (int)(mixed % 1000003);
}

/* The next piece, with the shot's `bounces` made those before it. */
static bool next_of_shot(lsi_bank_flight *flown, lsi_problem *problem, ls_shot *shot,
                         lsi_piece *piece) {
    shot->bounces = flown->walk.bounces;
    return lsi_bank_flight_next(flown, problem, piece);
}

static bool strikes_point(lsi_bank_flight *flown, lsi_problem *problem, ls_shot *shot) {
    double accuracy = bank_accuracy(problem);
    bool is_direct = shot->bounces == 0;
    lsi_piece piece;
    do {
        if (!next_of_shot(flown, problem, shot, &piece)) {
            return false;
        }
    } while (piece.ends < shot->time * (1 - LAST_MOMENT * accuracy));
    ls_vec3 target = target_after(problem, shot->time).position;
    ls_vec3 end = add(sub(piece.origin, problem->origin),
                      piece_state(&piece, shot->time - piece.epoch).position);
    shot->point = add(problem->origin, target);
    double size = shot->speed * shot->time + distance(shot->point, shot->origin);
    /* A direct shot that meets nothing is as exact as the search for it was. */
    return (is_direct && shot->bounces == 0) ||
           distance(end, target) <= accuracy * size + 8 * problem->blur;
}

static bool strikes_hitbox(lsi_bank_flight *flown, lsi_problem *problem, ls_shot *shot) {
    const ls_aim_options *options = problem->options;
    lsi_hitbox hitbox = lsi_hitbox_of(options->hitbox, shape_of(problem->projectile));
    lsi_meeting meeting = {problem->target, &hitbox, problem->delay, options->resolution,
                           .budget = problem->budget};
    double until = smaller(LATEST_BANK_SHARE * shot->time + 2 * hitbox.radius / shot->speed,
                           problem->projectile->def.lifetime);
    lsi_piece piece;
    do {
        if (!next_of_shot(flown, problem, shot, &piece)) {
            return false;
        }
        if (lsi_meet_hitbox(&meeting, &piece, piece.from, piece_until(&piece, until))) {
            shot->time = piece.epoch + meeting.time;
            shot->point = add(piece.origin, piece_state(&piece, meeting.time).position);
            return true;
        }
    } while (piece.ends < until && !meeting.failed);
    problem->invalid |= meeting.failed && target_calls_back(problem->target);
    return false;
}

bool lsi_bank_strike(lsi_problem *problem, ls_shot *shot, int *route) {
    lsi_bank_flight flown;
    lsi_bank_flight_start(&flown, problem, shot);
    bool strikes = problem->options->hitbox ? strikes_hitbox(&flown, problem, shot)
                                            : strikes_point(&flown, problem, shot);
    *route = route_of(&flown);
    return strikes;
}

bool lsi_bank_still_hits(lsi_problem *problem, const ls_shot *turned) {
    ls_shot shot = *turned;
    int route;
    if (!is_beam(problem)) {
        return lsi_bank_strike(problem, &shot, &route);
    }
    lsi_slowed_beam slow;
    lsi_slow_beam(problem, &slow);
    shot.speed = 1;
    shot.time = slow.projectile.def.lifetime;
    return lsi_bank_strike(&slow.problem, &shot, &route);
}

static bool may_start_in_bank(const lsi_problem *problem, const ls_shot *shot) {
    const ls_aim_options *options = problem->options;
    lsi_view view = view_for(problem->projectile, shot->origin, options->planar, problem->budget);
    return outer_radius(&view.shape) > 0 &&
           lsi_may_touch(&view, options->bank->surface, shot->origin, shot->origin, 0);
}

/* A flight ignores a wall that its shape starts partly inside, but must not be fired through it. */
static bool goes_through_bank(const lsi_problem *problem, lsi_launch launch, double time) {
    ls_projectile centre = *problem->projectile;
    centre.def.radius = 0;
    centre.def.size = zero_vector();
    ls_aim_options options = *problem->options;
    options.avoid = options.bank->surface;
    options.clearance = 0;
    return lsi_shot_obstacle(&centre, launch, time, &options, problem->budget);
}

ls_status lsi_bank_legs_status(lsi_problem *problem, const ls_shot *shot) {
    const ls_aim_options *options = problem->options;
    const ls_projectile *projectile = problem->projectile;
    bool is_capped = !promises(projectile, LSI_UNCAPPED);
    bool starts_in_bank = may_start_in_bank(problem, shot);
    if (!options->avoid && !is_capped && !starts_in_bank) {
        return LS_OK;
    }
    lsi_airspace air = airspace_of(problem);
    lsi_bank_flight flown;
    lsi_bank_flight_start(&flown, problem, shot);
    for (int bounces = 0; bounces <= shot->bounces; bounces++) {
        lsi_leg leg = flown.walk.leg;
        lsi_piece piece;
        while (bounces < shot->bounces && flown.walk.bounces == bounces) {
            if (!lsi_bank_flight_next(&flown, problem, &piece)) {
                return LS_BLOCKED;
            }
        }
        double ends = bounces < shot->bounces ? flown.walk.leg.time : shot->time;
        lsi_launch launch = {leg.start, leg.heading};
        if (is_capped && lsi_is_too_fast(&air, launch, ends - leg.time)) {
            return LS_TOO_FAST;
        }
        if (starts_in_bank && bounces == 0 && ends > 0 &&
            goes_through_bank(problem, launch, ends)) {
            return LS_BLOCKED;
        }
        if (options->avoid && ends > leg.time &&
            lsi_rebound_obstacle(projectile, launch, leg.time, ends, options, problem->budget)) {
            return LS_BLOCKED;
        }
    }
    return LS_OK;
}
