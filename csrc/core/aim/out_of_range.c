#include "out_of_range.h"

#include "../physics/linear_flight.h"
#include "../physics/step_rule.h"
#include "../physics/travel_bound.h"

/* Every shot is within `spread(time) + slack` of one reference flight. */
typedef struct envelope {
    lsi_problem *problem;
    double difference; /* the most by which a launch velocity differs from the reference's */
    double slack;

    /* In air. */
    ls_vec3 velocity, acceleration; /* of the reference */
    double settling;                /* the least rate at which the difference dies away */
    double launch_speed;            /* at most */
} envelope;

/* In air the reference flies at terminal velocity. Drag draws any two velocities together, at a
 * rate of at least drag / 2 times the sum of their airspeeds, and spin only turns their difference.
 */
static void bound_air(envelope *bound, double speed) {
    const lsi_problem *problem = bound->problem;
    const ls_projectile *projectile = problem->projectile;
    const ls_projectile_def *def = &projectile->def;
    bound->velocity = projectile->terminal;
    bound->difference = speed + distance(problem->inherited, projectile->terminal);
    bound->launch_speed = speed + length(problem->inherited);
    double airspeed = distance(projectile->terminal, def->wind);
    bound->settling = def->quadratic_drag * airspeed / 2 + def->damping;
    if (def->quadratic_drag == 0 && def->damping == 0) {
        ls_vec3 axis = unit_or(def->magnus, zero_vector());
        bound->acceleration = scaled(axis, dot(projectile->pull, axis));
    }
    if (is_stepped(projectile)) {
        /* An engine moves by a blend of two velocities, and its steps let spin gain speed. */
        const lsi_step_rule *rule = &projectile->rule;
        double blend = rule->move_keep + rule->move_push * def->step * steady_damping(projectile);
        double turn = def->step * length(def->magnus);
        bound->velocity = scaled(bound->velocity, blend);
        bound->settling = rule->push * def->quadratic_drag * airspeed / 2 +
                          (rule->decay - square(turn / rule->keep) / 2) * rule->per_second;
        bound->difference *= 1 + turn;
        bound->slack +=
            def->step * (bound->difference + length(bound->acceleration) * def->lifetime);
    }
    bound->difference *= 1 + 1e-9;
}

typedef struct spread {
    double radius, rate;
} spread;

static spread decaying(double difference, double settling, double time) {
    double change = expm1(-settling * time);
    return (spread){difference * (settling != 0 ? -change / settling : time),
                    difference * (1 + change)};
}

static spread air_spread(const envelope *bound, double time) {
    const ls_projectile *projectile = bound->problem->projectile;
    double half_drag = projectile->def.quadratic_drag / 2;
    if (is_stepped(projectile)) {
        half_drag *= is_zero(projectile->def.magnus) ? projectile->rule.push : 0;
    }
    /* A difference above the terminal airspeed is its own bound on the sum of the airspeeds. */
    if (!(half_drag * bound->difference > bound->settling && half_drag > 0)) {
        return decaying(bound->difference, bound->settling, time);
    }
    double fast_time = smaller(1 / bound->settling - 1 / (half_drag * bound->difference), time);
    double loss = half_drag * bound->difference * fast_time;
    spread rest = decaying(bound->difference / (1 + loss), bound->settling, time - fast_time);
    return (spread){log1p(loss) / half_drag + rest.radius, rest.rate};
}

/* The reference's position. */
static ls_vec3 centre_at(const envelope *bound, double time) {
    const ls_projectile *projectile = bound->problem->projectile;
    if (!has_closed_form(projectile)) {
        return body_state(&(ls_body){zero_vector(), bound->velocity, bound->acceleration}, time)
            .position;
    }
    lsi_linear linear = lsi_linear_at(projectile, time);
    return linear_state(projectile, &linear, (ls_state){zero_vector(), bound->problem->inherited})
        .position;
}

static double linear_furthest(const envelope *bound, ls_vec3 axis, double from, double to) {
    const ls_projectile *projectile = bound->problem->projectile;
    lsi_linear first = lsi_linear_at(projectile, from);
    lsi_linear last = lsi_linear_at(projectile, to);
    double speed = bound->difference + dot(bound->problem->inherited, axis);
    double pull = dot(projectile->pull, axis);
    if (speed >= 0 && pull <= 0) {
        double slope = speed * first.coast_rate + pull * first.fall_rate;
        double rise = smaller(slope * (to - from), speed * (last.coast - first.coast));
        return speed * first.coast + pull * first.fall + larger(rise, 0);
    }
    return larger(speed * first.coast, speed * last.coast) +
           larger(pull * first.fall, pull * last.fall);
}

