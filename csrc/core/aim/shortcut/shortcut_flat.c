/* Motors, brakes, clamps on speed and drag treat all directions alike. So where gravity, wind and
 * the launcher's motion do little, turning the barrel turns the whole flight with it, and that
 * serves Newton's method as the derivative. Such shots spread as a shell, which a target that is
 * much slower than they are passes through only once: the hit is the earliest. */
#include "shortcut_flat.h"

#include "../../math/quadratic.h"
#include "../../physics/curve_flight.h"
#include "../../physics/phases.h"
#include "../../physics/volley.h"

#define MOST_FLAT_FLIGHTS 10
#define FLAT_FLIGHT_TICKS 4

/* The miss that is accepted, as a share of the distance flown. */
#define FLAT_ERROR 4e-7

/* The integrator's tolerances. Flights are rough until the time is right to the last share. */
#define FLAT_FINENESS 5e-8
#define FLAT_ROUGHNESS 3e-5
#define NEAR_ENOUGH_FOR_FINE 1e-2

/* The most that skew_of may give for a shot that counts as flat. */
#define MOST_SKEW 0.6

/* The cosine of the most that a shot may turn on its way. */
#define LEAST_STRAIGHTNESS 0.7

/* By closed forms, for a target that keeps its velocity. */
static double estimated_time(const lsi_problem *problem) {
    const ls_projectile *projectile = problem->projectile;
    ls_vec3 drift = sub(problem->start.velocity, problem->inherited);
    double speed = smaller(problem->speed, projectile->speed_clamp), time = 0;
    for (int i = 0; i < 2; i++) {
        double range = length(add_scaled(problem->start.position, drift, time));
        double way = speed_of_reach(projectile, 1, range);
        double driving = driving_at(projectile, 0);
        time = falling_root(way, -speed, -driving / 2);
        if (has_motor(projectile) && time > projectile->burn) {
            double burnt = speed + driving * projectile->burn;
            time = projectile->burn + (way - (speed + burnt) * projectile->burn / 2) / burnt;
        }
        time = time < range / projectile->speed_clamp ? range / projectile->speed_clamp : time;
    }
    return time;
}

/* How far the things that do not turn with the barrel can move a shot, as a share of `range`. */
static double skew_of(const lsi_problem *problem, double time, double range) {
    const ls_projectile *projectile = problem->projectile;
    double carried = most_inherited(problem) + airspeed_at(projectile, zero_vector());
    double moved = time * (carried + projectile->strongest_pull * time / 2) + problem->arm_size;
    double turned =
        turning_rate(projectile) * time + motor_turn(projectile, problem->speed, carried, time);
    return moved / range + turned;
}

/* One flight, and the step that it asks for. */
typedef struct flat_flight {
    lsi_pose pose;
    double time;
    ls_state end;
    double range;  /* from the muzzle to the end */
    double reach;  /* the part of the flight that turns with the barrel */
    ls_vec3 swing; /* of the end, square to the barrel */
    double later;  /* in seconds */
} flat_flight;

/* False if it turns back, or meets `fall_clamp`, which is far from alike in all directions. */
static bool fly_flat(lsi_problem *problem, double roughness, flat_flight *flight) {
    const ls_projectile *projectile = problem->projectile;
    lsi_airspace air = airspace_of(problem);
    lsi_launch launch = launch_from(problem, &flight->pose, problem->speed);
    double time = flight->time;
    if (!spend(problem->budget, FLAT_FLIGHT_TICKS) ||
        !lsi_fly_volley(&air, &launch, 1, time, larger(roughness, FLAT_FINENESS), &flight->end)) {
        return false;
    }
    ls_state target = target_after(problem, time);
    ls_vec3 chord = sub(flight->end.position, flight->pose.arm), direction = flight->pose.direction;
    ls_vec3 miss = sub(target.position, flight->end.position);
    ls_vec3 closing = sub(flight->end.velocity, target.velocity);
    ls_vec3 drift = add_scaled(problem->inherited, projectile->pull, time / 2);
    flight->range = length(chord);
    flight->reach = dot(add_scaled(chord, drift, -time), direction);
    flight->later = dot(miss, direction) / dot(closing, direction);
    flight->swing = add_scaled(miss, closing, -flight->later);
    double first_fall = falling_speed(projectile, launch.state.velocity);
    double last_fall = falling_speed(projectile, flight->end.velocity);
    /* Between an engine's slivers, the fall begins at one and the same step. */
    if (has_heavy_fall(projectile) && first_fall < 0 && last_fall > 0 &&
        length(flight->swing) > widest_sliver(projectile, time)) {
        double lift = larger(added_lift(projectile, last_fall, time), -0.9);
        flight->swing = add_scaled(flight->swing, across(projectile->up, direction),
                                   -dot(flight->swing, projectile->up) * lift / (1 + lift));
    }
    return flight->reach > 0 && dot(closing, direction) > 0 &&
           larger(first_fall, last_fall) < 0.99 * projectile->fall_clamp;
}

