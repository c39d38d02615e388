#include "bank_polish.h"

#include "../../math/least_squares.h"
#include "../../physics/reach.h"
#include "../../physics/straight.h"
#include "../../trajectory/piece_crossing.h"
#include "../hitbox/leeway.h"
#include "../problem/bank_flight.h"

#define MOST_ROUNDS 16
#define MOST_BACK_OFFS 5

/* The most that one step changes the way, in radians, or the time, as a share of it. */
#define LONGEST_TURN 0.4

/* Of a shot at a fixed place, as a share of its flight. */
#define ROUGH_ACCURACY 1e-4

/* A route is not flown if its sketch misses by more than this share of the flight. */
#define SKETCH_ERROR 0.02
#define SKETCH_TICKS 8 /* for each bounce */

/* A route's bounce may come up to this many times as late as the shot's own time. */
#define LATEST_TURN 2

/* A shot is lost this many times as far below its launch as its range and its highest lob. */
#define LOST_DEPTH 4

/* Polishing aims for this share of the miss that counts as a hit. If rounding stalls it, it accepts
 * this many times what it aimed for. */
#define GOAL_SHARE 0.02
#define ACCEPTED_GOALS 100

/* Steps of the finite differences, for a closed form and for an integrated flight. */
#define EXACT_NUDGE 1e-7
#define INTEGRATED_NUDGE 1e-5

/* A window is this many times as wide as the hitbox looks. */
#define WINDOW_MARGIN 1.25

enum {
    BY_LIFT,
    BY_SIDE,
    BY_TIME
};

bool lsi_is_lost(const lsi_bank_search *search, const ls_shot *shot, lsi_piece *piece,
                 double time) {
    const ls_projectile *projectile = piece->projectile;
    ls_state state = piece_state(piece, time);
    double depth = dot(sub(sub(shot->origin, piece->origin), state.position), projectile->up);
    double lob = dot(shot->velocity, shot->velocity) / (2 * length(projectile->pull));
    return dot(state.velocity, projectile->up) < 0 && depth > LOST_DEPTH * (search->range + lob);
}

bool lsi_trace_route(lsi_bank_search *search, const ls_shot *shot, lsi_route *route, lsi_leg *leg) {
    lsi_problem *problem = search->problem;
    lsi_bank_flight flown;
    lsi_bank_flight_start(&flown, problem, shot);
    while (flown.walk.bounces < route->count) {
        lsi_piece piece;
        if (!lsi_bank_flight_next(&flown, problem, &piece) || piece.ends > latest_wanted(search) ||
            lsi_is_lost(search, shot, &piece, piece.to)) {
            return false;
        }
    }
    for (int i = 0; i < route->count; i++) {
        const ls_contact *contact = lsi_known_contact(&flown.flight, i);
        route->mirrors[i] = (ls_plane){sub(contact->point, problem->origin), contact->normal};
    }
    *leg = flown.walk.leg;
    return !is_zero(leg->start.velocity);
}

/* One polishing, under way. */
typedef struct polishing {
    lsi_bank_search *search;
    lsi_route route;
    bool is_real;        /* the route is found afresh for each launch */
    bool is_sketch;      /* its legs are estimated, and not flown */
    const ls_vec3 *spot; /* a place to go for, in place of the target; or NULL */
    ls_vec3 way;
    ls_shot shot;
    ls_state miss; /* the shot at its time, as the target sees it */
    double size;
    lsi_turn_axes axes;
    lsi_system system;
} polishing;

static ls_vec3 rebound_off(const polishing *run, ls_plane mirror, ls_vec3 velocity) {
    ls_bounce_def bounce = lsi_bank_bounce(run->search->problem->options->bank);
    lsi_motion motion = {velocity, zero_vector()};
    return lsi_rebound(&bounce, bounce.restitution, mirror.normal, motion).velocity;
}

/* Starts the leg that follows a bounce on an endless plane. */
static bool turn_at(polishing *run, ls_plane mirror, double until, lsi_leg *leg) {
    lsi_problem *problem = run->search->problem;
    ls_vec3 point = add(sub(problem->origin, leg->start.position), mirror.point);
    lsi_barrier barrier = {mirror.normal, dot(point, mirror.normal), 0, 0};
    lsi_piece piece;
    double time;
    do {
        if (!lsi_leg_next(problem->projectile, leg, LSI_RESOLUTION, problem->budget, &piece)) {
            return false;
        }
        time = lsi_piece_crossing(&piece, &barrier, piece.from, piece.to);
    } while (!(time <= piece.to) && piece.ends < until);
    if (!(time <= piece.to)) {
        return false;
    }
    ls_state state = piece_state(&piece, time);
    leg->start.position = add(piece.origin, state.position);
    leg->start.velocity = rebound_off(run, mirror, lsi_piece_arrival(&piece, time, state.velocity));
    leg->time = piece.epoch + time;
    leg->pieces = 0;
    return true;
}

/* Gives the shot's state at its time, from the problem's origin. A time before the last bounce is
 * reached by running its rebound backward. */
