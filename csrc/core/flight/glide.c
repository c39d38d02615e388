/* Under an engine, each of its steps is taken as in the open, and the faces then push back and rub:
 * Moreau's time stepping, which is what the engines do. Continuous physics is integrated by the
 * classic Runge-Kutta method, and is one exact parabola for as long as the forces are constant. */
#include "glide.h"

#include "../physics/forces.h"

#define GLIDE_TICKS 6

/* A step covers this share of the time in which the forces change. */
#define STEP_SHARE 0.05

/* Forces that may jump are looked at this many times as often as a casting function is. */
#define FORCE_SAMPLES 4

/* Friction that is turning may change the slip by this share of itself in a step. */
#define SLIP_SHARE 0.125

/* A slip is slight if friction would end it within this share of the flight's size. */
#define SLIGHT_SKID 1e-8

/* As shares of the push, and of the speed that it would give over the size of the flight. */
#define NO_ACCELERATION 1e-10
#define NO_SPEED 1e-9

lsi_push lsi_push_at(const ls_flight *flight, ls_state state, double time, lsi_budget *budget) {
    const ls_projectile *projectile = flight->projectile;
    if (promises(projectile, LSI_PARABOLIC)) {
        return (lsi_push){projectile->pull, zero_vector()};
    }
    spend(budget, force_ticks(projectile));
    lsi_stepper stepper = lsi_stepper_start(projectile, (lsi_launch){state, flight->heading}, time);
    if (!is_stepped(projectile)) {
        return (lsi_push){stepper.acceleration, zero_vector()};
    }
    if (!lsi_stepper_advance(projectile, &stepper, LSI_INFINITY, LSI_RESOLUTION, budget)) {
        return (lsi_push){vec3((double)NAN, 0, 0), zero_vector()};
    }
    double rate = projectile->rule.per_second;
    return (lsi_push){scaled(sub(stepper.velocity, state.velocity), rate),
                      scaled(sub(scaled(stepper.offset, rate), state.velocity), rate)};
}

static lsi_motion motion_plus(lsi_motion motion, lsi_motion rate, double time) {
    return (lsi_motion){add_scaled(motion.velocity, rate.velocity, time),
                        add_scaled(motion.spin, rate.spin, time)};
}

static double motion_size(lsi_motion motion) {
    return largest_component(motion.velocity) + largest_component(motion.spin);
}

static lsi_grip grip_of(const lsi_glider *glider, ls_vec3 push, double time) {
    return lsi_grip_under(&glider->flight->bounce, &glider->footing,
                          scaled(sub(push, glider->swerve), time));
}

static double size_of(const lsi_glider *glider) {
    return glider->leg->prior_size + glider->flight->bounce.radius;
}

/* A speed that the ball cannot be told to have. */
static double least_speed_of(const lsi_glider *glider, lsi_motion motion) {
    double pace = sqrt(largest_component(glider->push.of_velocity) * size_of(glider));
    return NO_SPEED * (pace + motion_size(motion));
}

/* Whether a rate of change is too small to matter, and will stay so. */
static bool is_steady(const lsi_glider *glider, lsi_motion rate) {
    return is_smooth(glider->flight->projectile) &&
           motion_size(rate) <= NO_ACCELERATION * largest_component(glider->push.of_velocity);
}

static void glide_straight(ls_vec3 slope, double duration, lsi_piece *piece) {
    piece->terms[1] = slope;
    piece->to = piece->end = duration;
    piece->ends = piece->begins + duration;
}

static void glide_steadily(lsi_motion start, double longest, lsi_glide *glide) {
    lsi_piece *piece = &glide->piece;
    glide->end = start;
    piece->terms[1] = piece->engine_velocity[0] = piece->engine_velocity[1] = start.velocity;
    if (!is_zero(start.velocity)) {
        glide_straight(start.velocity, longest, piece);
    }
}

/* After being pushed for up to one of an engine's steps. */
static lsi_motion pushed_for(const lsi_glider *glider, lsi_motion motion, ls_vec3 push,
                             double time) {
    const lsi_footing *footing = &glider->footing;
    lsi_grip grip = grip_of(glider, push, time);
    motion.velocity = lsi_along_footing(footing, add_scaled(motion.velocity, push, time));
    motion.spin = spin_after(&glider->flight->bounce, motion.spin, time);
    return lsi_rubbed(footing, &grip, motion);
}

