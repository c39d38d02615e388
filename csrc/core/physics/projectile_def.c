/* Making a projectile: the checks between its keys, and what follows from them. */
#include "projectile_def.h"

#include "../math/quadratic.h"
#include "projectile_keys.h"
#include "step_rule.h"

#define DEFAULT_LIFETIME 600.0

/* A step must not take half of the airspeed or more. */
static bool is_unstable_at(const ls_projectile_def *def, double airspeed) {
    return def->engine.order != LS_EXACT && def->step * def->quadratic_drag * airspeed >= 0.5;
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
    ls_vec3 pull = add_scaled(add(def->gravity, def->acceleration), def->wind, -def->damping);
    if (def->quadratic_drag > 0 &&
        is_unstable_at(def, settled_airspeed(def->quadratic_drag, def->damping, length(pull)))) {
        return fault_in("quadratic_drag step gravity",
                        "quadratic_drag is unstable at this step and gravity: "
                        "step * quadratic_drag * airspeed must be below 0.5 at terminal speed");
    }
    return no_fault();
}

lsi_fault lsi_projectile_fault(const ls_projectile_def *def) {
    lsi_fault fault = lsi_key_fault(def);
    if (fault.sentence) {
        return fault;
    }
    if ((unsigned)def->engine.order > LS_MOVE_DAMP_ACCELERATE ||
        (unsigned)def->engine.damping > LS_DAMPING_EXP) {
        return fault_in("engine", "engine is not a known one");
    }
    if (!is_zero(def->wind) && def->quadratic_drag == 0 && is_zero(def->magnus)) {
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
    return is_stepped(projectile) && projectile->def.quadratic_drag > 0;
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

static ls_vec3 terminal_velocity(const ls_projectile *projectile) {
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
    if (!has_closed_form(&made) && promises(&made, LSI_SMOOTH)) {
        made.terminal = terminal_velocity(&made);
    }
    *projectile = made;
    return LS_OK;
}

double ls_drag_from_shape(double mass, double diameter, double coefficient, double density) {
    double area = LSI_PI * square(diameter) / 4;
    return density * coefficient * area / (2 * mass);
}

double ls_drag_from_terminal_speed(double terminal_speed, double gravity) {
    return gravity / square(terminal_speed);
}
