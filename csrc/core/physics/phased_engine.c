/* Within a phase that has no air in it, each step changes the velocity by the share `keep` of the
 * change before. Where two steps show that, the rest of the phase is a geometric sum. */
#include "phased_engine.h"

#include "linear_flight.h"
#include "phases.h"

/* Steps are taken one by one for this long after each look for a sum, and for twice as long each
 * time that it fails. */
#define FEWEST_PLAIN_STEPS 2
#define MOST_PLAIN_STEPS 32

/* Changes of velocity are alike to this share of the speed, and are trusted for this many steps. */
#define ALIKE 1e-14
#define LONGEST_SUM 2048

typedef struct engine_run {
    const ls_projectile *projectile;
    double after_keep, after_push; /* the part of the rule that comes after the move */
    double fall_step;              /* what gravity adds to the falling speed in a step */
    bool bridges, feels_air;
} engine_run;

typedef struct engine_flight {
    ls_vec3 origin, offset, velocity, heading;
    ls_vec3 slope; /* of the last step */
    lsi_drag_stretch drag;
} engine_flight;

static engine_run run_of(const ls_projectile *projectile, bool bridges) {
    const lsi_step_rule *rule = &projectile->rule;
    double after_keep = rule->keep / rule->move_keep;
    return (engine_run){projectile,
                        after_keep,
                        (rule->push - after_keep * rule->move_push) * projectile->def.step,
                        falling_speed(projectile, gravity_of(projectile)) * projectile->def.step,
                        bridges,
                        feels_air(projectile)};
}

static engine_flight flight_of(const ls_projectile *projectile, const lsi_stepper *stepper) {
    return (engine_flight){stepper->origin,   stepper->offset,
                           stepper->velocity, stepper->heading,
                           stepper->velocity, drag_stretch_for(projectile, stepper->velocity)};
}

/* The share of `fall_gravity` that a step gets: all or none, unless it bridges a sliver. */
LSI_INLINE double heaviness(const engine_run *run, ls_vec3 velocity) {
    double falling = falling_speed(run->projectile, velocity);
    if (!run->bridges || fabs(falling) >= run->fall_step) {
        return falling > 0;
    }
    return clamped(falling / run->fall_step + (run->projectile->def.fall_gravity < 1), 0, 1);
}

LSI_INLINE ls_vec3 engine_push(const engine_run *run, engine_flight *flight, double time) {
    const ls_projectile *projectile = run->projectile;
    const ls_projectile_def *def = &projectile->def;
    ls_vec3 velocity = flight->velocity;
    ls_vec3 push = projectile->pull;
    if (has_heavy_fall(projectile)) {
        push = add_scaled(push, def->gravity, (def->fall_gravity - 1) * heaviness(run, velocity));
    }
    if (is_burning(projectile, time)) {
        ls_vec3 way = thrusts_along_velocity(projectile) ? unit_or(velocity, flight->heading)
                                                         : flight->heading;
        push = add_scaled(push, way, def->thrust);
    }
    if (run->feels_air) {
        push = add(push, air_push(projectile, &flight->drag, velocity));
    }
    if (!promises(projectile, LSI_BUILT_IN)) {
        ls_state state = {add(flight->origin, flight->offset), velocity};
        push = add(push, lsi_further_acceleration(projectile, state, time));
    }
    return push;
}

LSI_INLINE void engine_step(const engine_run *run, engine_flight *flight, double time) {
    const ls_projectile *projectile = run->projectile;
    const lsi_step_rule *rule = &projectile->rule;
    double step = projectile->def.step;
    ls_vec3 push = engine_push(run, flight, time);
    ls_vec3 slope =
        add_scaled(scaled(flight->velocity, rule->move_keep), push, rule->move_push * step);
    if (has_brake(projectile)) {
        slope = scaled(slope, larger(1 - projectile->def.braking * step / length(slope), 0));
    }
    flight->slope = slope = within_clamps(projectile, slope);
    flight->offset = add_scaled(flight->offset, slope, step);
    flight->velocity = add_scaled(scaled(slope, run->after_keep), push, run->after_push);
}

static void step_all(const engine_run *run, engine_flight *flights, int count, double first,
                     int steps) {
    for (int i = 0; i < steps; i++) {
        /* Counted, not summed, as a game's own clock is. */
        double time = (first + i) * run->projectile->def.step;
        for (int each = 0; each < count; each++) {
            engine_step(run, &flights[each], time);
        }
    }
}

void lsi_phased_engine_step(const ls_projectile *projectile, lsi_stepper *stepper) {
    engine_run run = run_of(projectile, false);
    engine_flight flight = flight_of(projectile, stepper);
    double step = projectile->def.step;
    double before = whole_steps(projectile, stepper->time);
    engine_step(&run, &flight, stepper->time);
    stepper->time = before * step == stepper->time ? (before + 1) * step : stepper->time + step;
    stepper->offset = flight.offset;
    stepper->velocity = flight.velocity;
}

