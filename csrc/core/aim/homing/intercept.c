/* The quickest way to a point is a Dubins path, in the plane of the nose and the point: a turn
 * toward it and then a straight run; or, for a point inside the turning circle, a turn away and
 * then a turn back. The hit is at the first time at which such a path to the target's place is just
 * as long as the missile flies by then. Newton's method finds that for a turn and a run. If the
 * place is inside the circle, time goes on until a path of either kind fits.
 *
 * What is left of a path is a path too, so planning afresh on each step never puts the hit off. */
#include "intercept.h"

#include "../../math/bracket.h"
#include "../../math/quadratic.h"

#define MOST_LOOKS 48
#define LOOK_TICKS 5

/* A path is long enough to this share of its length. */
#define LENGTH_TOLERANCE 1e-4

/* Late in a turn, a place this share of the radius inside the circle counts as on it: so near a
 * miss is better than going round again for rounding, or for a twitch of the target. */
#define GRAZED_SHARE 0.005

/* While the target is too near, time moves on by at least this many radians of the turn. */
#define LEAST_WAIT 0.1

#define TURN_BLUR 1e-6

/* 1 - this * angle^2 is a little over the cosine of a small angle. */
#define WITHIN_ONE_TURN 0.4

typedef struct chase {
    const lsi_missile *missile;
    const ls_target *target;
    lsi_budget *budget;
    int looks;
} chase;

/* The target at one time, and the turn and run that lead there. */
typedef struct rendezvous {
    double time, flown;
    ls_state target;
    double ahead, aside; /* of the path's start */
    double excess, rate; /* the path's length less what is flown, and how fast that changes */
    bool is_inside;      /* the circle; the path is then the turn that passes nearest */
} rendezvous;

static rendezvous rendezvous_at(chase *hunt, double time) {
    const lsi_missile *missile = hunt->missile;
    double radius = missile->radius;
    hunt->looks++;
    spend(hunt->budget, LOOK_TICKS);
    rendezvous made = {.time = time};
    made.target = lsi_target_state(hunt->target, time, missile->position, hunt->budget);

    /* A turn in steps is a polygon, which touches its circle in the middle of each side. So the
     * path starts half a step back. */
    double half_step = missile->speed * missile->dt / 2;
    ls_vec3 side = side_toward(missile->nose, made.target.position);
    made.flown = missile->speed * time + half_step;
    made.ahead = dot(made.target.position, missile->nose) + half_step;
    made.aside = fabs(dot(made.target.position, side));

    double outside = square(made.ahead) + made.aside * (made.aside - 2 * radius);
    double run = sqrt(larger(outside, 0));
    double cosine = made.ahead * run - (made.aside - radius) * radius;
    double sine = made.ahead * radius + (made.aside - radius) * run;
    double turn = atan2(sine, cosine);
    /* Straight ahead, rounding may leave the turn a trifle below zero. */
    turn += turn < 0 && !(made.ahead > 0 && turn > -TURN_BLUR) ? 2 * LSI_PI : 0;
    made.excess = radius * turn + run - made.flown;

    /* The path grows as fast as its end moves along it. */
    ls_vec3 arrival = add_scaled(scaled(missile->nose, cosine), side, sine);
    made.rate = dot(made.target.velocity, arrival) / (square(radius) + outside) - missile->speed;
    double allowed = (GRAZED_SHARE * radius + half_step / 2) * larger(1 - turn / LSI_PI, 0);
    made.is_inside = outside < -2 * radius * allowed;
    return made;
}

static bool is_looking(const chase *hunt, const rendezvous *last) {
    return hunt->looks < MOST_LOOKS && !is_spent(hunt->budget) && fabs(last->excess) < LS_LARGEST;
}

static bool is_met(const rendezvous *at) {
    return fabs(at->excess) <= LENGTH_TOLERANCE * at->flown;
}

/* A target that is slower than the missile is met only once, so no step can pass over a hit. A
 * faster one is followed from one smooth stretch to the next. */
static double time_after(const chase *hunt, const rendezvous *from) {
    double speed = hunt->missile->speed;
    double target_speed = length(from->target.velocity);
    double safe = from->excess / (speed + target_speed);
    double step = from->rate < 0 ? from->excess / -from->rate : larger(from->time, safe);
    if (target_speed >= speed) {
        double smooth = lsi_target_smooth_until(hunt->target, from->time, safe, hunt->budget);
        step = larger(smaller(step, smooth - from->time), safe);
    }
    return from->time + step;
}