static bool fly_route(polishing *run, const ls_shot *shot, ls_state *end) {
    lsi_problem *problem = run->search->problem;
    lsi_leg leg;
    leg_start(&leg, launch_of_shot(shot));
    if (run->is_real && !lsi_trace_route(run->search, shot, &run->route, &leg)) {
        return false;
    }
    for (int i = 0; i < run->route.count && !run->is_real; i++) {
        if (!turn_at(run, run->route.mirrors[i], LATEST_TURN * shot->time, &leg)) {
            return false;
        }
    }
    *end = (ls_state){scaled(leg.start.velocity, shot->time - leg.time), leg.start.velocity};
    for (double ends = leg.time; ends < shot->time;) {
        lsi_piece piece;
        if (!lsi_leg_next(problem->projectile, &leg, LSI_RESOLUTION, problem->budget, &piece)) {
            return false;
        }
        ends = piece.ends;
        *end = piece_state(&piece, piece_until(&piece, shot->time));
    }
    end->position = add(sub(leg.start.position, problem->origin), end->position);
    return true;
}

static ls_state sketch_leg(const ls_projectile *projectile, ls_state start, double time) {
    double speed = length(start.velocity);
    lsi_headway run =
        time > 0 ? lsi_estimated_run(projectile, speed, time) : (lsi_headway){speed * time, speed};
    return (ls_state){add_scaled(start.position, start.velocity, run.length / speed),
                      scaled(start.velocity, run.rate / speed)};
}

/* The same for a straight shot, by a formula for each leg in place of its many steps. */
static bool sketch_route(const polishing *run, const ls_shot *shot, ls_state *end) {
    const lsi_problem *problem = run->search->problem;
    ls_state state = {sub(shot->origin, problem->origin), shot->velocity};
    double flown = 0;
    for (int i = 0; i < run->route.count; i++) {
        ls_plane mirror = run->route.mirrors[i];
        double height = height_over(mirror, state.position), speed = length(state.velocity);
        double way = height > 0 ? -height * speed / dot(state.velocity, mirror.normal) : 0;
        double time = lsi_estimated_run_time(problem->projectile, speed, way);
        flown += time;
        if (!(way >= 0 && flown <= LATEST_TURN * shot->time)) {
            return false;
        }
        state = sketch_leg(problem->projectile, state, time);
        state.velocity = rebound_off(run, mirror, state.velocity);
    }
    *end = sketch_leg(problem->projectile, state, shot->time - flown);
    return spend(problem->budget, SKETCH_TICKS * run->route.count);
}

static bool measure_miss(polishing *run, const ls_shot *shot, ls_state *miss) {
    ls_state end;
    if (!(run->is_sketch ? sketch_route(run, shot, &end) : fly_route(run, shot, &end))) {
        return false;
    }
    ls_state target = run->spot ? (ls_state){*run->spot, zero_vector()}
                                : target_after(run->search->problem, shot->time);
    *miss = (ls_state){sub(end.position, target.position), sub(end.velocity, target.velocity)};
    return is_sane_vector(miss->position);
}

static double nudge_of(const polishing *run) {
    return has_closed_form(run->search->problem->projectile) ? EXACT_NUDGE : INTEGRATED_NUDGE;
}

/* By a finite difference, on whichever side has the same route. */
static bool measure_turn(polishing *run, ls_vec3 axis, double *column) {
    for (int sign = 1; sign >= -1; sign -= 2) {
        double nudge = sign * nudge_of(run);
        ls_shot turned;
        ls_state miss;
        if (lsi_launch_by_way(run->search, unit_or(add_scaled(run->way, axis, nudge), run->way),
                              &run->shot, &turned) &&
            measure_miss(run, &turned, &miss)) {
            set_column(column, sub(miss.position, run->miss.position), 0, 1 / (nudge * run->size));
            return true;
        }
    }
    return false;
}

static unsigned free_columns(const polishing *run) {
    return 1U << BY_LIFT | 1U << BY_TIME |
           (run->search->problem->options->planar ? 0 : 1U << BY_SIDE);
}

static bool linearise(polishing *run) {
    lsi_problem *problem = run->search->problem;
    run->axes = lsi_turn_axes_of(problem, run->way);
    set_column(run->system.columns[BY_TIME], run->miss.velocity, 0, run->shot.time / run->size);
    set_column(run->system.wanted, run->miss.position, 0, -1 / run->size);
    return measure_turn(run, run->axes.lift, run->system.columns[BY_LIFT]) &&
           (problem->options->planar ||
            measure_turn(run, run->axes.side, run->system.columns[BY_SIDE]));
}