/* For how many steps a velocity that changes by no more than `change` in each keeps its phase. */
static double steps_in_phase(const engine_run *run, ls_vec3 velocity, ls_vec3 change) {
    const ls_projectile *projectile = run->projectile;
    const ls_projectile_def *def = &projectile->def;
    double speed = length(velocity), size = length(change);
    double steps = LONGEST_SUM;
    if (size <= ALIKE * speed) {
        return size == 0 ? LSI_INFINITY : steps;
    }
    double jolt = 2 * def->step * strongest_push(projectile);
    steps = smaller((projectile->speed_clamp - speed / run->after_keep - jolt) / size, steps);
    if ((has_brake(projectile) || thrusts_along_velocity(projectile)) &&
        dot(velocity, change) < 0) {
        steps = smaller(speed / size, steps);
    }
    double falling = falling_speed(projectile, velocity);
    double sinking = falling_speed(projectile, change);
    if (sinking > ALIKE * speed) {
        steps = smaller((projectile->fall_clamp * run->after_keep - falling) / sinking, steps);
    }
    if (has_heavy_fall(projectile) && (falling * sinking < 0 || fabs(falling) <= run->fall_step)) {
        steps = smaller((fabs(falling) - run->fall_step) / fabs(sinking), steps);
    }
    return steps;
}

/* Takes two steps, and then as many more of the `left` as a sum can, stopping half a step short of
 * the end of the burn and a step short of any other edge. Returns how many the sum took. */
static double sum_steps(const engine_run *run, engine_flight *flights, int count, double first,
                        double left) {
    const ls_projectile *projectile = run->projectile;
    const lsi_step_rule *rule = &projectile->rule;
    ls_vec3 starts[4], changes[4];
    for (int each = 0; each < count; each++) {
        starts[each] = flights[each].velocity;
    }
    step_all(run, flights, count, first, 1);
    for (int each = 0; each < count; each++) {
        changes[each] = sub(flights[each].velocity, starts[each]);
    }
    step_all(run, flights, count, first + 1, 1);

    double steps = left;
    if (is_burning(projectile, first * projectile->def.step)) {
        steps = smaller(projectile->burn * rule->per_second - first - 2.5, steps);
    }
    for (int each = 0; each < count && steps >= 1; each++) {
        ls_vec3 velocity = flights[each].velocity;
        ls_vec3 expected = add_scaled(starts[each], changes[each], 1 + rule->keep);
        if (!(largest_component(sub(velocity, expected)) <= ALIKE * largest_component(velocity))) {
            return 0;
        }
        steps = smaller(steps_in_phase(run, starts[each], changes[each]) - 3, steps);
    }
    if (!(steps >= 1)) {
        return 0;
    }
    steps = floor(steps);
    lsi_step_sums over = lsi_sums_over(rule, steps);
    for (int each = 0; each < count; each++) {
        engine_flight *flight = &flights[each];
        ls_vec3 change = scaled(changes[each], rule->keep);
        ls_vec3 moved = add_scaled(scaled(flight->slope, steps), change,
                                   rule->move_keep * (over.of_sums + over.plain));
        flight->offset = add_scaled(flight->offset, moved, projectile->def.step);
        flight->velocity = add_scaled(flight->velocity, change, rule->keep * over.plain);
    }
    return steps;
}

bool lsi_phased_engine_fly(const ls_projectile *projectile, lsi_stepper *steppers, int count,
                           double time, bool bridges, lsi_budget *budget) {
    engine_run run = run_of(projectile, bridges);
    engine_flight flights[4];
    for (int each = 0; each < count; each++) {
        flights[each] = flight_of(projectile, &steppers[each]);
    }
    double ticks = count * force_ticks(projectile) / (calls_back(projectile) ? 1 : 2);
    double all = whole_steps(projectile, time), done = 0;
    int plain = FEWEST_PLAIN_STEPS;
    while (done < all) {
        if (promises(projectile, LSI_BUILT_IN) && all - done > 2 * FEWEST_PLAIN_STEPS) {
            double summed = sum_steps(&run, flights, count, done, all - done - 2);
            done += 2 + summed;
            plain = summed > 0 ? 0 : (int)clamped(2 * plain, FEWEST_PLAIN_STEPS, MOST_PLAIN_STEPS);
        }
        int steps = (int)smaller(all - done, larger(plain, FEWEST_PLAIN_STEPS));
        if (!spend(budget, (steps + 3) * ticks)) {
            return false;
        }
        step_all(&run, flights, count, done, steps);
        done += steps;
    }
    step_all(&run, flights, count, all, 1);
    double unflown = (all + 1) * projectile->def.step - time;
    for (int each = 0; each < count; each++) {
        steppers[each].offset = add_scaled(flights[each].offset, flights[each].slope, -unflown);
        steppers[each].velocity = flights[each].slope;
    }
    return true;
}
