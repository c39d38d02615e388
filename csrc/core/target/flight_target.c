/* Another projectile's flight as a target. */
#include "../flight/flight_cache.h"
#include "../physics/forces.h"
#include "target_parts.h"

/* One cubic describes this share of the time in which the air changes a flight. */
#define SMOOTH_SHARE 0.5

/* After this many time constants a flight is all but at its terminal velocity. */
#define SETTLED 6

ls_target ls_target_flight(ls_flight *flight) {
    return (ls_target){.kind = LS_TARGET_FLIGHT, .as.flight = flight};
}

static bool flight_target_is_sane(const ls_target *target) {
    return target->as.flight != NULL;
}

/* `time`, or else the end of the LS_MAX_STEPS steps for which a flight is followed. */
static double followed_until(const ls_flight *flight, double time) {
    const ls_projectile *projectile = flight->projectile;
    bool is_limited = !has_closed_form(projectile) && is_stepped(projectile);
    return is_limited ? smaller(time, LS_MAX_STEPS * step_of(projectile)) : time;
}

/* A shooter's lifetime may outlast its target's steps. After them the target flies straight on. */
static ls_state flight_target_state(const ls_target *target, double time, ls_vec3 origin,
                                    lsi_budget *budget) {
    double known = followed_until(target->as.flight, time);
    lsi_piece piece;
    if (!is_sane_size(known / 4) ||
        lsi_flight_piece_at(target->as.flight, known, budget, &piece) != LS_OK) {
        ls_vec3 lost = vec3((double)NAN, (double)NAN, (double)NAN);
        return (ls_state){lost, lost};
    }
    ls_state state = piece_state(&piece, known - piece.epoch);
    state.position = add(sub(piece.origin, origin), state.position);
    state.position = add_scaled(state.position, state.velocity, time - known);
    return state;
}

/* How long a stretch from `time` one cubic describes, bounces aside: infinity for a parabola or a
 * ball at rest, else a share of the time in which the forces change things. */
static double smooth_span(ls_flight *flight, double time, double resolution, lsi_budget *budget) {
    const ls_projectile *projectile = flight->projectile;
    lsi_piece piece;
    if (followed_until(flight, time) < time ||
        lsi_flight_piece_at(flight, time, budget, &piece) != LS_OK || piece.ends == LSI_INFINITY) {
        return LSI_INFINITY;
    }
    double airspeed = airspeed_at(projectile, piece_state(&piece, time - piece.epoch).velocity);
    /* An engine's rule may damp more or less than the continuous physics that the rates are for. */
    double by_engine = steady_damping(projectile) - settling_rate(projectile, 0);
    double span = SMOOTH_SHARE / (coming_stiffness(projectile, airspeed) + by_engine);
    if (!is_smooth(projectile)) {
        return smaller(span, sampling_interval(resolution, time));
    }
    /* Changes die away, so the longer ago it settled after its last bounce, the smoother it is. */
    ls_contact last = {.time = 0};
    int bounces = lsi_flight_contacts_by(flight, time);
    if (bounces > 0) {
        lsi_flight_contact(flight, bounces - 1, time, budget, &last);
    }
    double settled_at = last.time + SETTLED / (settling_rate(projectile, airspeed) + by_engine);
    span = larger(span, (time - settled_at) / 2);
    /* The next bounce is looked for all through the span, so that must end. */
    return flight->bounce.surface ? smaller(span, larger(projectile->def.lifetime, time)) : span;
}

/* The first bounce or stop later than `time` and no later than `until`, else infinity. */
static double next_bounce_time(ls_flight *flight, double time, double until, lsi_budget *budget) {
    ls_contact contact;
    lsi_piece piece;
    bool bounces =
        flight->bounce.surface &&
        lsi_flight_piece_at(flight, followed_until(flight, time), budget, &piece) == LS_OK &&
        lsi_flight_contact(flight, lsi_flight_contacts_by(flight, time),
                           followed_until(flight, until), budget, &contact) == LS_OK;
    return bounces ? contact.time : LSI_INFINITY;
}

/* A ball that slides changes its ways with no bounce, at the end of any piece. */
static double next_corner_time(ls_flight *flight, double time, double until, lsi_budget *budget) {
    lsi_piece piece;
    if (!can_slide(flight)) {
        return next_bounce_time(flight, time, until, budget);
    }
    bool has_piece = followed_until(flight, time) == time &&
                     lsi_flight_piece_at(flight, time, budget, &piece) == LS_OK;
    return has_piece ? piece.ends : LSI_INFINITY;
}

static double flight_target_smooth_until(const ls_target *target, double time, double resolution,
                                         lsi_budget *budget) {
    double end = time + smooth_span(target->as.flight, time, resolution, budget);
    double corner = next_corner_time(target->as.flight, time, end, budget);
    return smaller(end, beside_corner(time, corner, 16 * DBL_EPSILON * corner));
}