/* Moves on to where a turn and a run are first short enough. False if they never are. */
static bool catch_up(chase *hunt, rendezvous *at) {
    rendezvous before = *at;
    while (at->excess > 0 && !is_met(at)) {
        bool has_escaped = at->rate > 0 && before.rate > 0 && target_body(hunt->target) &&
                           at->flown > 4 * LSI_PI * hunt->missile->radius &&
                           dot(hunt->target->as.body.acceleration, at->target.position) >= 0;
        if (has_escaped || !is_looking(hunt, at)) {
            return false;
        }
        before = *at;
        *at = rendezvous_at(hunt, time_after(hunt, at));
    }
    if (!is_met(at) && before.excess > 0) {
        lsi_bracket bracket = bracket_of(before.time, before.excess, at->time, at->excess);
        while (!is_met(at) && is_looking(hunt, at) &&
               bracket_width(&bracket) > LENGTH_TOLERANCE * bracket.high) {
            *at = rendezvous_at(hunt, bracket_inside(&bracket, at->time - at->excess / at->rate));
            bracket_narrow(&bracket, at->time, at->excess);
        }
    }
    return isfinite(at->excess);
}

/* Close by, the paths of two turns leave a hole in what can be reached: the missile is too early
 * for an S-bend, and too late for a loop. By how much; not above zero outside the hole. */
static double depth_in_hole(const rendezvous *at, double radius) {
    double ahead = at->ahead / radius;
    double aside = at->aside / radius + 1; /* from the centre of the turn away */
    double squared = square(ahead) + square(aside);
    if (!at->is_inside && !(squared < 9 && ahead > 0)) {
        return 0;
    }
    double bearing = atan2(ahead, aside);
    double spread = acos(smaller((3 + squared) / (4 * sqrt(squared)), 1));
    double back = acos(clamped((5 - squared) / 4, -1, 1));
    double to_loop = radius * (bearing + spread + 2 * LSI_PI - back) - at->flown;
    double past_bend = at->flown - radius * (bearing - spread + back);
    return at->is_inside ? to_loop : smaller(to_loop, past_bend);
}

/* Moves on until two turns can make the hit, which is true, or the target is too far again. */
static bool wait_for_room(chase *hunt, rendezvous *at) {
    const lsi_missile *missile = hunt->missile;
    while (at->is_inside || at->excess <= 0) {
        double depth = depth_in_hole(at, missile->radius);
        if (!(depth > 0) || !is_looking(hunt, at)) {
            return true;
        }
        /* It may leave the circle sooner than the hole closes. */
        double target_speed = length(at->target.velocity);
        double wait =
            smaller(larger(depth, LEAST_WAIT * missile->radius) / (missile->speed + target_speed),
                    2 * LEAST_WAIT * missile->radius / target_speed);
        *at = rendezvous_at(hunt, at->time + wait);
    }
    return false;
}

ls_vec3 lsi_intercept_goal(const lsi_missile *missile, const ls_target *target, ls_state seen,
                           lsi_budget *budget) {
    double time = 0;
    const ls_body *body = target_body(target);
    if (body && is_zero(body->acceleration)) {
        /* No path is quicker than a straight shot, and most of a chase is flown along that. */
        time = first_root(dot(seen.position, seen.position), 2 * dot(seen.position, seen.velocity),
                          dot(seen.velocity, seen.velocity) - square(missile->speed));
        if (!(time < LS_LARGEST)) {
            return seen.position;
        }
        ls_vec3 lead = add_scaled(seen.position, seen.velocity, time);
        if (dot(lead, missile->nose) >=
            missile->speed * time * (1 - WITHIN_ONE_TURN * square(missile->most_turn))) {
            return lead;
        }
    }
    chase hunt = {missile, target, budget, 0};
    rendezvous at = rendezvous_at(&hunt, time);
    while (catch_up(&hunt, &at)) {
        if (!at.is_inside) {
            return at.target.position;
        }
        if (wait_for_room(&hunt, &at)) {
            return scaled(side_toward(missile->nose, at.target.position), -1);
        }
    }
    return seen.position;
}
