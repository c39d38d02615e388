#include "leg.h"

#include "../physics/step_rule.h"

/* These keep the skin above zero for a flight that starts at the origin: the first is a share of
 * its speed and pull, and the second is for one that has neither. */
#define LEAST_SKIN 1e-40
#define SMALLEST_LENGTH 1e-140

#define SHORTEST_PIECE (1 / LS_LARGEST)

#define PIECE_TICKS 2

/* A share of a step that rounding cannot take past its end. */
#define WELL_WITHIN_STEP 0.99

LSI_INLINE void begin_piece(const ls_projectile *projectile, const lsi_leg *leg, lsi_piece *piece) {
    double pace = largest_component(leg->start.velocity) + largest_component(projectile->pull);
    piece->projectile = projectile;
    piece->form = LSI_PARABOLA;
    piece->starts_leg = leg->pieces == 0;
    piece->origin = leg->start.position;
    piece->terms[0] = piece->terms[2] = zero_vector();
    piece->terms[1] = leg->start.velocity;
    piece->epoch = piece->begins = leg->time;
    piece->from = piece->damping = 0;
    piece->prior_size = leg->prior_size;
    piece->place_skin = LSI_PLACE_SKIN * largest_component(leg->start.position) +
                        LEAST_SKIN * pace + SMALLEST_LENGTH;
}

void lsi_leg_coast(const ls_projectile *projectile, const lsi_leg *leg, lsi_piece *piece) {
    begin_piece(projectile, leg, piece);
    piece->engine_velocity[0] = piece->engine_velocity[1] = leg->start.velocity;
    piece->to = piece->end = 4 * LS_LARGEST;
    piece->ends = LSI_INFINITY;
}

/* Fills the piece's cache of the closed form for time 0, which every search asks about. */
static void know_start(const ls_projectile *projectile, lsi_piece *piece) {
    piece->known = linear_at_start(projectile);
    piece->known_at = 0;
    piece->known_until = WELL_WITHIN_STEP * step_of(projectile);
}

/* One piece holds the lifetime. Each after it is as long as all before, so that a search for the
 * next bounce goes little further than the time that was asked for. */
static void closed_form_piece(const ls_projectile *projectile, lsi_leg *leg, lsi_piece *piece) {
    if (promises(projectile, LSI_PARABOLIC)) {
        piece->terms[2] = scaled(projectile->pull, 0.5);
    } else {
        piece->form = LSI_LINEAR;
        piece->damping = steady_damping(projectile);
        know_start(projectile, piece);
    }
    piece->from = leg->pieces > 0 ? leg->stepper.time : 0;
    piece->to = larger(2 * piece->from, larger(projectile->def.lifetime, SHORTEST_PIECE));
    piece->begins = leg->time + piece->from;
    piece->ends = leg->time + piece->to;
    leg->stepper.time = piece->to;
}

void lsi_fit_quintic(const lsi_stepper *first, const lsi_stepper *last, lsi_piece *piece) {
    double rate = 1 / piece->to;
    ls_vec3 slope = scaled(sub(last->offset, first->offset), rate);
    ls_vec3 moved =
        sub(scaled(sub(slope, first->velocity), rate), scaled(first->acceleration, 0.5));
    ls_vec3 sped = sub(scaled(sub(last->velocity, first->velocity), rate), first->acceleration);
    ls_vec3 jerked = scaled(sub(last->acceleration, first->acceleration), 0.5);
    piece->form = LSI_QUINTIC;
    piece->terms[1] = first->velocity;
    piece->terms[2] = scaled(first->acceleration, 0.5);
    piece->terms[3] = scaled(add_scaled(add_scaled(jerked, sped, -4), moved, 10), rate);
    piece->terms[4] =
        scaled(add_scaled(add_scaled(scaled(jerked, -2), sped, 7), moved, -15), rate * rate);
    piece->terms[5] =
        scaled(add_scaled(add_scaled(jerked, sped, -3), moved, 6), rate * rate * rate);
    if (!isfinite(
            dot(add(add(piece->terms[3], piece->terms[4]), piece->terms[5]), vec3(1, 1, 1)))) {
        /* The piece is too short for its higher terms to be held, or to matter. */
        piece->form = LSI_PARABOLA;
    }
}

static bool integrated_piece(const ls_projectile *projectile, lsi_leg *leg, double resolution,
                             lsi_budget *budget, lsi_piece *piece) {
    if (leg->pieces == 0) {
        leg->stepper =
            lsi_stepper_start(projectile, (lsi_launch){leg->start, leg->heading}, leg->time);
    }
    lsi_stepper first = leg->stepper;
    double longest = larger(larger(projectile->def.lifetime, first.time), SHORTEST_PIECE);
    if (!lsi_stepper_advance(projectile, &leg->stepper, longest, resolution, budget)) {
        return false;
    }
    piece->terms[0] = first.offset;
    if (is_stepped(projectile)) {
        /* Counted, not summed, so that whole steps fall where the closed form's do. */
        piece->to = step_of(projectile);
        leg->stepper.time = leg->time + (leg->pieces + 1) * piece->to;
        piece->terms[1] =
            scaled(sub(leg->stepper.offset, first.offset), projectile->rule.per_second);
        piece->engine_velocity[0] = first.velocity;
        piece->engine_velocity[1] = leg->stepper.velocity;
    } else {
        piece->to = leg->stepper.time - first.time;
        if (piece->to > 0) {
            lsi_stepper last = leg->stepper;
            last.acceleration = last.arrival;
            lsi_fit_quintic(&first, &last, piece);
        }
    }
    piece->epoch = piece->begins = first.time;
    piece->ends = leg->stepper.time;
    return true;
}

bool lsi_leg_next(const ls_projectile *projectile, lsi_leg *leg, double resolution,
                  lsi_budget *budget, lsi_piece *piece) {
    if (!spend(budget, PIECE_TICKS)) {
        return false;
    }
    begin_piece(projectile, leg, piece);
    if (has_closed_form(projectile)) {
        closed_form_piece(projectile, leg, piece);
    } else if (!integrated_piece(projectile, leg, resolution, budget, piece)) {
        return false;
    }
    piece->end = piece->to;
    leg->pieces++;
    return true;
}
