/* Flying one launch among the bounces of `bank`. It is a flight like any other, so what is found
 * here is what the game gets. */
#ifndef LSI_BANK_FLIGHT_H
#define LSI_BANK_FLIGHT_H

#include "../../flight/flight_cache.h"
#include "problem.h"

/* Enough for any projectile, and the most bounces. */
#define LSI_BANK_FLIGHT_BYTES 16384

/* It points into itself, so it must not be copied. */
typedef struct lsi_bank_flight {
    bool is_sound;
    ls_flight flight;
    lsi_walk walk;
    union {
        double number;
        void *pointer;
        char bytes[LSI_BANK_FLIGHT_BYTES];
    } memory;
} lsi_bank_flight;

/* The bounce table of a shot that stops at the contact after its last allowed bounce. */
ls_bounce_def lsi_bank_bounce(const ls_bank *bank);

void lsi_bank_flight_start(lsi_bank_flight *flown, const lsi_problem *problem, const ls_shot *shot);

/* The next piece. False once the shot has stopped, or cannot be followed. */
bool lsi_bank_flight_next(lsi_bank_flight *flown, lsi_problem *problem, lsi_piece *piece);

/* A beam goes where a straight shot would, at a target that stands still. At a speed of 1 its time
 * is its length. This too points into itself. */
typedef struct lsi_slowed_beam {
    lsi_problem problem;
    ls_projectile projectile;
    ls_target target;
} lsi_slowed_beam;

void lsi_slow_beam(const lsi_problem *problem, lsi_slowed_beam *slow);

/* How near a shot must come to a point for it to be a hit, as a share of the flight. */
LSI_INLINE double bank_accuracy(const lsi_problem *problem) {
    return has_closed_form(problem->projectile) ? 4e-10 : 4e-7;
}

/* Whether the shot is at the target at its `time`, or with a hitbox, touches that by about then. If
 * so, its `time`, `point` and `bounces` are made those of the hit. Either way, `route` gets a
 * number that tells apart what it met on the way. */
bool lsi_bank_strike(lsi_problem *problem, ls_shot *shot, int *route);

/* Whether a finished shot or beam still touches the hitbox once it has been turned. */
bool lsi_bank_still_hits(lsi_problem *problem, const ls_shot *turned);

/* LS_TOO_FAST or LS_BLOCKED if a leg of a shot that has struck breaks a limit, else LS_OK. */
ls_status lsi_bank_legs_status(lsi_problem *problem, const ls_shot *shot);

#endif
