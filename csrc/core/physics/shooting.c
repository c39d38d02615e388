#include "shooting.h"

#include "forces.h"
#include "integrator.h"
#include "linear_flight.h"
#include "volley.h"

/* The integrator's tolerances: the loosest ever used, and the one for a launch that is a guess. */
#define ROUGHEST 1e-3
#define FIRST_GUESS 1e-4

/* The neighbours' launch velocities differ by this share. */
#define NUDGE 1e-6

/* A flight's derivatives serve for times within this share of its own. */
#define FRESH_SHARE 0.25

/* Its correction is not worked out again for a time within this share of the last. */
#define SAME_TIME 1e-4

/* A force that is not smooth is taken to spoil this share of an extrapolation. */
#define UNKNOWN_DOUBT 0.1

/* The length that a flight's errors are shares of. */
static double size_of(const lsi_airspace *air, const lsi_trial *trial) {
    return distance(trial->end.position, trial->launch.position) +
           length(trial->end.velocity) * trial->time / 2 + air->blur;
}

static lsi_matrix differences(const simd4_vec3 *lanes, double nudge) {
    ls_vec3 centre = simd4_vec3_lane(*lanes, 0);
    return (lsi_matrix){scaled(sub(simd4_vec3_lane(*lanes, 1), centre), 1 / nudge),
                        scaled(sub(simd4_vec3_lane(*lanes, 2), centre), 1 / nudge),
                        scaled(sub(simd4_vec3_lane(*lanes, 3), centre), 1 / nudge)};
}

static void update_correction(lsi_trial *trial, double time) {
    if (fabs(time - trial->corrected_time) < SAME_TIME * time) {
        return;
    }
    const lsi_matrix *start = &trial->position_change;
    const lsi_matrix *rate = &trial->velocity_change;
    double later = time - trial->time;
    lsi_matrix change = {add_scaled(start->x, rate->x, later), add_scaled(start->y, rate->y, later),
                         add_scaled(start->z, rate->z, later)};
    trial->correction = inverted(&change);
    trial->corrected_time = time;
}

static bool fly(const lsi_airspace *air, lsi_trial *trial, ls_state launch, double time,
                double tolerance) {
    const ls_projectile *projectile = air->projectile;
    ls_vec3 velocity = launch.velocity;
    double typical_speed = largest_component(velocity) + largest_component(projectile->def.wind) +
                           largest_component(projectile->pull) * time / 16;
    double nudge = NUDGE * (typical_speed > 0 ? typical_speed : air->range / time);

    lsi_bundle bundle = {
        .offset = simd4_vec3_all(zero_vector()),
        .velocity =
            simd4_vec3_of(velocity, add(velocity, vec3(nudge, 0, 0)),
                          add(velocity, vec3(0, nudge, 0)), add(velocity, vec3(0, 0, nudge))),
        .projectile = projectile,
        .origin = add(air->origin, launch.position),
        .budget = air->budget,
        .tolerance = tolerance,
        .resolution = air->resolution,
        .lanes = air->planar ? 3 : 4,
    };
    start_bundle(&bundle);
    trial->flown = fly_bundle(&bundle, time);

    trial->launch = launch;
    trial->time = time;
    trial->end = (ls_state){add(launch.position, simd4_vec3_lane(bundle.offset, 0)),
                            simd4_vec3_lane(bundle.velocity, 0)};
    trial->acceleration = simd4_vec3_lane(bundle.acceleration, 0);
    trial->position_change = differences(&bundle.offset, nudge);
    trial->velocity_change = differences(&bundle.velocity, nudge);
    if (air->planar) {
        trial->position_change.z = vec3(0, 0, time);
    }
    trial->corrected_time = -1;
    update_correction(trial, time);
    bool is_rough =
        tolerance > finest_tolerance(projectile) && (!is_stepped(projectile) || bundle.has_leapt);
    trial->error = is_rough ? tolerance * size_of(air, trial) : 0;
    trial->flown &= isfinite(dot(trial->correction.x, trial->correction.y) + trial->correction.z.z);
    return trial->flown;
}

