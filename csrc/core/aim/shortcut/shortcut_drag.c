/* At any time the shots of one speed form a convex shell, so one flight gives a plane that no shot
 * is beyond. Where that plane faces upward, gravity and drag both slow its advance, so its tangent
 * in time bounds every other moment too. Each flight thus rules out all the times on one side of
 * where the target crosses its plane, and going to that crossing is Newton's method. */
#include "shortcut_drag.h"

#include "../../physics/drag_quadrature.h"
#include "../problem/options.h"

#define MOST_FLIGHTS 12
#define QUADRATURE_TICKS 10

/* A last step that is this share of the flight leaves an error of about its square. */
#define SMALL_STEP 3e-4
#define GUESSING_STEP 0.02

/* Everything is in the wind's frame. */
typedef struct wind_frame {
    ls_vec3 up, inherited;
    ls_body target;
    double gravity, drag, speed;
} wind_frame;

typedef struct trial_launch {
    ls_vec3 direction;
    double progress;
} trial_launch;

/* One flight, beside the target at the same time. */
typedef struct arc_reading {
    lsi_quadrature flight;
    ls_vec3 level; /* unit, toward which it flew */
    lsi_flat velocity;
    ls_vec3 correction;      /* the change of launch velocity that would hit at this time */
    ls_vec3 correction_rate; /* and how that changes with the time */
    ls_vec3 normal;          /* of the shell; a length along it counts as the speed needed */
} arc_reading;

/* The miss, split along the flight's two derivatives and across its plane. */
LSI_INLINE ls_vec3 launch_change(const wind_frame *air, const arc_reading *read,
                                 const lsi_flat rows[2], double per_coast, ls_vec3 change) {
    lsi_flat flat = {dot(change, read->level), dot(change, air->up)};
    double level = rows[0].level * flat.level + rows[0].up * flat.up - per_coast * flat.level;
    double up = rows[1].level * flat.level + rows[1].up * flat.up - per_coast * flat.up;
    return add_scaled(add_scaled(scaled(change, per_coast), read->level, level), air->up, up);
}

LSI_INLINE ls_vec3 from_flat(const wind_frame *air, const arc_reading *read, lsi_flat flat) {
    return add_scaled(scaled(read->level, flat.level), air->up, flat.up);
}

static bool read_flight(const wind_frame *air, trial_launch tried, arc_reading *read) {
    ls_vec3 velocity = add_scaled(air->inherited, tried.direction, air->speed);
    ls_vec3 level = across(velocity, air->up);
    read->velocity = (lsi_flat){length(level), dot(velocity, air->up)};
    read->level = scaled(level, 1 / read->velocity.level);
    const lsi_quadrature *flight = &read->flight;
    if (!lsi_quadrature_fly(air->gravity, air->drag, read->velocity, tried.progress,
                            &read->flight)) {
        return false;
    }
    /* The rows of the inverse of the position's derivative by the launch velocity. */
    lsi_flat scale = flight->by_scale;
    lsi_flat fall = flight->by_gravity;
    double inverse = 1 / (scale.level * fall.up - scale.up * fall.level);
    lsi_flat share = {fall.up * inverse, -fall.level * inverse};
    lsi_flat rows[2] = {
        {read->velocity.level * share.level, read->velocity.level * share.up},
        {read->velocity.up * share.level + air->gravity * scale.up * inverse,
         read->velocity.up * share.up - air->gravity * scale.level * inverse},
    };
    double per_coast = read->velocity.level / flight->position.level;

    ls_state target = body_state(&air->target, flight->time);
    ls_vec3 miss = sub(target.position, from_flat(air, read, flight->position));
    ls_vec3 parting = sub(target.velocity, from_flat(air, read, flight->velocity));
    lsi_flat columns[2] = {{rows[0].level, rows[1].level}, {rows[0].up, rows[1].up}};
    read->correction = launch_change(air, read, rows, per_coast, miss);
    read->correction_rate = launch_change(air, read, rows, per_coast, parting);
    read->normal = launch_change(air, read, columns, per_coast, tried.direction);
    return true;
}

