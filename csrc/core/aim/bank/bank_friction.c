#include "bank_friction.h"

#include "../../leadshot/lead.h"
#include "bank_polish.h"

/* An image that is slower than this share of the shot is taken to be met only once. */
#define SLOW_PACE 0.05

/* The ladder ends at this many times a flight to the image, and has rungs no closer than this. */
#define LATEST_FLIGHTS 8
#define LEAST_RUNG_RATIO 1.2
#define MOST_RUNGS 16

/* It starts no sooner than a flight over this share of the problem's size. */
#define LEAST_WAY 0.01

/* A launch that is this near to being on time is polished, in case two hits lie close together. */
#define NEARLY_ON_TIME 0.05

/* With no rung before, lateness may fall this many times as fast as it would with no friction. */
#define STEEPEST_FALL 2

/* Steps back from a hit start at this share of its time, and grow. */
#define FIRST_STEP_BACK 0.005
#define STEP_BACK_GROWTH 1.5
#define MOST_STEPS_BACK 10

/* Tries seeds at the spot's image, and at places on the way from that to its foot. */
static bool aim_afresh(lsi_bank_search *search, const lsi_route *route, ls_vec3 spot,
                       ls_shot *shot) {
    const lsi_problem *problem = search->problem;
    const double shares[] = {0.7, 0.1}; /* of the way from the foot to the image */
    for (int i = 0; i < 2; i++) {
        lsi_affine map = lsi_image_map(search, route, shares[i]);
        ls_lead_result lead = ls_lead(zero_vector(), mapped(&map, spot),
                                      scaled(problem->inherited, -1), problem->speed);
        *shot = seed_at(problem, lead.time / sqrt(shares[i]));
        shot->direction = lead.direction;
        if (lead.status == LS_OK && lsi_aim_on_route(search, route, spot, shot)) {
            return true;
        }
    }
    return false;
}

/* The launch at where the target is at one moment. */
typedef struct rung {
    ls_shot seed;    /* its time is that moment */
    double lateness; /* how long after that it arrives */
    double fall;     /* how fast the lateness has fallen since the rung before */
} rung;

/* Lateness is nearly convex in the moment, as a distance is. So it can reach zero before the next
 * rung only if its secant does, and Newton's method from the earlier rung then finds the earlier
 * of two hits, however close they are. */
static bool climb_ladder(lsi_bank_search *search, const lsi_route *route, double pace) {
    lsi_problem *problem = search->problem;
    lsi_affine to_foot = lsi_image_map(search, route, 0),
               to_image = lsi_image_map(search, route, 1);
    double nearest = length(mapped(&to_foot, problem->start.position));
    double furthest = length(mapped(&to_image, problem->start.position)) + search->range;
    double moment = larger(nearest, LEAST_WAY * search->range) /
                    (problem->speed + length(problem->inherited) + pace);
    double latest = smaller(LATEST_FLIGHTS * furthest / problem->speed, latest_wanted(search));
    double ratio = larger(pow(latest / moment, 1.0 / MOST_RUNGS), LEAST_RUNG_RATIO);
    double steepest_fall = STEEPEST_FALL * (1 + pace / problem->speed);
    bool is_found = false, has_shot = false, was_late = true;
    ls_shot shot;
    rung last = {.lateness = 0};
    for (int i = 0; i <= MOST_RUNGS && !must_stop(problem); i++, moment *= ratio) {
        ls_vec3 spot = target_after(problem, moment).position;
        bool had_shot = has_shot;
        has_shot = (had_shot && lsi_aim_on_route(search, route, spot, &shot)) ||
                   aim_afresh(search, route, spot, &shot);
        double lateness = has_shot ? shot.time - moment : LSI_INFINITY;
        double gap = moment - last.seed.time;
        bool is_due = (last.lateness > last.fall * gap) != was_late;
        if (had_shot && (is_due || (lateness > 0) != was_late)) {
            is_found |= lsi_polish_on_route(search, route, &last.seed) != LSI_POLISH_LOST;
        }
        if (has_shot) {
            last =
                (rung){shot, lateness, had_shot ? (last.lateness - lateness) / gap : steepest_fall};
            last.seed.time = moment;
            if ((lateness > 0) != was_late || fabs(lateness) < NEARLY_ON_TIME * moment) {
                is_found |= lsi_polish_on_route(search, route, &last.seed) != LSI_POLISH_LOST;
            }
            was_late = lateness > 0;
        }
        if (moment > smaller(latest, latest_wanted(search))) {
            break;
        }
    }
    return is_found;
}