/* A bound on what its step leaves of the miss, as a share of the range. */
static double error_after_step(const lsi_problem *problem, const flat_flight *flight, double skew) {
    const ls_projectile *projectile = problem->projectile;
    double speed = length(flight->end.velocity), time = flight->time;
    double bend = length(across(flight->end.velocity, flight->pose.direction)) / speed;
    double sideways = length(flight->swing) / flight->range;
    double unlike = has_heavy_fall(projectile) ? 3 : smaller(2 * (skew + bend), 1);
    double error = sideways * (unlike + sideways + fabs(flight->later) / time);
    bool may_pass_corner =
        !target_body(problem->target) ||
        whole_steps(projectile, time) != whole_steps(projectile, time + flight->later);
    double airspeed = airspeed_at(projectile, flight->end.velocity);
    double push =
        strongest_push(projectile) + fabs(driving_at(projectile, LSI_INFINITY)) +
        (settling_rate(projectile, airspeed) + turning_rate(projectile)) * larger(speed, airspeed);
    double bent = may_pass_corner ? speed * fabs(flight->later)
                                  : (push + length(problem->target->as.body.acceleration)) *
                                        square(flight->later) / 2;
    return error + bent / flight->range;
}

static bool outruns_target(const lsi_problem *problem, const flat_flight *flight) {
    double pace = lsi_target_top_speed(problem->target, problem->delay,
                                       problem->delay + flight->time, zero_vector());
    double onward = dot(flight->end.velocity, flight->pose.direction);
    return onward > LEAST_STRAIGHTNESS * length(flight->end.velocity) &&
           2 * pace < smaller(onward, flight->range / flight->time);
}

/* The tolerance of the first flights: zero, the finest, where a rough one would be no quicker. */
static double first_roughness(const ls_projectile *projectile) {
    if (is_stepped(projectile) || !(feels_air(projectile) || thrusts_along_velocity(projectile))) {
        return 0;
    }
    return promises(projectile, LSI_ONLY_DRAG) ? LSI_SKETCHED_CURVE : FLAT_ROUGHNESS;
}

bool lsi_shoot_flat(lsi_polish *polish) {
    lsi_problem *problem = polish->problem;
    const ls_projectile *projectile = problem->projectile;
    flat_flight flight = {.time = estimated_time(problem)};
    double range = length(problem->start.position);
    if (!(flight.time < projectile->def.lifetime &&
          skew_of(problem, flight.time, range) < 2 * MOST_SKEW)) {
        return false;
    }
    lsi_linear linear = lsi_linear_at(projectile, flight.time);
    ls_vec3 aim = sub(target_after(problem, flight.time).position,
                      lsi_estimated_drift(projectile, &linear, problem->inherited, problem->speed));
    lsi_pointing pointing;
    point_barrel(problem, LSI_FRONT, aim, &pointing);
    double roughness = first_roughness(projectile);
    for (int i = 0; i < MOST_FLAT_FLIGHTS; i++) {
        flight.pose = pointing.pose;
        if (!fly_flat(problem, roughness, &flight)) {
            return false;
        }
        double skew = skew_of(problem, flight.time, flight.range);
        bool is_last = roughness == 0 && error_after_step(problem, &flight, skew) <= FLAT_ERROR;
        aim = add(add_scaled(flight.pose.arm, flight.pose.direction, flight.reach), flight.swing);
        point_barrel(problem, LSI_FRONT, aim, &pointing);
        double share = flight.later / flight.time;
        flight.time *= 1 + clamped(share, -0.5, 0.5);
        if (!(flight.time <= projectile->def.lifetime) || pointing.shortfall > 0) {
            return false;
        }
        if (is_last) {
            lsi_polish_face(polish, &pointing.pose);
            polish->candidate.settings[LSI_TIME] = flight.time;
            polish->reading.size = flight.range;
            return skew < MOST_SKEW && outruns_target(problem, &flight);
        }
        roughness = fabs(share) < NEAR_ENOUGH_FOR_FINE ? 0 : roughness;
    }
    return false;
}
