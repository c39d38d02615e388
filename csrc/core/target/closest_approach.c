/* The closest that a flight comes to a target, by branch and bound. Over a stretch in which both
 * are smooth, the line from one to the other stays near its chord, by a bound that the end
 * velocities give. A stretch that cannot come closer than the best so far is dropped. */
#include "../flight/flight_cache.h"
#include "../math/bracket.h"
#include "../physics/forces.h"
#include "target_kind.h"

/* Dips that differ by less than this share count as equal, and the first is taken. */
#define TIE 1e-9

/* Dips within this share of the best may be missed. A distance that hardly ever changes cannot be
 * bounded so finely, so the share grows once the search has taken PATIENCE samples. */
#define TOLERANCE 1e-7
#define MOST_TOLERANCE 0.01
#define PATIENCE 20000

#define MOST_DEPTH 60
#define MOST_TRIES 200

typedef struct sample {
    double time;
    ls_vec3 offset, velocity; /* of the ball, from the target */
    double distance;
    double opening; /* has the sign of the distance's slope; zero at a dip that has been found */
    double skin;
} sample;

typedef struct search {
    ls_target ball;
    const ls_target *target;
    ls_vec3 origin;
    ls_approach best;
    long samples;
    lsi_budget budget;
    bool failed; /* a state was NaN, or the budget is spent */
} search;

static sample sample_at(search *hunt, double time) {
    ls_state ball = lsi_target_state(&hunt->ball, time, hunt->origin, &hunt->budget);
    ls_state target = lsi_target_state(hunt->target, time, hunt->origin, &hunt->budget);
    sample found = {.time = time,
                    .offset = sub(ball.position, target.position),
                    .velocity = sub(ball.velocity, target.velocity)};
    found.distance = length(found.offset);
    found.opening = dot(found.offset, found.velocity);
    found.skin =
        LSI_PLACE_SKIN * (largest_component(ball.position) + largest_component(hunt->origin));
    hunt->failed = hunt->failed || isnan(found.opening) || is_spent(&hunt->budget);
    hunt->samples++;
    return found;
}

static void consider(search *hunt, const sample *here) {
    double blur = TIE * here->distance + here->skin;
    bool is_better = here->time > hunt->best.time ? here->distance < hunt->best.distance - blur
                                                  : here->distance <= hunt->best.distance + blur;
    if (is_better) {
        hunt->best = (ls_approach){here->distance, here->time};
    }
}

/* The bottom of a dip, which may be a corner. */
static sample dip_between(search *hunt, const sample *closing, const sample *parting) {
    lsi_bracket dip = bracket_of(closing->time, closing->opening, parting->time, parting->opening);
    sample here = *closing;
    for (int i = 0; i < MOST_TRIES && here.opening != 0 && !hunt->failed; i++) {
        double time = bracket_next(&dip);
        /* The distance from the bottom, were the motion straight, is lost in rounding. */
        bool is_found = i > 0 && fabs(here.opening) <= 2 * DBL_EPSILON * here.time *
                                                           dot(here.velocity, here.velocity);
        if (isnan(time) || is_found) {
            break;
        }
        here = sample_at(hunt, time);
        bracket_narrow(&dip, time, here.opening);
    }
    here.opening = 0;
    return here;
}

static double least_possible(const sample *first, const sample *last) {
    double span = last->time - first->time;
    ls_vec3 chord = sub(last->offset, first->offset);
    double by_chord = length(offset_from_segment(scaled(first->offset, -1), chord));
    double stray = larger(distance(scaled(first->velocity, span), chord),
                          distance(scaled(last->velocity, span), chord));
    return larger(by_chord - stray / 2, 0);
}

static void search_stretch(search *hunt, const sample *first, const sample *last, int depth) {
    double tolerance = TOLERANCE * (1 + square(square((double)hunt->samples / PATIENCE)));
    double hope = hunt->best.distance * (1 - smaller(tolerance, MOST_TOLERANCE)) - first->skin;
    double least = least_possible(first, last);
    bool has_dip = first->opening < 0 && last->opening > 0;
    /* The best so far may be a point on the side of this very dip. */
    bool holds_best = has_dip && hunt->best.time >= first->time && hunt->best.time <= last->time;
    double middle = (first->time + last->time) / 2;
    if (!(least < hope || holds_best) || hunt->failed || depth == MOST_DEPTH ||
        !(middle > first->time && middle < last->time)) {
        return;
    }
    sample between = has_dip ? dip_between(hunt, first, last) : sample_at(hunt, middle);
    if (holds_best && between.distance <= hunt->best.distance) {
        hunt->best = (ls_approach){between.distance, between.time};
    }
    consider(hunt, &between);
    search_stretch(hunt, first, &between, depth + 1);
    search_stretch(hunt, &between, last, depth + 1);
}

/* Whether the ball is falling for good, and already further below the target than the best. */
static bool has_fallen_away(search *hunt, double time, double lifetime) {
    ls_flight *flight = hunt->ball.as.flight;
    if (flight->bounce.surface || !target_is_bounded(hunt->target)) {
        return false;
    }
    ls_vec3 up = flight->projectile->up;
    ls_state ball = lsi_target_state(&hunt->ball, time, hunt->origin, &hunt->budget);
    return lsi_falls_for_good(flight->projectile, ball.velocity) &&
           lsi_target_least_along(hunt->target, time, lifetime, hunt->origin, up, NULL) -
                   dot(ball.position, up) >
               hunt->best.distance;
}

ls_status ls_flight_closest_approach(ls_flight *flight, const ls_target *target,
                                     ls_approach *approach) {
    if (!(flight && target && approach && lsi_target_is_sane(target))) {
        return LS_INVALID;
    }
    double lifetime = flight->projectile->def.lifetime;
    search hunt = {.ball = ls_target_flight(flight),
                   .target = target,
                   .origin = flight->start.position,
                   .budget = budget_for(flight->projectile)};
    sample first = sample_at(&hunt, 0);
    hunt.best = (ls_approach){first.distance, 0};
    while (first.time < lifetime && !hunt.failed && !has_fallen_away(&hunt, first.time, lifetime)) {
        double until =
            smaller(lsi_target_smooth_until(&hunt.ball, first.time, LSI_RESOLUTION, &hunt.budget),
                    lsi_target_smooth_until(target, first.time, LSI_RESOLUTION, &hunt.budget));
        sample last = sample_at(&hunt, smaller(until, lifetime));
        search_stretch(&hunt, &first, &last, 0);
        consider(&hunt, &last);
        first = last;
    }
    if (hunt.failed || is_spent(&hunt.budget)) {
        return is_spent(&hunt.budget) ? LS_NO_CONVERGENCE : LS_INVALID;
    }
    *approach = hunt.best;
    return LS_OK;
}
