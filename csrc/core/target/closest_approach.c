/* The closest that a flight comes to a target, by branch and bound. Over a stretch in which both
 * are smooth, the line from one to the other stays near its chord, by a bound that the end
 * velocities give. A stretch that cannot come closer than the best so far is dropped. */
#include "../flight/flight_cache.h"
#include "target_kind.h"

/* Dips that differ by less than this share count as equal, and the first is taken. */
#define TIE 1e-9

/* Dips this close to the best may be missed. The share grows if the distance hardly ever changes.
 */
#define TOLERANCE 1e-7
#define PATIENCE 20000

#define MOST_DEPTH 60
#define MOST_SAMPLES 1000000
#define MOST_ITERATIONS 100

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
    bool failed;
} search;

static sample sample_at(search *hunt, double time) {
    ls_state ball = lsi_target_state(&hunt->ball, time, hunt->origin);
    ls_state target = lsi_target_state(hunt->target, time, hunt->origin);
    sample found = {.time = time,
                    .offset = sub(ball.position, target.position),
                    .velocity = sub(ball.velocity, target.velocity)};
    found.distance = length(found.offset);
    found.opening = dot(found.offset, found.velocity);
    found.skin =
        LSI_PLACE_SKIN * (largest_component(ball.position) + largest_component(hunt->origin));
    hunt->failed = hunt->failed || isnan(found.opening);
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

/* The bottom of a dip, which may be a corner: false position, with every other step a bisection
 * while it is slow. */
static sample dip_between(search *hunt, sample closing, sample parting) {
    sample here = closing;
    sample before = parting;
    double width = LSI_INFINITY;
    for (int i = 0; i < MOST_ITERATIONS && !hunt->failed; i++) {
        double time =
            here.time - here.opening * (here.time - before.time) / (here.opening - before.opening);
        bool is_slow = i % 4 == 3 && parting.time - closing.time > width / 4;
        width = i % 4 == 3 ? parting.time - closing.time : width;
        if (i > 0 && fabs(time - here.time) <= 4 * DBL_EPSILON * time) {
            break;
        }
        if (is_slow || !(time > closing.time && time < parting.time)) {
            time = (closing.time + parting.time) / 2;
        }
        if (!(time > closing.time && time < parting.time)) {
            break;
        }
        before = here;
        here = sample_at(hunt, time);
        *(here.opening < 0 ? &closing : &parting) = here;
    }
    here.opening = 0;
    return here;
}

static double least_possible(const sample *first, const sample *last) {
    double span = last->time - first->time;
    ls_vec3 chord = sub(last->offset, first->offset);
    double share = clamped(-dot(first->offset, chord) / dot(chord, chord), 0, 1);
    double stray = larger(distance(scaled(first->velocity, span), chord),
                          distance(scaled(last->velocity, span), chord));
    return larger(length(add_scaled(first->offset, chord, share)) - stray / 2, 0);
}

static void search_stretch(search *hunt, const sample *first, const sample *last, int depth) {
    double tolerance = TOLERANCE * (1 + square(square((double)hunt->samples / PATIENCE)));
    double hope = hunt->best.distance * (1 - smaller(tolerance, 0.01)) - first->skin;
    double least = least_possible(first, last);
    bool has_dip = first->opening < 0 && last->opening > 0;
    /* The best so far may be a point on the side of this very dip. */
    bool holds_best = has_dip && hunt->best.time >= first->time && hunt->best.time <= last->time;
    double middle = (first->time + last->time) / 2;
    if (!(least < hope || holds_best) || hunt->failed || depth == MOST_DEPTH ||
        !(middle > first->time && middle < last->time) || hunt->samples > MOST_SAMPLES) {
        return;
    }
    sample between = has_dip ? dip_between(hunt, *first, *last) : sample_at(hunt, middle);
    if (holds_best && between.distance <= hunt->best.distance) {
        hunt->best = (ls_approach){between.distance, between.time};
    }
    consider(hunt, &between);
    search_stretch(hunt, first, &between, depth + 1);
    search_stretch(hunt, &between, last, depth + 1);
}

/* Whether the ball is falling for good, and already further below the target than the best. */
static bool has_fallen_away(const search *hunt, double time, double lifetime) {
    ls_flight *flight = hunt->ball.as.flight;
    ls_target_kind kind = hunt->target->kind;
    if (flight->bounce.surface || kind == LS_TARGET_FUNCTION || kind == LS_TARGET_FLIGHT) {
        return false;
    }
    ls_vec3 up = flight->projectile->up;
    ls_state ball = lsi_target_state(&hunt->ball, time, hunt->origin);
    return lsi_only_falls(flight->projectile, ball.velocity) &&
           lsi_target_least_along(hunt->target, time, lifetime, hunt->origin, up) -
                   dot(ball.position, up) >
               hunt->best.distance;
}

ls_status ls_flight_closest_approach(ls_flight *flight, const ls_target *target,
                                     ls_approach *approach) {
    if (!(flight && target && approach && lsi_target_is_sane(target))) {
        return LS_INVALID;
    }
    double lifetime = flight->projectile->def.lifetime;
    search hunt = {
        .ball = ls_target_flight(flight), .target = target, .origin = flight->start.position};
    sample first = sample_at(&hunt, 0);
    hunt.best = (ls_approach){first.distance, 0};
    while (first.time < lifetime && !hunt.failed && !has_fallen_away(&hunt, first.time, lifetime)) {
        if (hunt.samples > MOST_SAMPLES) {
            return LS_NO_CONVERGENCE;
        }
        double until = smaller(lsi_target_smooth_until(&hunt.ball, first.time, LSI_RESOLUTION),
                               lsi_target_smooth_until(target, first.time, LSI_RESOLUTION));
        sample last = sample_at(&hunt, smaller(until, lifetime));
        search_stretch(&hunt, &first, &last, 0);
        consider(&hunt, &last);
        first = last;
    }
    if (hunt.failed) {
        return LS_INVALID;
    }
    *approach = hunt.best;
    return LS_OK;
}
