#include "envelope.h"

#include "forces.h"
#include "phased_bound.h"
#include "travel_bound.h"

#define ROUNDING_ALLOWANCE (1 + 1e-9)

/* In air the reference flies at terminal velocity. Drag draws any two velocities together, at a
 * rate of at least drag / 2 times the sum of their airspeeds, and spin only turns the difference
 * between them. */
static void bound_air(lsi_envelope *bound, double speed) {
    const ls_projectile *projectile = bound->projectile;
    const ls_projectile_def *def = &projectile->def;
    bound->velocity = projectile->terminal;
    bound->difference = speed + distance(bound->inherited, projectile->terminal);
    bound->launch_speed = speed + length(bound->inherited);
    double airspeed = distance(projectile->terminal, def->wind);
    bound->settling = def->quadratic_drag * airspeed / 2 + def->damping;
    if (def->quadratic_drag == 0 && def->damping == 0) {
        ls_vec3 axis = spin_axis(projectile);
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
    bound->difference *= ROUNDING_ALLOWANCE;
}

typedef struct spread {
    double radius, rate;
} spread;

static spread decaying(double difference, double settling, double time) {
    double change = expm1(-settling * time);
    return (spread){difference * (settling != 0 ? -change / settling : time),
                    difference * (1 + change)};
}

static spread air_spread(const lsi_envelope *bound, double time) {
    const ls_projectile *projectile = bound->projectile;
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

ls_vec3 lsi_envelope_centre(const lsi_envelope *bound, double time) {
    const ls_projectile *projectile = bound->projectile;
    if (!has_closed_form(projectile)) {
        return body_state(&(ls_body){zero_vector(), bound->velocity, bound->acceleration}, time)
            .position;
    }
    lsi_linear linear = lsi_linear_at(projectile, time);
    return linear_state(projectile, &linear, (ls_state){zero_vector(), bound->inherited}).position;
}

static double linear_furthest(const lsi_envelope *bound, ls_vec3 axis, double from, double to) {
    const ls_projectile *projectile = bound->projectile;
    lsi_linear first = lsi_linear_at(projectile, from);
    lsi_linear last = lsi_linear_at(projectile, to);
    double speed = bound->difference + dot(bound->inherited, axis);
    double pull = dot(projectile->pull, axis);
    if (speed >= 0 && pull <= 0) {
        double slope = speed * first.coast_rate + pull * first.fall_rate;
        double rise = smaller(slope * (to - from), speed * (last.coast - first.coast));
        return speed * first.coast + pull * first.fall + larger(rise, 0);
    }
    return larger(speed * first.coast, speed * last.coast) +
           larger(pull * first.fall, pull * last.fall);
}

static double air_furthest(const lsi_envelope *bound, ls_vec3 axis, double from, double to) {
    const ls_projectile *projectile = bound->projectile;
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

/* With phases the reference stays at the launch, and shots are bounded in distance and height. */
static double phased_furthest(const lsi_envelope *bound, ls_vec3 axis, double from, double to) {
    const ls_projectile *projectile = bound->projectile;
    double travel = lsi_travel_bound(projectile, bound->launch_speed, to);
    return is_zero(sub(axis, projectile->up))
               ? smaller(lsi_phased_height(projectile, bound->launch_speed, from), travel)
               : travel;
}

lsi_envelope lsi_envelope_of(const ls_projectile *projectile, ls_vec3 inherited, double speed) {
    LSI_ASSERT(promises(projectile, LSI_BOUNDED));
    lsi_envelope bound = {.projectile = projectile, .inherited = inherited, .difference = speed};
    if (projectile->has_phases) {
        bound.launch_speed = speed + length(inherited);
    } else if (!has_closed_form(projectile)) {
        bound_air(&bound, speed);
    }
    return bound;
}

double lsi_envelope_furthest(const lsi_envelope *bound, ls_vec3 axis, double from, double to) {
    if (bound->projectile->has_phases) {
        return phased_furthest(bound, axis, from, to);
    }
    return bound->slack + (has_closed_form(bound->projectile)
                               ? linear_furthest(bound, axis, from, to)
                               : air_furthest(bound, axis, from, to));
}

bool lsi_envelope_narrow_axis(const lsi_envelope *bound, ls_vec3 away, ls_vec3 *axis) {
    const ls_projectile_def *def = &bound->projectile->def;
    if (bound->projectile->has_phases) {
        *axis = bound->projectile->up;
        return !is_zero(*axis);
    }
    if (is_zero(def->magnus) || def->quadratic_drag > 0) {
        return false;
    }
    *axis = unit_or(across(away, spin_axis(bound->projectile)), unit_or(away, vec3(1, 0, 0)));
    return true;
}