static void glide_stepped(const lsi_glider *glider, lsi_motion start, double longest,
                          lsi_glide *glide) {
    const ls_projectile *projectile = glider->flight->projectile;
    double step = step_of(projectile);
    double time = smaller(step, longest);
    glide->end = pushed_for(glider, start, glider->push.of_velocity, time);
    lsi_grip grip = grip_of(glider, glider->push.of_velocity, 1);
    glide->grips = grip.limit > 0 && length(slip_of(&glider->footing, &grip, glide->end)) <=
                                         least_speed_of(glider, start);
    lsi_motion change = motion_plus(glide->end, start, -1);
    if (longest >= step && is_steady(glider, motion_plus((lsi_motion){0}, change, 1 / step))) {
        glide_steadily(start, whole_steps(projectile, longest) * step, glide);
        return;
    }
    glide_straight(pushed_for(glider, start, glider->push.of_slope, time).velocity, time,
                   &glide->piece);
    glide->piece.engine_velocity[0] = start.velocity;
    glide->piece.engine_velocity[1] = glide->end.velocity;
}

/* How the motion would change with no friction. */
static lsi_motion free_rate(const lsi_glider *glider, lsi_motion motion, ls_vec3 push) {
    return (lsi_motion){lsi_along_footing(&glider->footing, push),
                        scaled(motion.spin, -glider->flight->bounce.angular_damping)};
}

/* How the motion changes. `way` is the direction of the slip at the start of the step, or zero if
 * there was none. Friction keeps to it as the slip runs out, so that it has no jump in the step. */
static lsi_motion rate_of(const lsi_glider *glider, lsi_motion motion, ls_vec3 push, ls_vec3 way) {
    const lsi_footing *footing = &glider->footing;
    lsi_grip grip = grip_of(glider, push, 1);
    lsi_motion rate = free_rate(glider, motion, push);
    if (is_zero(way)) {
        return lsi_rubbed(footing, &grip, rate);
    }
    ls_vec3 slip = slip_of(footing, &grip, motion);
    if (dot(slip, way) > least_speed_of(glider, motion)) {
        way = unit_or(slip, way);
    }
    return with_friction(&grip, rate, scaled(way, -grip.limit));
}

static double exact_duration(const lsi_glider *glider, const lsi_grip *grip, lsi_motion start,
                             lsi_motion rate, ls_vec3 way) {
    const ls_projectile *projectile = glider->flight->projectile;
    const ls_bounce_def *bounce = &glider->flight->bounce;
    double stiffness = coming_stiffness(projectile, airspeed_at(projectile, start.velocity)) +
                       (bounce->inertia > 0 ? bounce->angular_damping : 0);
    double duration = STEP_SHARE / stiffness;
    if (!is_smooth(projectile)) {
        duration =
            smaller(duration, sampling_interval(LSI_RESOLUTION, glider->leg->time) / FORCE_SAMPLES);
    }
    if (is_zero(way)) {
        return duration;
    }
    double slip = length(slip_of(&glider->footing, grip, start));
    ls_vec3 change = slip_of(&glider->footing, grip, rate);
    if (length(across(change, way)) > NO_ACCELERATION * grip->limit) {
        return smaller(duration,
                       SLIP_SHARE * slip / larger(grip->limit * grip->mobility, length(change)));
    }
    return dot(change, way) < 0 ? smaller(duration, slip / -dot(change, way)) : duration;
}

/* Of a Runge-Kutta stage: the ball after `time` at these rates. */
static lsi_motion rate_after(const lsi_glider *glider, lsi_motion motion, ls_vec3 moved,
                             double time, ls_vec3 way) {
    const lsi_leg *leg = glider->leg;
    ls_state state = {add(leg->start.position, moved), motion.velocity};
    lsi_push push = lsi_push_at(glider->flight, state, leg->time + time, glider->budget);
    return rate_of(glider, motion, push.of_velocity, way);
}

