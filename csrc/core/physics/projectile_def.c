#include "projectile_def.h"

#include "force_range.h"
#include "projectile_keys.h"
#include "step_rule.h"

#define DEFAULT_LIFETIME 600.0

/* A drag curve's typical value is read at this share of the muzzle speed. */
#define TYPICAL_SPEED_SHARE 0.8

/* Enough halvings of an error to use every bit of a double. */
#define TERMINAL_ROUNDS 56

/* Solves resistance * v - magnus x v = pull. With no resistance, nothing balances the pull along
 * the spin's axis, and that part is left out. */
static ls_vec3 balanced_velocity(ls_vec3 pull, ls_vec3 magnus, double resistance) {
    ls_vec3 sideways = across(pull, unit_or(magnus, zero_vector()));
    double stiffness = square(resistance) + dot(magnus, magnus);
    ls_vec3 velocity = scaled(add_scaled(cross(magnus, pull), sideways, resistance), 1 / stiffness);
    return resistance > 0 ? add_scaled(velocity, sub(pull, sideways), 1 / resistance) : velocity;
}

/* Only smooth flights through air have a use for it. Zero for any other. */
static ls_vec3 terminal_velocity(const ls_projectile *projectile) {
    if (has_closed_form(projectile) || !promises(projectile, LSI_SMOOTH)) {
        return zero_vector();
    }
    const ls_projectile_def *def = &projectile->def;
    double drag = def->quadratic_drag;
    double damping = steady_damping(projectile);
    ls_vec3 pull = add_scaled(projectile->pull, def->wind, -damping);
    if (is_zero(pull)) {
        return def->wind;
    }
    double airspeed = drag > 0 ? settled_airspeed(drag, damping, length(pull)) : 0;
    /* Spin lowers it. Each geometric mean with the speed that it implies halves the error. */
    for (int i = 0; i < TERMINAL_ROUNDS && airspeed > 0 && !is_zero(def->magnus); i++) {
        ls_vec3 implied = balanced_velocity(pull, def->magnus, damping + drag * airspeed);
        airspeed = sqrt(airspeed * length(implied));
    }
    return add(def->wind, balanced_velocity(pull, def->magnus, damping + drag * airspeed));
}

/* An engine's motor is on for each step that starts before the burn ends. */
static double burn_of(const ls_projectile_def *def) {
    if (def->burn == LS_UNSET || def->engine.order == LS_EXACT) {
        return def->burn == LS_UNSET ? LSI_INFINITY : def->burn;
    }
    double steps = ceil(def->burn / def->step);
    steps -= (steps - 1) * def->step >= def->burn;
    steps += steps * def->step < def->burn;
    return steps * def->step;
}

static void describe_phases(ls_projectile *made) {
    const ls_projectile_def *def = &made->def;
    const ls_drag_curve *curve = &def->drag_curve;
    made->has_phases = def->thrust > 0 || def->braking > 0 || def->speed_clamp > 0 ||
                       def->fall_clamp > 0 || def->fall_gravity != 1 || curve->count > 0;
    made->strongest_pull = strongest_pull_of(def, zero_vector());
    made->burn = burn_of(def);
    made->speed_clamp = def->speed_clamp > 0 ? def->speed_clamp : LSI_INFINITY;
    made->fall_clamp = def->fall_clamp > 0 ? def->fall_clamp : LSI_INFINITY;
    lsi_drag_range range = drag_range_of(def);
    made->least_drag = range.least;
    made->most_drag = range.most;
    made->typical_drag = curve->count > 0 && def->speed > 0
                             ? ls_drag_curve_at(curve, TYPICAL_SPEED_SHARE * def->speed)
                             : (range.least + range.most) / 2;
}

ls_status ls_projectile_init(ls_projectile *projectile, const ls_projectile_def *def) {
    if (ls_projectile_check(def)) {
        return LS_INVALID;
    }
    ls_projectile made = {.def = *def};
    bool stepped = is_stepped(&made);
    if (stepped) {
        made.rule = lsi_step_rule_for(def->engine, def->damping, def->step);
    }
    if (def->lifetime == LS_UNSET) {
        made.def.lifetime =
            stepped ? smaller(DEFAULT_LIFETIME, LS_MAX_STEPS * def->step) : DEFAULT_LIFETIME;
    }
    made.pull = add(def->gravity, def->acceleration);
    made.up = unit_or(sub(zero_vector(), def->gravity), zero_vector());
    made.promises = lsi_kept_promises(def);
    describe_phases(&made);
    made.terminal = terminal_velocity(&made);
    *projectile = made;
    return LS_OK;
}

ls_projectile lsi_uncapped(const ls_projectile *projectile) {
    ls_projectile uncapped = *projectile;
    uncapped.def.max_speed = LS_UNSET;
    return uncapped;
}

ls_projectile lsi_in_still_air(const ls_projectile *projectile) {
    ls_projectile calm = *projectile;
    calm.def.wind = zero_vector();
    calm.terminal = terminal_velocity(&calm);
    return calm;
}

double ls_drag_from_shape(double mass, double diameter, double coefficient, double density) {
    double area = LSI_PI * square(diameter) / 4;
    return density * coefficient * area / (2 * mass);
}

double ls_drag_from_terminal_speed(double terminal_speed, double gravity) {
    return gravity / square(terminal_speed);
}