/* The launch that the flight's derivatives give for a hit this much later. */
static trial_launch corrected(const wind_frame *air, const arc_reading *read, trial_launch tried,
                              double later) {
    ls_vec3 change = add_scaled(read->correction, read->correction_rate, later);
    /* The new direction is that of the old velocity plus the change. A change that asks for much
     * less speed would turn that sum backward, so the old velocity is lengthened to outweigh it. */
    double spare = smaller(dot(change, tried.direction), 0);
    ls_vec3 velocity = add_scaled(change, tried.direction, larger(air->speed, -spare * 1.5));
    ls_vec3 direction = scaled(velocity, 1 / length(velocity));

    change = scaled(sub(direction, tried.direction), air->speed);
    double scale = dot(change, read->level) / read->velocity.level;
    double fall = (scale * read->velocity.up - dot(change, air->up)) / air->gravity;
    const lsi_quadrature *flight = &read->flight;
    double growth = (flight->slowing * later + flight->progress_by_scale * scale +
                     flight->progress_by_gravity * fall) /
                    tried.progress;
    /* Progress grows faster than time, in the end exponentially. */
    growth = clamped(growth, -1.5, 1.5);
    double bend = 0.5 - 0.5 * tried.progress / (flight->slowing * flight->time);
    return (trial_launch){direction,
                          tried.progress * larger(1 + growth / (1 - bend * growth), 0.2)};
}

/* The time that a level shot takes over this range, by the series for expm1. */
LSI_INLINE double flat_time(const wind_frame *air, double range) {
    double x = air->drag * range;
    return range / air->speed * (1 + x * (1.0 / 2 + x * (1.0 / 6 + x * (1.0 / 24 + x / 100))));
}

/* The flat-fire approximation, at a time no later than the longest throw's. The factors in the two
 * guesses are fitted, and change only how many flights are needed. */
static trial_launch low_guess(const wind_frame *air, double terminal) {
    double rise = air->speed * terminal / sqrt(square(0.6 * air->speed) + square(terminal));
    double latest = 1.3 * rise / air->gravity;
    double time = flat_time(air, length(air->target.position));
    ls_vec3 aim = air->target.position;
    double loss = 0;
    for (int pass = 0; pass < 2; pass++) {
        time = smaller(time, latest);
        loss = air->drag * air->speed * time;
        double drop = air->gravity * square(time) * (1 + 0.3125 * loss) / (2 + 1.25 * loss);
        aim = add_scaled(body_state(&air->target, time).position, air->up, drop);
        aim = add_scaled(aim, air->inherited, -time / (1 + 0.45 * loss));
        time = flat_time(air, length(aim));
    }
    time = smaller(time, latest);
    return (trial_launch){scaled(aim, 1 / length(aim)),
                          time * (1 + air->drag * air->speed * time / 2)};
}

/* Near the closed forms for a shot straight up and back down to the target's height. */
static trial_launch high_guess(const wind_frame *air, double terminal) {
    double ratio = air->speed / terminal;
    double top_slowing = sqrt(1 + square(ratio));
    double height = dot(air->target.position, air->up);
    double top_time = air->speed / air->gravity / sqrt(1 + 0.55 * square(ratio));
    double fall_slowing =
        top_slowing *
        exp(-air->drag * (height + 2 * top_time * dot(air->target.velocity, air->up)));
    double fall = top_slowing * terminal * sqrt(larger(square(fall_slowing) - 1, 0));
    double time = top_time * (2 + 0.2 * ratio);
    double coast = time / (0.3 + 0.7 * top_slowing);
    ls_vec3 level = across(body_state(&air->target, time).position, air->up);
    level = scaled(across(add_scaled(level, air->inherited, -coast), air->up),
                   1 / (coast * air->speed));
    double cosine = length(level);
    double eased = smaller(cosine * (1 + 0.7 * square(cosine)), 0.6);
    double sine = sqrt(1 - square(eased));
    return (trial_launch){add_scaled(scaled(level, eased / cosine), air->up, sine),
                          (air->speed + fall) * sine / air->gravity};
}

