/* Dormand-Prince steps that stop at the edges of each phase. A step goes no further than the
 * tangent says that an edge is, and one that passes an edge is taken again, shorter by the tangent
 * at its end: both are Newton's method. */
#include "phased_exact.h"

#include "../math/dormand_prince.h"
#include "curve_flight.h"
#include "phase_forces.h"

#define MOST_TRIES 60
#define TRY_TICKS 8

/* Of the time: a step this short is taken whatever its error. */
#define TINY_STEP_SHARE 1e-13

/* A corner of a drag curve that is nearer than this share of its stretch has been passed. */
#define CORNER_SLACK 0.02

/* The time to a corner above this share of the airspeed allows for the drag's change. */
#define NEAR_CORNER 0.8

/* Flights that are rougher than this step over those corners. */
#define MINDS_CORNERS 1e-6

typedef struct step_end {
    ls_vec3 offset, velocity, acceleration;
    double error; /* of the velocity */
} step_end;

static step_end step_in_phase(lsi_phase *phase, const lsi_stepper *from, double step) {
    bool needs_position = !promises(phase->projectile, LSI_BUILT_IN);
    ls_vec3 velocities[7] = {from->velocity}, pushes[7] = {from->acceleration};
    ls_vec3 offset = from->offset;
    ls_vec3 error = scaled(pushes[0], error_weights[0]);
    LSI_UNROLLED
    for (int stage = 1; stage < 7; stage++) {
        velocities[stage] = stage_point(from->velocity, pushes, stage, step);
        if (needs_position || stage == 6) {
            offset = stage_point(from->offset, velocities, stage, step);
        }
        pushes[stage] = lsi_phase_acceleration(phase, offset, velocities[stage],
                                               from->time + step * stage_times[stage]);
        error = add_scaled(error, pushes[stage], error_weights[stage]);
    }
    return (step_end){offset, velocities[6], pushes[6], step * length(error)};
}

/* The mean speed so far keeps this from vanishing at a stop. */
static double speed_scale(const lsi_stepper *stepper) {
    return larger(length(stepper->offset) / (stepper->time + DBL_MIN), length(stepper->velocity));
}

/* How fast the forces that follow the velocity bring it into line with the others. */
static double aligning_rate(const lsi_phase *phase, ls_vec3 velocity) {
    double along =
        phase->holds_speed ? length(phase->pull) : phase->projectile->def.braking - phase->thrust;
    return along > 0 && !is_zero(velocity) && !is_zero(phase->pull) ? along / length(velocity) : 0;
}

/* The time to the drag curve's next corner. Under drag alone, 1 / airspeed changes steadily. */
static double time_to_corner(const lsi_phase *phase, const lsi_stepper *stepper, double airspeed) {
    const ls_projectile_def *def = &phase->projectile->def;
    lsi_drag_stretch drag = phase->drag;
    double rate = dot(sub(stepper->velocity, def->wind), stepper->acceleration) / airspeed;
    double corner = rate < 0 ? drag.slowest : drag.fastest;
    double slack = CORNER_SLACK * smaller(drag.fastest - drag.slowest, airspeed / 16);
    if (fabs(corner - airspeed) < slack) {
        drag = drag_stretch(&def->drag_curve, drag.above + (rate < 0 ? -1 : 1));
        corner = rate < 0 ? drag.slowest : drag.fastest;
    }
    double time = (corner - airspeed) / rate;
    if (rate < 0 && corner > NEAR_CORNER * airspeed) {
        double now = drag.base + drag.slope * airspeed;
        double later = drag.base + drag.slope * (airspeed + corner) / 2;
        time *= airspeed / corner * clamped(now / later, 0.5, 2);
    }
    return time > 0 ? time : LSI_INFINITY;
}

static double step_to_try(const lsi_phase *phase, const lsi_stepper *stepper, double longest,
                          const lsi_step_control *control) {
    const ls_projectile *projectile = phase->projectile;
    double airspeed = airspeed_at(projectile, stepper->velocity);
    double rate = stiffness(projectile, airspeed) + aligning_rate(phase, stepper->velocity);
    double step = smaller(stepper->step, LSI_STABLE_SPAN / rate);
    if (!promises(projectile, LSI_BUILT_IN)) {
        step = smaller(step, 2 * sampling_interval(control->resolution, stepper->time));
    }
    if (projectile->most_drag > 0) {
        step = short_of_calm(projectile->most_drag, control->tolerance, stepper->time, airspeed,
                             length(stepper->acceleration), smaller(step, longest));
    }
    if (projectile->def.drag_curve.count > 1 && control->tolerance < MINDS_CORNERS) {
        step = smaller(time_to_corner(phase, stepper, airspeed), step);
    }
    return smaller(step, longest);
}

/* The step that would end on the first edge that this one has passed; else its own length. */
static double back_to_edge(const lsi_phase *phase, const lsi_edge *before, const step_end *end,
                           double step, double slack) {
    lsi_edge after[LSI_MOST_EDGES];
    int count = lsi_phase_edges(phase, end->velocity, end->acceleration, after);
    double shortest = step;
    for (int i = 0; i < count; i++) {
        if (after[i].excess > larger(before[i].excess, 0) + slack) {
            double time = step - after[i].excess / after[i].rate;
            shortest = smaller(time > 0 && time < step ? time : step / 2, shortest);
        }
    }
    return shortest;
}