/* Extends the kept flight to a nearby launch and time, and returns a bound on the error of that. */
static double extrapolate(const lsi_airspace *air, const lsi_trial *trial, ls_state launch,
                          double time, ls_state *end) {
    const ls_projectile *projectile = air->projectile;
    const ls_projectile_def *def = &projectile->def;
    double later = time - trial->time;
    ls_vec3 moved = sub(launch.position, trial->launch.position);
    ls_vec3 change = sub(launch.velocity, trial->launch.velocity);
    ls_vec3 shift = transformed(&trial->position_change, change);
    ls_vec3 velocity = add(trial->end.velocity, transformed(&trial->velocity_change, change));
    ls_vec3 gained = scaled(trial->acceleration, later);
    end->velocity = add(velocity, gained);
    end->position = add_scaled(add(add(trial->end.position, moved), shift),
                               add_scaled(velocity, gained, 0.5), later);

    /* Nothing is known of a force that is not smooth but what was flown. */
    if (!is_smooth(projectile)) {
        return UNKNOWN_DOUBT * (length(shift) + length(velocity) * fabs(later)) +
               length(gained) * fabs(later) + length(moved);
    }
    double airspeed = airspeed_at(projectile, trial->end.velocity);
    double rate = stiffness(projectile, airspeed);
    /* The derivatives are differences, and so are not exact either. */
    double bend = 2 * def->quadratic_drag * dot(shift, shift) + NUDGE * time * length(change);
    if (!is_stepped(projectile)) {
        return bend + rate * square(later) * (length(gained) + length(change));
    }
    /* A step's drag is all taken at its start, before the change has been damped. */
    bend +=
        2 * def->quadratic_drag * def->step * smaller(time, 4 * def->step) * dot(change, change);
    if (whole_steps(projectile, time) == whole_steps(projectile, trial->time)) {
        return bend;
    }
    double pull = length(projectile->pull) + rate * length(velocity) + rate * airspeed;
    return bend + pull * fabs(later) * (fabs(later) + def->step);
}

static void shoot_linear(const lsi_airspace *air, lsi_trial *trial, ls_state launch, double time,
                         ls_state *end) {
    lsi_linear linear = lsi_linear_at(air->projectile, time);
    *end = linear_state(air->projectile, &linear, launch);
    trial->correction = diagonal(1 / linear.coast);
}

bool lsi_shoot(const lsi_airspace *air, lsi_trial *trial, lsi_launch launch, double time,
               double accuracy, ls_state *end, double *error) {
    const ls_projectile *projectile = air->projectile;
    *error = 0;
    if (has_closed_form(projectile)) {
        shoot_linear(air, trial, launch.state, time, end);
        return true;
    }
    if (projectile->has_phases) {
        return lsi_shoot_finely(air, trial, launch, time, end);
    }
    double tolerance = FIRST_GUESS;
    if (trial->flown) {
        double size = size_of(air, trial);
        double doubt = extrapolate(air, trial, launch.state, time, end);
        if (fabs(time - trial->time) <= FRESH_SHARE * time && trial->error <= accuracy &&
            doubt <= larger(accuracy, LSI_FINEST * size)) {
            update_correction(trial, time);
            *error = trial->error + (doubt > LSI_FINEST * size ? doubt : 0);
            return true;
        }
        /* This launch is as doubtful as the extrapolation that led to it, and what follows from it
         * is good to about the square of that. Flying more finely would be wasted. */
        tolerance = larger(accuracy / size / 4, smaller(square(doubt / size), FIRST_GUESS));
    }
    double finest = finest_tolerance(projectile);
    tolerance = tolerance < 10 * LSI_FINEST ? finest : smaller(tolerance, ROUGHEST);
    if (!fly(air, trial, launch.state, time, tolerance)) {
        return false;
    }
    *end = trial->end;
    *error = trial->error;
    return true;
}

bool lsi_shoot_finely(const lsi_airspace *air, lsi_trial *trial, lsi_launch launch, double time,
                      ls_state *end) {
    if (has_closed_form(air->projectile)) {
        shoot_linear(air, trial, launch.state, time, end);
        return true;
    }
    if (air->projectile->has_phases) {
        lsi_airspace real = *air;
        real.bridges_slivers = false;
        return lsi_fly_volley(&real, &launch, 1, time, 0, end);
    }
    bool flown = fly(air, trial, launch.state, time, finest_tolerance(air->projectile));
    *end = trial->end;
    return flown;
}