/* Where drag dwarfs gravity, the derivative by gravity is a small difference of large sums. The
 * last step must then be shorter, so that the error of that derivative does not show. */
static double small_step(const wind_frame *air, const arc_reading *read, bool is_guess) {
    double cancellation =
        air->drag * square(air->speed) * air->speed / (air->gravity * read->velocity.level);
    return is_guess ? GUESSING_STEP : smaller(SMALL_STEP, 0.02 / cancellation);
}

/* No hit comes before a low one if the target closes on its plane faster than gravity, or its own
 * acceleration, could make up for. */
static bool is_first_low(const wind_frame *air, const arc_reading *read, double slope) {
    double bending = larger(-air->gravity * dot(read->normal, air->up), 0) +
                     larger(-dot(read->normal, air->target.acceleration), 0);
    return -slope > bending * read->flight.time;
}

/* A target that leaves through an upward face never comes back, so an earlier high hit would be
 * through a downward one. Those pass a target only while it is below the level shots. */
static bool is_first_high(const wind_frame *air, const arc_reading *read, double terminal) {
    double time = read->flight.time;
    double first = dot(air->target.position, air->up);
    double last = first + time * (dot(air->target.velocity, air->up) -
                                  larger(dot(air->inherited, air->up), 0));
    double depth = larger(-smaller(first, last), 0);
    double below_until = 2 * sqrt(depth / air->gravity) + 2 * depth / terminal;
    double pace = air->speed / (1 + air->drag * larger(air->speed, terminal) * below_until);
    return length(air->target.velocity) + length(air->inherited) < pace / 2;
}

/* `target` is as of the launch, and measured from the same origin as the muzzle. */
static ls_status fly_to_hit(const ls_projectile *projectile, const ls_body *target, double speed,
                            lsi_budget *budget, const lsi_drag_question *asked,
                            lsi_drag_answer *answer) {
    lsi_plain_air plain = plain_air_of(projectile);
    double gravity = length(projectile->pull);
    wind_frame air = {scaled(projectile->pull, -1 / gravity),
                      sub(asked->muzzle.velocity, plain.wind),
                      {sub(target->position, asked->muzzle.position),
                       sub(target->velocity, plain.wind), target->acceleration},
                      gravity,
                      plain.drag,
                      speed};
    bool is_high = asked->arc == LS_ARC_HIGH;
    bool is_steady = is_zero(target->acceleration);
    if (!(dot(air.inherited, air.inherited) < square(air.speed / 2)) || (is_high && !is_steady)) {
        return LS_NO_CONVERGENCE;
    }
    double terminal = sqrt(gravity / air.drag);
    trial_launch tried = answer->progress > 0 ? (trial_launch){answer->direction, answer->progress}
                         : is_high            ? high_guess(&air, terminal)
                                              : low_guess(&air, terminal);
    double earliest = 0;
    double latest = asked->lifetime;
    for (int i = 0; i < MOST_FLIGHTS; i++) {
        arc_reading read;
        if (!spend(budget, QUADRATURE_TICKS) || !read_flight(&air, tried, &read)) {
            break;
        }
        double time = read.flight.time;
        double gap = dot(read.correction, tried.direction);
        double slope = dot(read.correction_rate, tried.direction);
        double later = -gap / slope;
        bool is_on_side = is_high ? slope > 0 : slope < 0;
        if (is_steady && dot(read.normal, air.up) > 0) {
            double spare =
                1e-5 * air.speed + asked->spare_speed + asked->spare_range * length(read.normal);
            double crossing = time - (gap - spare) / slope;
            earliest = slope < 0 ? larger(crossing, earliest) : earliest;
            latest = slope > 0 ? smaller(crossing, latest) : latest;
            if (earliest > latest) {
                return LS_OUT_OF_RANGE;
            }
        }
        if (!is_on_side) {
            later = is_high ? time / 4 : -time / 4;
        }
        later = clamped(later, larger(earliest, time / 2) - time, smaller(latest, 2 * time) - time);
        trial_launch next = corrected(&air, &read, tried, later);
        double moved = length(sub(next.direction, tried.direction)) + fabs(later) / time;
        if (moved < small_step(&air, &read, asked->is_first_guess && !is_high) &&
            fabs(gap + slope * later) < 1e-12 * air.speed) {
            if (is_high ? !is_first_high(&air, &read, terminal)
                        : !is_first_low(&air, &read, slope)) {
                break;
            }
            *answer = (lsi_drag_answer){next.direction, time + later, next.progress};
            return LS_OK;
        }
        tried = next;
    }
    return LS_NO_CONVERGENCE;
}

