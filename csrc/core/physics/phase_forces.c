#include "phase_forces.h"

/* What rounding may leave of a force that cancels, as a share of it. */
#define FORCE_BLUR 1e-12

/* A motor that follows the velocity is turned at once by any other force, unless that is in line
 * with its heading. The brake then holds the shot, or only slows it. */
static ls_vec3 push_from_rest(const lsi_phase *phase, ls_vec3 other) {
    double braking = phase->projectile->def.braking;
    ls_vec3 first = add_scaled(other, phase->heading, phase->thrust);
    bool is_in_line = length(cross(other, phase->heading)) <= FORCE_BLUR * length(other);
    ls_vec3 way = unit_or(is_in_line ? first : other, zero_vector());
    double gain = length(first) > braking ? phase->thrust + dot(other, way) - braking : 0;
    return scaled(way, larger(gain, 0));
}

/* Takes out whatever would pass a clamp that the flight is at. */
static ls_vec3 held_push(const lsi_phase *phase, ls_vec3 velocity, ls_vec3 push) {
    ls_vec3 up = phase->projectile->up;
    ls_vec3 held = push;
    if (phase->holds_speed) {
        held =
            add_scaled(push, velocity, -larger(dot(push, velocity), 0) / dot(velocity, velocity));
    }
    if (!(phase->holds_fall && dot(held, up) < 0)) {
        return held;
    }
    ls_vec3 level = unit_or(across(velocity, up), zero_vector());
    held = across(push, up);
    return phase->holds_speed ? add_scaled(held, level, -larger(dot(held, level), 0)) : held;
}

static ls_vec3 added_gravity(const ls_projectile *projectile) {
    return scaled(projectile->def.gravity, projectile->def.fall_gravity - 1);
}

/* A flight that hovers gets as much of `fall_gravity` as keeps it level. */
LSI_INLINE ls_vec3 hovering_push(const lsi_phase *phase, ls_vec3 push) {
    if (!phase->hovers) {
        return push;
    }
    ls_vec3 up = phase->projectile->up;
    double lift = dot(added_gravity(phase->projectile), up);
    return add_scaled(push, up, clamped(-dot(push, up), 0, lift));
}

LSI_INLINE ls_vec3 free_push(lsi_phase *phase, ls_vec3 offset, ls_vec3 velocity, double time) {
    const ls_projectile *projectile = phase->projectile;
    ls_vec3 push = add_scaled(phase->pull, velocity, -projectile->def.damping);
    if (phase->feels_air) {
        push = add(push, air_push(projectile, &phase->drag, velocity));
    }
    if (!promises(projectile, LSI_BUILT_IN)) {
        ls_state state = {add(phase->origin, offset), velocity};
        push = add(push, lsi_further_acceleration(projectile, state, time));
    }
    if (phase->thrust == 0 && projectile->def.braking == 0) {
        return push;
    }
    double speed = length(velocity);
    if (!(speed > 0)) {
        return is_zero(phase->way)
                   ? push_from_rest(phase, hovering_push(phase, push))
                   : add_scaled(push, phase->way, phase->thrust - projectile->def.braking);
    }
    /* Past a stop the force keeps its direction. */
    speed = dot(velocity, phase->way) < 0 ? -speed : speed;
    return add_scaled(push, velocity, (phase->thrust - projectile->def.braking) / speed);
}

ls_vec3 lsi_phase_acceleration(lsi_phase *phase, ls_vec3 offset, ls_vec3 velocity, double time) {
    ls_vec3 push = hovering_push(phase, free_push(phase, offset, velocity, time));
    return phase->holds_speed || phase->holds_fall ? held_push(phase, velocity, push) : push;
}

/* Decides whether `fall_gravity` acts. At the top of an arc that depends on the forces: if the shot
 * sinks without it and rises with it, the flight stays level (a sliding mode, after Filippov). */