static bool polish_toward(lsi_bank_search *search, const lsi_route *route, ls_vec3 way,
                          double time) {
    const lsi_problem *problem = search->problem;
    ls_lead_result lead =
        ls_lead(zero_vector(), way, scaled(problem->inherited, -1), problem->speed);
    ls_shot seed = seed_at(problem, time);
    seed.direction = lead.direction;
    return lead.status == LS_OK && lsi_polish_on_route(search, route, &seed) != LSI_POLISH_LOST;
}

/* Where friction ends the slip, shots come off square to the face, in a band so narrow that a
 * target may cross it between two rungs. Each bounce takes a fixed amount off a launch's slope, so
 * these seeds have slopes that end at the first bounce, at the second, and so on. */
static bool try_gripping_launches(lsi_bank_search *search, const lsi_route *route) {
    const lsi_problem *problem = search->problem;
    const ls_bank *bank = problem->options->bank;
    lsi_affine to_image = lsi_image_map(search, route, 1);
    ls_vec3 seen = mapped(&to_image, problem->start.position), normal = route->mirrors[0].normal;
    double time = smaller(length(seen) / problem->speed, latest_wanted(search));
    ls_vec3 aside = unit_or(across(seen, normal), zero_vector());
    ls_vec3 drift = across(transformed(&to_image.matrix, problem->start.velocity), normal);
    /* When the image passes the line from the shooter that is square to the first face. */
    double passes = -dot(seen, drift) / dot(drift, drift);
    time = passes > 0 && passes < latest_wanted(search) ? passes : time;
    bool is_found = false;
    for (int slips = 0; slips < route->count && !must_stop(problem); slips++) {
        ls_vec3 tilt = scaled(aside, (slips + 0.5) * bank->friction * (1 + bank->restitution));
        is_found |= polish_toward(search, route, sub(tilt, normal), time);
        is_found |= polish_toward(search, route, sub(scaled(tilt, -1), normal), time);
    }
    return is_found;
}

/* At first every launch is late. So if one is early just before the best hit, there is a better.
 * Lateness has a kink where friction just ends a rebound's slip, so every step back is a seed. */
static void look_before_best(lsi_bank_search *search, const lsi_route *route) {
    ls_shot shot = search->hits->shots[0];
    double moment = shot.time * (1 - FIRST_STEP_BACK), step = FIRST_STEP_BACK;
    for (int i = 0; i < MOST_STEPS_BACK; i++, step *= STEP_BACK_GROWTH, moment *= 1 - step) {
        ls_vec3 spot = target_after(search->problem, moment).position;
        if (!lsi_aim_on_route(search, route, spot, &shot) || (i == 0 && shot.time > moment)) {
            return;
        }
        ls_shot seed = shot;
        seed.time = moment;
        lsi_polish_on_route(search, route, &seed);
        if (shot.time > moment) {
            return;
        }
    }
}

static bool polish_either_way(lsi_bank_search *search, const lsi_route *route, ls_shot seed,
                              ls_vec3 first_way) {
    if (lsi_polish_on_route(search, route, &seed) != LSI_POLISH_LOST) {
        return true;
    }
    /* A shot at the image may not even meet the mirrors in their order. */
    seed.direction = first_way;
    return lsi_polish_on_route(search, route, &seed) != LSI_POLISH_LOST;
}

bool lsi_try_friction_route(lsi_bank_search *search, const lsi_route *route,
                            const lsi_hits *at_image, ls_vec3 first_way, double pace) {
    double best_before = latest_wanted(search);
    bool is_found = false;
    for (int i = 0; i < at_image->count; i++) {
        is_found |= polish_either_way(search, route, at_image->shots[i], first_way);
    }
    if (!is_found || pace > SLOW_PACE * search->problem->speed) {
        is_found |= climb_ladder(search, route, pace);
    }
    if (pace > SLOW_PACE * search->problem->speed) {
        is_found |= try_gripping_launches(search, route);
    }
    if (pace > 0 && latest_wanted(search) < best_before) {
        look_before_best(search, route);
    }
    return is_found || at_image->count == 0;
}