/* A backtracking line search: takes as much of Newton's step as lessens the miss. */
static bool take_step(polishing *run) {
    double mix[LSI_MOST_UNKNOWNS];
    lsi_least_squares(&run->system, free_columns(run), mix);
    ls_vec3 turn = add_scaled(scaled(run->axes.lift, mix[BY_LIFT]), run->axes.side, mix[BY_SIDE]);
    double share = smaller(LONGEST_TURN / larger(length(turn), fabs(mix[BY_TIME])), 1);
    for (int cuts = 0; cuts < MOST_BACK_OFFS; cuts++, share /= 3) {
        ls_vec3 way = unit_or(add_scaled(run->way, turn, share), run->way);
        ls_shot like = run->shot, shot;
        like.time *= 1 + share * mix[BY_TIME];
        ls_state miss;
        if (like.time > 0 && lsi_launch_by_way(run->search, way, &like, &shot) &&
            measure_miss(run, &shot, &miss) &&
            length(miss.position) < (1 - share / 8) * length(run->miss.position)) {
            run->way = way;
            run->shot = shot;
            run->miss = miss;
            return true;
        }
    }
    return false;
}

/* On a low arc, a faster shot gets there sooner. */
static bool is_on_wanted_arc(polishing *run) {
    lsi_problem *problem = run->search->problem;
    if (problem->options->arc == LS_ARC_ANY) {
        return true;
    }
    ls_shot faster = run->shot;
    faster.velocity = add_scaled(faster.velocity, faster.direction, nudge_of(run) * faster.speed);
    ls_state miss;
    if (!linearise(run) || !measure_miss(run, &faster, &miss)) {
        return false;
    }
    double mix[LSI_MOST_UNKNOWNS];
    set_column(run->system.wanted, sub(run->miss.position, miss.position), 0, 1 / run->size);
    lsi_least_squares(&run->system, free_columns(run), mix);
    return (mix[BY_TIME] < 0) == (problem->options->arc == LS_ARC_LOW);
}

/* The turn of the way that takes the shot across the hitbox, however it is turned. */
static double hitbox_angle(polishing *run) {
    double least = LSI_INFINITY;
    ls_vec3 along = unit_or(run->miss.velocity, zero_vector());
    for (int i = BY_LIFT; i <= (run->search->problem->options->planar ? BY_LIFT : BY_SIDE); i++) {
        const double *column = run->system.columns[i];
        least = smaller(least, length(across(vec3(column[0], column[1], column[2]), along)));
    }
    return WINDOW_MARGIN * run->search->hitbox_radius / (least * run->size);
}

/* Aims for a miss of this share of the flight. Returns its miss beyond what is accepted. */
static double iterate(polishing *run, const ls_shot *seed, double accuracy) {
    lsi_bank_search *search = run->search;
    run->way = lsi_way_of(search, seed);
    if (!lsi_launch_by_way(search, run->way, seed, &run->shot) ||
        !measure_miss(run, &run->shot, &run->miss)) {
        return LSI_INFINITY;
    }
    run->size = run->shot.speed * run->shot.time + search->range;
    double goal = accuracy * run->size + search->problem->blur;
    for (int round = 0; round < MOST_ROUNDS && length(run->miss.position) > goal; round++) {
        if (!linearise(run) || !take_step(run)) {
            break;
        }
    }
    return length(run->miss.position) - ACCEPTED_GOALS * goal;
}

/* The same, after a sketch if it can have one: most seeds lead nowhere, and need no flight. */
static double converge(polishing *run, const ls_shot *seed, double accuracy) {
    const ls_projectile *projectile = run->search->problem->projectile;
    if (run->is_real || !flies_straight(projectile) || has_closed_form(projectile) ||
        projectile->has_phases) {
        return iterate(run, seed, accuracy);
    }
    run->is_sketch = true;
    double spare = iterate(run, seed, accuracy);
    run->is_sketch = false;
    ls_shot sketched = run->shot;
    return spare <= SKETCH_ERROR * run->size + run->search->hitbox_radius
               ? iterate(run, &sketched, accuracy)
               : LSI_INFINITY;
}

static lsi_polished polish(polishing *run, const ls_shot *seed) {
    lsi_bank_search *search = run->search;
    double spare = converge(run, seed, GOAL_SHARE * bank_accuracy(search->problem));
    if (spare > search->hitbox_radius || !is_on_wanted_arc(run)) {
        return LSI_POLISH_LOST;
    }
    run->shot.bounces = run->route.count;
    bool hits = spare <= 0 && lsi_offer_bank(search, &run->shot);
    if (!hits && search->hitbox_radius > 0 && !run->is_real && linearise(run)) {
        lsi_offer_bank_parts(search, &run->shot, hitbox_angle(run));
    }
    return hits ? LSI_POLISH_HIT : LSI_POLISH_UNREAL;
}

lsi_polished lsi_polish_on_route(lsi_bank_search *search, const lsi_route *route,
                                 const ls_shot *seed) {
    return polish(&(polishing){.search = search, .route = *route}, seed);
}

lsi_polished lsi_polish_on_surface(lsi_bank_search *search, int bounces, const ls_shot *seed) {
    return polish(&(polishing){.search = search, .route.count = bounces, .is_real = true}, seed);
}

bool lsi_aim_on_route(lsi_bank_search *search, const lsi_route *route, ls_vec3 spot,
                      ls_shot *shot) {
    polishing run = {.search = search, .route = *route, .spot = &spot};
    if (converge(&run, shot, ROUGH_ACCURACY) > 0) {
        return false;
    }
    *shot = run.shot;
    return true;
}
