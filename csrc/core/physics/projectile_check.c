#include "projectile_check.h"

#include "force_range.h"
#include "projectile_keys.h"
#include "step_rule.h"

/* A step must not take half of the airspeed or more. */
static bool is_unstable_at(double step, double drag, double airspeed) {
    return step * drag * airspeed >= 0.5;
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
    double drag = drag_range_of(def).most;
    if (def->speed < LSI_INFINITY &&
        is_unstable_at(def->step, drag, larger(def->speed, 0) + length(def->wind))) {
        return fault_in("quadratic_drag step speed",
                        "quadratic_drag is unstable at this step and speed: "
                        "step * quadratic_drag * airspeed must be below 0.5 at launch");
    }
    double pull = strongest_pull_of(def, scaled(def->wind, -def->damping)) + def->thrust;
    if (drag > 0 && is_unstable_at(def->step, drag, settled_airspeed(drag, def->damping, pull))) {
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
    return !is_unstable_at(step_of(projectile), projectile->most_drag,
                           distance(inherited, projectile->def.wind) + speed);
}

const char *ls_launch_check(const ls_projectile *projectile, ls_vec3 velocity) {
    if (!lsi_is_stable_up_to(projectile, velocity, 0)) {
        return "quadratic_drag is unstable at this step and velocity: "
               "step * quadratic_drag * airspeed must be below 0.5 at launch";
    }
    return NULL;
}
