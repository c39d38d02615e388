#include "parting.h"

#include "../../physics/forces.h"

#define BOUND_TICKS 100

/* Covers the flight's error, and what an engine's steps add to shots in other directions. */
#define ALLOWANCE 1.001

typedef struct ring {
    double inner, outer;
} ring;

/* How near the launch a shot can be from `time` on, and how far from the axis of its spin. A shot
 * that is slowing down keeps within its present circle's diameter of where it is, and the ring
 * allows for that many `diameters`. */
static ring ring_after(const lsi_problem *problem, double speed, double time, double diameters) {
    const ls_projectile *projectile = problem->projectile;
    double spin = turning_rate(projectile);
    ls_vec3 way = perpendicular(spin > 0 ? spin_axis(projectile) : vec3(0, 0, 1));
    lsi_airspace air = airspace_of(problem);
    lsi_trial trial;
    ls_state end;
    if (!lsi_shoot_finely(&air, &trial, (lsi_launch){{zero_vector(), scaled(way, speed)}, way},
                          time, &end)) {
        return (ring){0, LSI_INFINITY};
    }
    double range = length(end.position), last_speed = length(end.velocity);
    if (spin == 0) {
        return (ring){range, LSI_INFINITY};
    }
    bool is_slowing =
        settling_rate(projectile, last_speed) >= step_of(projectile) * square(spin) / 2;
    double wander = is_slowing ? diameters * 2 * last_speed / spin : LSI_INFINITY;
    return (ring){range - wander, range + wander};
}

static double least_along(const lsi_problem *problem, ls_vec3 axis, double time) {
    return lsi_target_least_along(problem->target, problem->delay + time,
                                  problem->delay + problem->projectile->def.lifetime,
                                  problem->origin, axis, NULL);
}

/* The furthest corner of a box that holds the target from `time` on. */
static double furthest_from(const lsi_problem *problem, double time) {
    double squared = 0;
    for (int i = 0; i < 3; i++) {
        squared += square(smaller(least_along(problem, axis_vector(i), time),
                                  least_along(problem, scaled(axis_vector(i), -1), time)));
    }
    return sqrt(squared);
}

bool lsi_has_parted(lsi_problem *problem, double margin, double speed, double time,
                    double *last_asked) {
    const ls_projectile *projectile = problem->projectile;
    bool spins = turning_rate(projectile) > 0;
    /* A scan's steps grow quickly, but for the turns of a target or of the shots. */
    if (!is_isotropic(projectile) || (target_body(problem->target) && !spins) ||
        !(time > 2 * *last_asked) || !target_is_bounded(problem->target) ||
        !spend(problem->budget, BOUND_TICKS)) {
        return false;
    }
    *last_asked = time;
    margin += problem->arm_size + 4 * problem->blur;
    double inherited = most_inherited(problem);
    double slowest = speed - inherited, fastest = speed + inherited;

    /* Spirals of different speeds are in order only at their centres, so both may wander. */
    double furthest = furthest_from(problem, time) + margin;
    if (slowest * time > furthest &&
        ring_after(problem, slowest, time, inherited > 0 ? 1 + fastest / slowest : 1).inner >
            ALLOWANCE * furthest) {
        return true;
    }
    if (!spins) {
        return false;
    }
    ls_vec3 aside = across(target_after(problem, time).position, spin_axis(projectile));
    double nearest = least_along(problem, unit_or(aside, zero_vector()), time) - margin;
    return nearest > 0 &&
           ALLOWANCE * ring_after(problem, fastest, time, inherited > 0 ? 2 : 1).outer < nearest;
}