static void choose_gravity(lsi_phase *phase, const lsi_stepper *stepper, double slack) {
    const ls_projectile *projectile = phase->projectile;
    double falling = falling_speed(projectile, stepper->velocity);
    phase->is_falling = falling > 0;
    if (fabs(falling) <= slack) {
        ls_vec3 light = free_push(phase, stepper->offset, stepper->velocity, stepper->time);
        if (is_zero(stepper->velocity)) {
            /* The brake of a shot at rest opposes whichever push wins, so it has no say in that. */
            light = add_scaled(light, unit_or(light, zero_vector()), projectile->def.braking);
        }
        double sinking = falling_speed(projectile, light);
        double heavy = sinking + falling_speed(projectile, added_gravity(projectile));
        phase->is_falling = sinking > 0 && heavy > 0;
        phase->hovers = sinking > 0 && heavy <= 0;
    }
    if (phase->is_falling) {
        phase->pull = add(phase->pull, added_gravity(projectile));
    }
}

void lsi_enter_phase(const ls_projectile *projectile, lsi_stepper *stepper, double slack,
                     lsi_phase *phase) {
    const ls_projectile_def *def = &projectile->def;
    ls_vec3 velocity = within_clamps(projectile, stepper->velocity);
    *phase = (lsi_phase){projectile,
                         stepper->origin,
                         stepper->heading,
                         projectile->pull,
                         .ends = LSI_INFINITY,
                         .drag = drag_stretch_for(projectile, velocity),
                         .feels_air = feels_air(projectile)};
    if (is_burning(projectile, stepper->time)) {
        phase->ends = projectile->burn;
        if (thrusts_along_velocity(projectile)) {
            phase->thrust = def->thrust;
        } else {
            phase->pull = add_scaled(phase->pull, stepper->heading, def->thrust);
        }
    }
    double speed = length(velocity);
    if (phase->thrust > 0 || has_brake(projectile)) {
        velocity = speed > slack ? velocity : zero_vector();
        phase->way = unit_or(velocity, zero_vector());
    }
    stepper->velocity = velocity;
    if (has_heavy_fall(projectile)) {
        choose_gravity(phase, stepper, slack);
    }
    ls_vec3 push = lsi_phase_acceleration(phase, stepper->offset, velocity, stepper->time);
    phase->holds_speed = speed >= projectile->speed_clamp - slack;
    phase->holds_fall = falling_speed(projectile, velocity) >= projectile->fall_clamp - slack;
    if (phase->holds_speed || phase->holds_fall) {
        /* It is held only by a clamp that it is not leaving. */
        push = held_push(phase, velocity, push);
        double rounding = FORCE_BLUR * (length(phase->pull) + length(push) + phase->thrust);
        phase->holds_speed &= dot(push, velocity) >= -rounding * speed;
        phase->holds_fall &= falling_speed(projectile, push) >= -rounding;
    }
    stepper->acceleration = push;
}

int lsi_phase_edges(const lsi_phase *phase, ls_vec3 velocity, ls_vec3 acceleration,
                    lsi_edge *edges) {
    const ls_projectile *projectile = phase->projectile;
    double falling = falling_speed(projectile, velocity);
    double sinking = falling_speed(projectile, acceleration);
    int count = 0;
    if (!phase->holds_speed && projectile->speed_clamp < LSI_INFINITY) {
        double speed = length(velocity);
        edges[count++] =
            (lsi_edge){speed - projectile->speed_clamp,
                       speed > 0 ? dot(velocity, acceleration) / speed : length(acceleration)};
    }
    if (!phase->holds_fall && projectile->fall_clamp < LSI_INFINITY) {
        edges[count++] = (lsi_edge){falling - projectile->fall_clamp, sinking};
    }
    if (!phase->hovers && has_heavy_fall(projectile)) {
        edges[count++] =
            phase->is_falling ? (lsi_edge){-falling, -sinking} : (lsi_edge){falling, sinking};
    }
    if (!is_zero(phase->way)) {
        edges[count++] = (lsi_edge){-dot(velocity, phase->way), -dot(acceleration, phase->way)};
    }
    return count;
}