static void runge_kutta(const lsi_glider *glider, lsi_motion start, lsi_motion rate, ls_vec3 way,
                        lsi_glide *glide) {
    static const double shares[] = {0.5, 0.5, 1}, weights[] = {1.0 / 3, 1.0 / 3, 1.0 / 6};
    double duration = glide->piece.to;
    lsi_stepper first = {.velocity = start.velocity, .acceleration = rate.velocity};
    lsi_motion stage = start;
    ls_vec3 moved = scaled(start.velocity, duration / 6);
    glide->end = motion_plus(start, rate, duration / 6);
    for (int i = 0; i < 3; i++) {
        double time = shares[i] * duration;
        ls_vec3 stage_moved = scaled(stage.velocity, time);
        stage = motion_plus(start, rate, time);
        rate = rate_after(glider, stage, stage_moved, time, way);
        moved = add_scaled(moved, stage.velocity, weights[i] * duration);
        glide->end = motion_plus(glide->end, rate, weights[i] * duration);
    }
    lsi_stepper last = {
        .offset = moved, .velocity = glide->end.velocity, .acceleration = rate.velocity};
    lsi_fit_quintic(&first, &last, &glide->piece);
    for (int power = 3; power <= piece_degree(&glide->piece); power++) {
        glide->piece.terms[power] = lsi_along_footing(&glider->footing, glide->piece.terms[power]);
    }
}

/* The direction in which the ball slips, or zero. Friction on a slight slip is too stiff to follow,
 * so that is ended at once, unless it is growing anyway. */
static ls_vec3 slip_way(const lsi_glider *glider, lsi_grip grip, lsi_motion *motion, bool *grips) {
    const lsi_footing *footing = &glider->footing;
    ls_vec3 slip = slip_of(footing, &grip, *motion);
    double most_change = grip.limit * grip.mobility;
    *grips = false;
    if (!(grip.limit > 0)) {
        return zero_vector();
    }
    if (length(slip) > larger(sqrt(SLIGHT_SKID * size_of(glider) * most_change),
                              least_speed_of(glider, *motion))) {
        return unit_or(slip, slip);
    }
    ls_vec3 growth = slip_of(footing, &grip, free_rate(glider, *motion, glider->push.of_velocity));
    *grips = length(growth) <= most_change;
    if (*grips || dot(growth, slip) < 0) {
        grip.limit = LSI_INFINITY;
        *motion = lsi_rubbed(footing, &grip, *motion);
    }
    return zero_vector();
}

static void glide_exactly(const lsi_glider *glider, lsi_motion start, double longest,
                          lsi_glide *glide) {
    ls_vec3 push = glider->push.of_velocity;
    lsi_grip grip = grip_of(glider, push, 1);
    ls_vec3 way = slip_way(glider, grip, &start, &glide->grips);
    lsi_motion rate = rate_of(glider, start, push, way);
    if (is_steady(glider, rate)) {
        glide_steadily(start, longest, glide);
        return;
    }
    double duration = smaller(exact_duration(glider, &grip, start, rate, way), longest);
    glide_straight(start.velocity, duration, &glide->piece);
    glide->piece.terms[2] = scaled(rate.velocity, 0.5);
    glide->end = motion_plus(start, rate, duration);
    lsi_motion change = motion_plus(rate_of(glider, glide->end, push, way), rate, -1);
    if (duration > 0 &&
        !(promises(glider->flight->projectile, LSI_PARABOLIC) && is_steady(glider, change))) {
        runge_kutta(glider, start, rate, way, glide);
    }
}

void lsi_glide_on(const lsi_glider *glider, double longest, lsi_glide *glide) {
    const ls_projectile *projectile = glider->flight->projectile;
    spend(glider->budget, GLIDE_TICKS);
    lsi_leg_coast(projectile, glider->leg, &glide->piece);
    lsi_motion start = {lsi_along_footing(&glider->footing, glider->leg->start.velocity),
                        glider->spin};
    if (motion_size(start) <= least_speed_of(glider, start)) {
        start = (lsi_motion){zero_vector(), zero_vector()};
    }
    if (is_stepped(projectile)) {
        glide_stepped(glider, start, longest, glide);
    } else {
        glide_exactly(glider, start, longest, glide);
    }
}
