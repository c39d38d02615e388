/* Making a projectile: the checks between its keys, and what follows from them. */
#include "projectile_def.h"

#include "../math/quadratic.h"
#include "projectile_keys.h"
#include "step_rule.h"

#define DEFAULT_LIFETIME 600.0

typedef struct drag_range {
    double least, most;
} drag_range;

static drag_range drag_range_of(const ls_projectile_def *def) {
    const ls_drag_curve *curve = &def->drag_curve;
    drag_range range = {curve->count > 0 ? LSI_INFINITY : def->quadratic_drag, def->quadratic_drag};
    for (int i = 0; i < curve->count; i++) {
        range.least = smaller(range.least, curve->points[i].drag * curve->drag_unit);
        range.most = larger(range.most, curve->points[i].drag * curve->drag_unit);
    }
    return range;
}

static double strongest_pull_of(const ls_projectile_def *def, ls_vec3 further) {
    ls_vec3 rest = add(def->acceleration, further);
    return larger(length(add(rest, def->gravity)),
                  length(add_scaled(rest, def->gravity, def->fall_gravity)));
}

/* A step must not take half of the airspeed or more. */
static bool is_unstable_at(const ls_projectile_def *def, double airspeed) {
    return def->engine.order != LS_EXACT && def->step * drag_range_of(def).most * airspeed >= 0.5;
}

/* The airspeed at which drag and damping balance a pull of this strength. */
static double settled_airspeed(double drag, double damping, double pull) {
    return pull > 0 ? falling_root(pull, -damping, -drag) : 0;
}

static lsi_fault check_steps(const ls_projectile_def *def) {
    if (def->step == LS_UNSET) {
        return fault_in("engine", "this engine needs a step");
    }
    if (def->step < 1 / LS_LARGEST) {
        return fault_in("step", "step is too small");
    }
    if (def->lifetime > LS_MAX_STEPS * def->step * (1 + 4 * DBL_EPSILON)) {
        return fault_in("lifetime step", "lifetime is more than a million times the step");
    }
    if (!(lsi_step_rule_for(def->engine, def->damping, def->step).keep > 1 / LS_LARGEST)) {
        return fault_in(
            "damping step engine",
            "damping is unstable at this step: the engine would stop or reverse the shot at once");
    }
    if (def->speed < LSI_INFINITY &&
        is_unstable_at(def, larger(def->speed, 0) + length(def->wind))) {
        return fault_in("quadratic_drag step speed",
                        "quadratic_drag is unstable at this step and speed: "
                        "step * quadratic_drag * airspeed must be below 0.5 at launch");
    }
    double pull = strongest_pull_of(def, scaled(def->wind, -def->damping)) + def->thrust;
    double drag = drag_range_of(def).most;
    if (drag > 0 && is_unstable_at(def, settled_airspeed(drag, def->damping, pull))) {
        return fault_in("quadratic_drag step gravity thrust",
                        "quadratic_drag is unstable at this step and gravity: "
                        "step * quadratic_drag * airspeed must be below 0.5 at terminal speed");
    }
    return no_fault();
}

static lsi_fault check_phases(const ls_projectile_def *def) {
    if (def->drag_curve.count != 0) {
        const char *sentence = def->quadratic_drag != 0
                                   ? "quadratic_drag is a number or a curve, not both"
                                   : ls_drag_curve_check(&def->drag_curve);
        if (sentence) {
            return fault_in("quadratic_drag", sentence);
        }
    }
    if (def->thrust == 0 && def->burn != LS_UNSET) {
        return fault_in("burn thrust", "burn needs thrust, the motor that burns");
    }
    if (def->thrust == 0 && def->thrust_along != LS_ALONG_HEADING) {
        return fault_in("thrust_along thrust", "thrust_along needs thrust");
    }
    if (is_zero(def->gravity) && def->fall_clamp != LS_UNSET) {
        return fault_in("fall_clamp gravity",
                        "fall_clamp needs gravity, to know which way is down");
    }
    if (is_zero(def->gravity) && def->fall_gravity != 1) {
        return fault_in("fall_gravity gravity", "fall_gravity needs gravity, which it multiplies");
    }
    return no_fault();
}

lsi_fault lsi_projectile_fault(const ls_projectile_def *def) {
    lsi_fault fault = lsi_key_fault(def);
    fault = fault.sentence ? fault : check_phases(def);
    if (fault.sentence) {
        return fault;
    }
    if ((unsigned)def->engine.order > LS_MOVE_DAMP_ACCELERATE ||
        (unsigned)def->engine.damping > LS_DAMPING_EXP) {
        return fault_in("engine", "engine is not a known one");
    }
    if (!is_zero(def->wind) && def->quadratic_drag == 0 && def->drag_curve.count == 0 &&
        is_zero(def->magnus)) {
        return fault_in("wind quadratic_drag magnus acceleration",
                        "wind does nothing without quadratic_drag or magnus; "
                        "for a steady push, use acceleration");
    }
    if (!is_zero(def->size) && !(def->size.x > 0 && def->size.y > 0 && def->size.z >= 0)) {
        return fault_in("size", "size must be above zero on each axis");
    }
    if (!is_zero(def->size) && def->radius > 0) {
        return fault_in("radius size", "radius makes it a ball and size a box: give only one");
    }
    if (def->max_speed != LS_UNSET && def->speed > def->max_speed) {
        return fault_in("speed max_speed", "speed is above max_speed");
    }
    if (def->engine.order != LS_EXACT) {
        return check_steps(def);
    }
    return def->step == LS_UNSET
               ? no_fault()
               : fault_in("step engine", "step needs an engine other than \"exact\"");
}

const char *ls_projectile_check(const ls_projectile_def *def) {
    return lsi_projectile_fault(def).sentence;
}

bool lsi_can_be_unstable(const ls_projectile *projectile) {
    return is_stepped(projectile) && projectile->most_drag > 0;
}

bool lsi_is_stable_up_to(const ls_projectile *projectile, ls_vec3 inherited, double speed) {
    return !is_unstable_at(&projectile->def, distance(inherited, projectile->def.wind) + speed);
}

ls_projectile lsi_uncapped(const ls_projectile *projectile) {
    ls_projectile uncapped = *projectile;
    uncapped.def.max_speed = LS_UNSET;
    return uncapped;
}

const char *ls_launch_check(const ls_projectile *projectile, ls_vec3 velocity) {
    if (is_unstable_at(&projectile->def, distance(velocity, projectile->def.wind))) {
        return "quadratic_drag is unstable at this step and velocity: "
               "step * quadratic_drag * airspeed must be below 0.5 at launch";
    }
    return NULL;
}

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
    for (int i = 0; i < 56 && airspeed > 0 && !is_zero(def->magnus); i++) {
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
    drag_range range = drag_range_of(def);
    made->least_drag = range.least;
    made->most_drag = range.most;
    made->typical_drag = curve->count > 0 && def->speed > 0
                             ? ls_drag_curve_at(curve, 0.8 * def->speed)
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
