#include "extremes.h"

#include "forces.h"
#include "linear_flight.h"
#include "stepper.h"
#include "volley.h"

/* Between the ends of this many steps, speed cannot peak by more than a trifle. */
#define SPEED_SAMPLES 32

/* A launch at exactly the cap may be over it by rounding. */
#define CAP_SLACK (1 + 1e-14)

/* An engine's steps can overshoot the airspeed that the forces would settle at. */
#define LIFT_MARGIN 1.25

/* The share of a step over which the speed of arrival passes from the last one's. */
#define PASSING_SHARE (1.0 / 1024)

/* Takes one step, and gives its slope. False once `time` is reached, or on failure. */
static bool step_toward(const lsi_airspace *air, lsi_stepper *stepper, double time, double longest,
                        ls_vec3 *slope) {
    const ls_projectile *projectile = air->projectile;
    ls_vec3 before = stepper->offset;
    double left = time - stepper->time;

    if (!(left > 4 * DBL_EPSILON * time) ||
        !lsi_stepper_advance(projectile, stepper, smaller(left, longest), air->resolution,
                             air->budget)) {
        return false;
    }
    *slope = is_stepped(projectile)
                 ? scaled(sub(stepper->offset, before), projectile->rule.per_second)
                 : stepper->velocity;
    return true;
}

/* The top inside one exact step: flown to near it, then finished as a parabola. */
static double top_within(const lsi_airspace *air, lsi_stepper stepper, double rise,
                         double next_rise, double next_time) {
    ls_vec3 up = air->projectile->up;
    double time = stepper.time + (next_time - stepper.time) * rise / (rise - next_rise);
    ls_vec3 slope = stepper.velocity;
    while (step_toward(air, &stepper, time, LSI_INFINITY, &slope)) {
    }
    double sinking = -dot(stepper.acceleration, up);
    return dot(stepper.offset, up) + (sinking > 0 ? square(dot(slope, up)) / (2 * sinking) : 0);
}

/* Whether wind, spin or another force may lift a shot that is not rising, from this state on.
 * Smooth forces bound the airspeed, and so what the air can do. */
static bool may_be_lifted(const ls_projectile *projectile, ls_vec3 velocity) {
    const ls_projectile_def *def = &projectile->def;
    double updraft = larger(dot(def->wind, projectile->up), 0);
    double sinking = -dot(projectile->pull, projectile->up);
    if (promises(projectile, LSI_RESISTIVE) && updraft == 0) {
        return !(sinking > 0);
    }
    if (!is_smooth(projectile)) {
        return true;
    }
    double push = length(add_scaled(projectile->pull, def->wind, -def->damping));
    double airspeed = larger(airspeed_at(projectile, velocity), sqrt(push / def->quadratic_drag));
    double lift = def->quadratic_drag * updraft + length(across(def->magnus, projectile->up));
    return !(LIFT_MARGIN * lift * airspeed < sinking);
}

/* Leaps over those of an engine's steps, short of `time`, in which the velocity cannot change by as
 * much as `margin`. False if there were too few to leap. */
static bool skip_within(const lsi_airspace *air, lsi_stepper *stepper, double time, double margin) {
    const ls_projectile *projectile = air->projectile;
    double airspeed = airspeed_at(projectile, stepper->velocity) + margin;
    double most_rate = length(projectile->pull) +
                       projectile->def.damping * length(projectile->def.wind) +
                       (settling_rate(projectile, airspeed) + turning_rate(projectile)) * airspeed;
    double began = stepper->time;
    lsi_stepper_skip(projectile, stepper,
                     smaller(began + margin / most_rate, time) - 2 * step_of(projectile),
                     air->budget);
    return stepper->time > began;
}

/* Passes over most of a climb, by Newton's method on the upward speed. Drag slows a climb less and
 * less, so each tangent stops short of the top, unless a crosswind strengthens the drag. */
static void skip_climb(const lsi_airspace *air, lsi_stepper *stepper, double time) {
    const ls_projectile *projectile = air->projectile;
    double rise = dot(stepper->velocity, projectile->up);
    while (rise > 0) {
        double drag = settling_rate(projectile, airspeed_at(projectile, stepper->velocity));
        double top = stepper->time + rise / (length(projectile->pull) + rise * drag);
        lsi_stepper later = *stepper;
        lsi_stepper_skip(projectile, &later, smaller(top, time) - 2 * step_of(projectile),
                         air->budget);
        rise = later.time > stepper->time ? dot(later.velocity, projectile->up) : 0;
        if (rise > 0) {
            *stepper = later;
        }
    }
}

