/* The short queries of a flight: where it is, what it hits, its apex and its bounces. */
#include "../physics/forces.h"
#include "../trajectory/piece_points.h"
#include "flight_cache.h"

/* The test for a flight that has fallen past a surface is made once in this many pieces. */
#define FALL_TEST_STRIDE 32

static bool is_finite_state(ls_state state) {
    return isfinite(largest_component(state.position) + largest_component(state.velocity));
}

/* Refuses at once what a million steps would not reach. */
static bool is_past_steps(const ls_flight *flight, double time) {
    const ls_projectile *projectile = flight->projectile;
    return !has_closed_form(projectile) && is_stepped(projectile) && !flight->bounce.surface &&
           whole_steps(projectile, time) > LS_MAX_STEPS;
}

ls_status ls_flight_at(ls_flight *flight, double time, ls_state *state) {
    if (!(flight && state && is_sane_size(time))) {
        return LS_INVALID;
    }
    lsi_budget budget = budget_for(flight->projectile);
    lsi_piece piece;
    ls_status status = is_past_steps(flight, time)
                           ? LS_OUT_OF_RANGE
                           : lsi_flight_piece_at(flight, time, &budget, &piece);
    if (status != LS_OK) {
        return status;
    }
    ls_state found = lsi_reported_state(&piece, time);
    if (!is_finite_state(found)) {
        return LS_INVALID;
    }
    *state = found;
    return LS_OK;
}

ls_status ls_flight_points(ls_flight *flight, double interval, int first, int count,
                           ls_vec3 *points) {
    double duration = interval * ((double)first + count - 1);
    if (!(flight && points && first >= 0 && count >= 0 && is_sane_size(interval) &&
          is_sane(duration / 2))) {
        return LS_INVALID;
    }
    if (is_past_steps(flight, duration)) {
        return LS_OUT_OF_RANGE;
    }
    lsi_budget budget = budget_for(flight->projectile);
    for (int i = 0; i < count;) {
        lsi_piece piece;
        double index = (double)first + i;
        ls_status status = lsi_flight_piece_at(flight, interval * index, &budget, &piece);
        if (status != LS_OK) {
            return status;
        }
        i += lsi_piece_points(&piece, interval, index, count - i, points + i);
    }
    return LS_OK;
}

/* Spares an integrated flight the rest of its lifetime. */
static bool has_fallen_past(const ls_flight *flight, const lsi_walk *walk, lsi_sweep *sweep,
                            const ls_surface *surface) {
    const lsi_stepper *stepper = &walk->leg.stepper;
    return walk->pieces % FALL_TEST_STRIDE == 0 && !has_closed_form(flight->projectile) &&
           !flight->bounce.surface && lsi_falls_for_good(flight->projectile, stepper->velocity) &&
           lsi_is_past_surface(sweep, surface, stepper->offset);
}

ls_status ls_flight_hit(ls_flight *flight, const ls_surface *surface, double radius,
                        ls_contact *contact) {
    if (!(flight && contact && (is_sane_size(radius) || radius == LS_UNSET)) ||
        ls_surface_check(surface, gravity_of(flight->projectile))) {
        return LS_INVALID;
    }
    double lifetime = flight->projectile->def.lifetime;
    lsi_budget budget = budget_for(flight->projectile);
    lsi_walk walk;
    lsi_walk_start(flight, &walk);
    lsi_piece piece;
    lsi_sweep sweep;
    lsi_shape shape = radius == LS_UNSET ? flight_shape(flight) : ball_shape(radius);
    do {
        if (walk.leg.pieces == 0) {
            lsi_sweep_leg(flight, &walk, shape, &budget, &sweep);
            sweep.piece = &piece;
        }
        ls_status status = search_status(lsi_walk_next(flight, &walk, &budget, &piece));
        if (status != LS_OK) {
            return status;
        }
        lsi_sweep_piece(&sweep, surface, piece_until(&piece, lifetime));
        if (sweep_status(&sweep) != LS_OK) {
            return sweep_status(&sweep);
        }
        if (sweep.touch.time < LSI_INFINITY) {
            *contact = contact_from(&piece, &sweep.touch);
            return LS_OK;
        }
    } while (piece.ends < lifetime && !has_fallen_past(flight, &walk, &sweep, surface));
    return LS_NEVER;
}

ls_status ls_flight_apex(ls_flight *flight, ls_moment *apex) {
    if (!(flight && apex)) {
        return LS_INVALID;
    }
    const ls_projectile *projectile = flight->projectile;
    ls_moment best = {flight->start.position, 0};
    double highest = 0;
    lsi_budget budget = budget_for(flight->projectile);
    lsi_walk walk;
    lsi_walk_start(flight, &walk);
    bool may_rise = !is_zero(projectile->up);
    while (may_rise) {
        lsi_piece piece;
        int bounces = walk.bounces;
        ls_status status = search_status(lsi_walk_next(flight, &walk, &budget, &piece));
        if (status != LS_OK) {
            return status;
        }
        double until = piece_until(&piece, projectile->def.lifetime);
        double time = lsi_piece_furthest(&piece, projectile->up, piece.from, until);
        ls_state top = piece_state(&piece, time);
        double height =
            dot(add(sub(piece.origin, flight->start.position), top.position), projectile->up);
        /* Of bounces that differ only by rounding, the first is the highest. */
        bool is_rising_on = time > piece.from && best.time == piece.begins;
        if (height > highest + (is_rising_on ? 0 : bounces * piece_skin(&piece, top, time))) {
            highest = height;
            best = (ls_moment){add(piece.origin, top.position),
                               time == piece.to ? piece.ends : piece.epoch + time};
        }
        may_rise = piece.ends < projectile->def.lifetime &&
                   (flight->bounce.surface ||
                    !lsi_falls_for_good(projectile, piece_state(&piece, until).velocity));
    }
    *apex = best;
    return LS_OK;
}

ls_status ls_flight_bounce(ls_flight *flight, int index, ls_contact *contact) {
    if (!(flight && contact && index >= 0)) {
        return LS_INVALID;
    }
    if (index >= flight->bounce.max_bounces) {
        return LS_NEVER;
    }
    lsi_budget budget = budget_for(flight->projectile);
    return search_status(
        lsi_flight_contact(flight, index, flight->projectile->def.lifetime, &budget, contact));
}