static double air_furthest(const envelope *bound, ls_vec3 axis, double from, double to) {
    const ls_projectile *projectile = bound->problem->projectile;
    double speed = dot(bound->velocity, axis);
    double pull = dot(bound->acceleration, axis) / 2;
    double fall = larger(pull * square(from), pull * square(to));
    spread last = air_spread(bound, to);
    double widest = last.radius;
    if (projectile->def.quadratic_drag == 0) {
        /* Spin alone keeps shots in circles about its axis. */
        double spin = length(projectile->def.magnus);
        double along = fabs(dot(axis, projectile->def.magnus)) / spin;
        double turning = spin * (is_stepped(projectile) ? projectile->rule.push : 1);
        double circle = (bound->difference + larger(last.rate, bound->difference)) / turning;
        widest = smaller(widest, along * widest + circle);
    }
    double furthest = larger(speed * from, speed * to) + widest;
    if (bound->settling >= 0) {
        spread first = air_spread(bound, from);
        double by_tangent =
            speed * from + first.radius + larger(speed + first.rate, 0) * (to - from);
        furthest = smaller(furthest, by_tangent);
    }
    /* Early on, the plain bound on distance is the tighter one. */
    return smaller(furthest + fall, lsi_travel_bound(projectile, bound->launch_speed, to));
}

/* Whether a plane square to `axis` keeps the target from every shot, between two times. */
static bool is_apart(const envelope *bound, ls_vec3 axis, double from, double to) {
    lsi_problem *problem = bound->problem;
    problem->work += LSI_CALLBACK_WORK;
    double furthest = has_closed_form(problem->projectile) ? linear_furthest(bound, axis, from, to)
                                                           : air_furthest(bound, axis, from, to);
    double least = lsi_target_least_along(problem->target, problem->delay + from,
                                          problem->delay + to, problem->origin, axis);
    return least - furthest > bound->slack + 1e-9 * (fabs(least) + fabs(furthest));
}

double lsi_first_in_range(lsi_problem *problem, double speed, double margin, double time) {
    const ls_projectile *projectile = problem->projectile;
    double lifetime = projectile->def.lifetime;
    speed += length(problem->spin) * problem->arm_size;
    envelope bound = {problem, speed, .slack = margin + problem->arm_size + 4 * problem->blur};
    if (!has_closed_form(projectile)) {
        bound_air(&bound, speed);
    }
    ls_target_kind kind = problem->target->kind;
    bool is_bounded = kind != LS_TARGET_FUNCTION && kind != LS_TARGET_FLIGHT;

    double span = time > 0 ? time
                           : length(problem->start.position) /
                                 (speed + distance(problem->start.velocity, problem->inherited));
    while (!must_stop(problem)) {
        ls_vec3 away = sub(target_after(problem, time).position, centre_at(&bound, time));
        ls_vec3 axis = unit_or(away, vec3(1, 0, 0));
        ls_vec3 off_spin =
            unit_or(across(away, unit_or(projectile->def.magnus, zero_vector())), axis);
        if (!has_closed_form(projectile) && projectile->def.quadratic_drag == 0 &&
            is_apart(&bound, off_spin, time, time)) {
            axis = off_spin;
        }
        if (is_bounded && time > 0 && is_apart(&bound, axis, time, lifetime)) {
            return LSI_INFINITY;
        }
        /* A hop shorter than the scan's own step saves nothing. */
        double smooth = lsi_smooth_after(problem, time) - time;
        double least_span = smaller(smaller(smooth, larger(time, span) / 4), lifetime - time);
        span = is_bounded ? larger(span, least_span) : smaller(span, smooth);
        while (!is_apart(&bound, axis, time, smaller(time + span, lifetime))) {
            span = smaller(span, lifetime - time) / 2;
            if (!(span >= least_span && span > 1e-6 * time && span > 0)) {
                return time;
            }
        }
        time += span;
        span *= 2;
        if (!(time < lifetime)) {
            return LSI_INFINITY;
        }
    }
    return time;
}