static lsi_summit flown_summit(const lsi_airspace *air, lsi_launch launch, double time) {
    const ls_projectile *projectile = air->projectile;
    ls_vec3 up = projectile->up;
    bool stepped = is_stepped(projectile);
    lsi_summit summit = {0, dot(launch.state.velocity, up), dot(launch.state.velocity, up)};
    lsi_stepper stepper = lsi_stepper_start(projectile, launch, 0);
    if (!may_be_lifted(projectile, launch.state.velocity)) {
        skip_climb(air, &stepper, time);
    }
    lsi_stepper before = stepper;
    ls_vec3 slope;
    while (step_toward(air, &stepper, time, LSI_INFINITY, &slope)) {
        double rise = dot(slope, up);
        if (stepped && before.time == 0) {
            summit.first_rise = rise;
        }
        double height = dot(stepper.offset, up) - larger(stepper.time - time, 0) * rise;
        if (!stepped && summit.last_rise > 0 && rise < 0) {
            height = larger(top_within(air, before, summit.last_rise, rise, stepper.time), height);
        }
        summit.height = larger(summit.height, height);
        summit.last_rise = rise;
        if (rise < 0 && !may_be_lifted(projectile, stepper.velocity)) {
            break;
        }
        while (stepped && skip_within(air, &stepper, time, fabs(dot(stepper.velocity, up)))) {
        }
        before = stepper;
    }
    return summit;
}

static ls_state linear_from(const ls_projectile *projectile, ls_vec3 velocity, double time) {
    lsi_linear linear = lsi_linear_at(projectile, time);
    return linear_state(projectile, &linear, (ls_state){zero_vector(), velocity});
}

lsi_summit lsi_summit_of(const lsi_airspace *air, lsi_launch launch, double time) {
    const ls_projectile *projectile = air->projectile;
    if (!has_closed_form(projectile)) {
        return flown_summit(air, launch, time);
    }
    ls_vec3 up = projectile->up;
    double top = smaller(lsi_linear_turn_time(projectile, launch.state.velocity, up), time);
    return (lsi_summit){dot(linear_from(projectile, launch.state.velocity, top).position, up),
                        dot(linear_from(projectile, launch.state.velocity, 0).velocity, up),
                        dot(linear_from(projectile, launch.state.velocity, time).velocity, up)};
}

/* Under resistance and a steady pull in still air, the speed has dips but no peaks. */
static bool is_fastest_at_an_end(const ls_projectile *projectile) {
    return promises(projectile, LSI_RESISTIVE | LSI_SMOOTH) && is_zero(projectile->def.wind);
}

/* An engine that moves before it accelerates holds a velocity that is not a step's slope. Its cap
 * may act on either. This is exact only so far as to tell whether `cap` is passed. */
static double top_speed(const lsi_airspace *air, lsi_launch launch, double time, double cap) {
    const ls_projectile *projectile = air->projectile;
    ls_vec3 velocity = launch.state.velocity;
    double top = length(velocity);
    if (has_closed_form(projectile)) {
        /* The velocity moves along a straight line, so it is longest at an end. */
        if (is_stepped(projectile)) {
            double steps = whole_steps(projectile, time);
            top = larger(length(lsi_linear_engine_velocity(projectile, velocity, steps)), top);
        }
        return larger(top, length(linear_from(projectile, velocity, time).velocity));
    }
    lsi_stepper stepper = lsi_stepper_start(projectile, launch, 0);
    if (is_fastest_at_an_end(projectile)) {
        lsi_stepper_skip(projectile, &stepper, time, air->budget);
        top = larger(top, length(stepper.velocity));
    }
    ls_vec3 slope;
    while (top <= cap && step_toward(air, &stepper, time, time / SPEED_SAMPLES, &slope)) {
        top =
            larger(top, larger(length(slope), stepper.time <= time ? length(stepper.velocity) : 0));
        while (top <= cap &&
               skip_within(air, &stepper, time, smaller(cap - length(stepper.velocity), top))) {
        }
    }
    return top;
}

double lsi_stop_time(const lsi_airspace *air, lsi_launch launch, double time) {
    const ls_projectile *projectile = air->projectile;
    lsi_stepper stepper = lsi_stepper_start(projectile, launch, 0);
    double stopped = time, before = 0;
    ls_vec3 slope;
    while (step_toward(air, &stepper, time, LSI_INFINITY, &slope)) {
        stopped = is_zero(slope) ? smaller(stopped, is_stepped(projectile) ? before : stepper.time)
                                 : time;
        if (stopped < time && !has_motor(projectile) && is_piecewise_smooth(projectile)) {
            break;
        }
        before = stepper.time;
    }
    return stopped;
}

static double speed_at(const lsi_airspace *air, lsi_launch launch, double time) {
    ls_state end;
    return lsi_fly_volley(air, &launch, 1, time, 0, &end) ? length(end.velocity) : (double)NAN;
}

double lsi_arrival_speed(const lsi_airspace *air, lsi_launch launch, double time) {
    const ls_projectile *projectile = air->projectile;
    double speed = speed_at(air, launch, time);
    double steps = whole_steps(projectile, time);
    double share = (time * projectile->rule.per_second - steps) / PASSING_SHARE;
    if (steps < 1 || share >= 1) {
        return speed;
    }
    double earlier = speed_at(air, launch, (steps - 0.5) * step_of(projectile));
    return earlier + (speed - earlier) * share;
}

bool lsi_is_too_fast(const lsi_airspace *air, lsi_launch launch, double time) {
    double cap = air->projectile->def.max_speed;
    /* Whatever a cap above the clamp takes off, the clamp would have taken off before the move. */
    return cap != LS_UNSET && cap < air->projectile->speed_clamp &&
           top_speed(air, launch, time, cap * CAP_SLACK) > cap * CAP_SLACK;
}