static void end_step(const lsi_phase *phase, lsi_stepper *stepper, const step_end *end,
                     double step) {
    stepper->time = step == phase->ends - stepper->time ? phase->ends : stepper->time + step;
    stepper->offset = end->offset;
    stepper->velocity = end->velocity;
    stepper->arrival = end->acceleration;
}

/* Returns the length of the step, or 0 on failure. */
static double take_step(lsi_phase *phase, lsi_stepper *stepper, double longest,
                        const lsi_step_control *control) {
    const ls_projectile *projectile = phase->projectile;
    double scale = speed_scale(stepper), slack = control->tolerance * scale;
    longest = smaller(phase->ends - stepper->time, longest);
    if (promises(projectile, LSI_BUILT_IN) && length(stepper->acceleration) * longest <= slack) {
        step_end end = {add_scaled(stepper->offset, stepper->velocity, longest), stepper->velocity,
                        zero_vector(), 0};
        end_step(phase, stepper, &end, longest);
        return spend(control->budget, 1) ? longest : 0;
    }
    double step = step_to_try(phase, stepper, longest, control);
    lsi_edge edges[LSI_MOST_EDGES];
    for (int i = lsi_phase_edges(phase, stepper->velocity, stepper->acceleration, edges); i--;) {
        if (edges[i].excess < -slack && edges[i].rate > 0) {
            step = smaller(-edges[i].excess / edges[i].rate, step);
        }
    }
    double ticks = TRY_TICKS + 6 * (force_ticks(projectile) - 1);
    for (int i = 0; i < MOST_TRIES && spend(control->budget, ticks); i++) {
        step_end end = step_in_phase(phase, stepper, step);
        double allowed = larger(slack, control->tolerance * step * length(end.acceleration));
        double error = end.error / (allowed + DBL_MIN);
        /* A force that jumps can only be stepped over, by a step too short to matter. */
        bool is_tiny = step <= TINY_STEP_SHARE * (stepper->time + smaller(stepper->step, longest));
        if (!(error <= 1 || (is_tiny && error < LSI_INFINITY))) {
            stepper->step = step *= retry_factor(error);
            continue;
        }
        double to_edge = back_to_edge(phase, edges, &end, step, allowed);
        if (to_edge < step && !is_tiny) {
            step = to_edge;
            continue;
        }
        /* A step that was cut short says little against a longer one. */
        double growth = larger(step_factor(error), LSI_LEAST_STEP_FACTOR);
        stepper->step = smaller(step * growth, larger(LSI_MOST_STEP_FACTOR * step, stepper->step));
        end_step(phase, stepper, &end, step);
        return step;
    }
    return 0;
}

static void enter(const ls_projectile *projectile, lsi_stepper *stepper, double tolerance,
                  lsi_phase *phase) {
    lsi_enter_phase(projectile, stepper, 2 * tolerance * speed_scale(stepper), phase);
}

static void start_in(const ls_projectile *projectile, lsi_stepper *stepper, double tolerance,
                     lsi_phase *phase) {
    /* Beside a launch that is far over a clamp, the clamped speed would pass for a stop. */
    stepper->velocity = within_clamps(projectile, stepper->velocity);
    enter(projectile, stepper, tolerance, phase);
    double rate = coming_stiffness(projectile, airspeed_at(projectile, stepper->velocity));
    if (phase->holds_speed || !is_zero(phase->way)) {
        rate += length(cross(stepper->acceleration, stepper->velocity)) /
                dot(stepper->velocity, stepper->velocity);
    }
    stepper->step =
        smaller(LSI_FIRST_STEP * nearly_fifth_root(tolerance) / rate, projectile->def.lifetime);
}

void lsi_phased_exact_start(const ls_projectile *projectile, lsi_stepper *stepper,
                            double tolerance) {
    lsi_phase phase;
    start_in(projectile, stepper, tolerance, &phase);
}

bool lsi_phased_exact_step(const ls_projectile *projectile, lsi_stepper *stepper, double longest,
                           const lsi_step_control *control) {
    lsi_phase phase;
    enter(projectile, stepper, control->tolerance, &phase);
    if (!(take_step(&phase, stepper, longest, control) > 0)) {
        return false;
    }
    enter(projectile, stepper, control->tolerance, &phase);
    return true;
}

bool lsi_phased_exact_fly(const ls_projectile *projectile, lsi_stepper *stepper, double time,
                          const lsi_step_control *control) {
    if (promises(projectile, LSI_ONLY_DRAG) &&
        (control->tolerance < MINDS_CORNERS || control->tolerance >= LSI_SKETCHED_CURVE)) {
        lsi_follow_drag_curve(projectile, stepper, time, control->tolerance, control->budget);
        if (stepper->time == time) {
            return true;
        }
    }
    lsi_phase phase;
    start_in(projectile, stepper, control->tolerance, &phase);
    while (stepper->time < time) {
        double left = time - stepper->time;
        double taken = take_step(&phase, stepper, left, control);
        if (taken == left || !(taken > 0)) {
            return taken > 0;
        }
        enter(projectile, stepper, control->tolerance, &phase);
    }
    return true;
}