ls_status lsi_shortcut_drag(const lsi_problem *problem, const lsi_drag_question *asked,
                            lsi_drag_answer *answer) {
    ls_body target = {problem->start.position, problem->start.velocity,
                      problem->target->as.body.acceleration};
    return fly_to_hit(problem->projectile, &target, problem->speed, problem->budget, asked, answer);
}

/* The general search counts work against a limit, and follows a refusal with a best effort. It
 * would also repeat a solve that has failed here, as those of high arcs often do. */
static bool suits_plain_drag(const ls_projectile *projectile, const ls_aim_options *options,
                             double speed) {
    return is_plain_air(projectile) && !is_stepped(projectile) &&
           promises(projectile, LSI_UNCAPPED) && !has_work_limit(projectile) &&
           suits_shortcuts(options) && !options->best_effort && options->arc != LS_ARC_HIGH &&
           speed > 0 && speed < LSI_INFINITY;
}

/* Low arcs seldom fail well inside both 1 / drag and the range in a vacuum. A gap that is lost in
 * the rounding of the coordinates may count as too close. */
static bool is_easy_range(const ls_projectile *projectile, double speed, ls_vec3 origin,
                          ls_vec3 gap) {
    double inverse_squares = square(plain_air_of(projectile).drag) +
                             dot(projectile->pull, projectile->pull) / square(square(speed));
    return dot(gap, gap) * inverse_squares < 0.5 &&
           dot(gap, gap) > square(DBL_EPSILON) * dot(origin, origin);
}

ls_status lsi_shortcut_plain_drag(const ls_projectile *projectile, const ls_body *shooter,
                                  const ls_body *target, const ls_aim_options *options,
                                  double speed, ls_shot *shot) {
    if (!suits_plain_drag(projectile, options, speed)) {
        return LS_NO_CONVERGENCE;
    }
    ls_state launcher = body_state(shooter, options->delay);
    ls_state start = body_state_from(target, options->delay, launcher.position);
    if (!is_easy_range(projectile, speed, launcher.position, start.position)) {
        return LS_NO_CONVERGENCE;
    }
    ls_body seen = {start.position, start.velocity, target->acceleration};
    lsi_drag_question asked = {.muzzle.velocity =
                                   scaled(launcher.velocity, projectile->def.inherit),
                               .arc = options->arc,
                               .lifetime = projectile->def.lifetime};
    lsi_drag_answer hit;
    hit.progress = 0;
    lsi_budget budget = budget_for(projectile);
    ls_status status = fly_to_hit(projectile, &seen, speed, &budget, &asked, &hit);
    if (status == LS_OK) {
        *shot = (ls_shot){.origin = launcher.position,
                          .velocity = add_scaled(asked.muzzle.velocity, hit.direction, speed),
                          .direction = hit.direction,
                          .point = add(launcher.position, body_state(&seen, hit.time).position),
                          .speed = speed,
                          .delay = options->delay,
                          .time = hit.time};
    }
    return status;
}

bool lsi_has_two_arcs(const lsi_problem *problem) {
    lsi_plain_air air = plain_air_of(problem->projectile);
    double terminal = sqrt(length(problem->projectile->pull) / air.drag);
    return is_zero(problem->target->as.body.acceleration) &&
           distance(problem->start.velocity, air.wind) < smaller(terminal, problem->speed) / 2;
}
