#include "guidance.h"

#include "intercept.h"

#define STEER_TICKS 4

ls_homing ls_homing_defaults(void) {
    return (ls_homing){.law = LS_HOMING_INTERCEPT, .gain = 3, .cone = LSI_PI};
}

lsi_fault lsi_homing_fault(const ls_homing *homing) {
    if (!is_within(homing->turn_rate, LSI_SPEED)) {
        return fault_in("turn_rate", "turn_rate" LSI_SPEED_RULE);
    }
    if ((unsigned)homing->law > LS_HOMING_NAVIGATION) {
        return fault_in("law", "law is not a known one");
    }
    if (!is_within(homing->gain, LSI_POSITIVE)) {
        return fault_in("gain", "gain" LSI_POSITIVE_RULE);
    }
    return homing->cone >= 0 && homing->cone <= LSI_PI
               ? no_fault()
               : fault_in("cone", "cone must be between 0 and pi radians");
}

const char *ls_homing_check(const ls_homing *homing) {
    return lsi_homing_fault(homing).sentence;
}

/* `nose`, turned toward `goal` by at most `angle`. */
static ls_vec3 turned_toward(ls_vec3 nose, ls_vec3 goal, double angle) {
    ls_vec3 wanted = unit_or(goal, nose);
    double chord = 2 * sin(angle / 2);
    if (distance(wanted, nose) <= chord) {
        return wanted;
    }
    double cosine = 1 - square(chord) / 2;
    double sine = chord * sqrt(1 - square(chord) / 4);
    return add_scaled(scaled(nose, cosine), side_toward(nose, wanted), sine);
}

/* Pure proportional navigation: the nose turns `gain` times as fast as the line of sight does. */
static ls_vec3 navigated(const ls_homing *homing, const lsi_missile *missile, ls_state seen) {
    ls_vec3 passing = add_scaled(seen.velocity, missile->nose, -missile->speed);
    ls_vec3 sight_rate =
        scaled(cross(seen.position, passing), 1 / dot(seen.position, seen.position));
    ls_vec3 swing = cross(sight_rate, missile->nose);
    double angle = smaller(homing->gain * length(swing) * missile->dt, missile->most_turn);
    ls_vec3 side = unit_or(swing, zero_vector());
    return is_zero(side) ? missile->nose
                         : add_scaled(scaled(missile->nose, cos(angle)), side, sin(angle));
}

ls_vec3 lsi_homing_steer(const ls_homing *homing, ls_state missile, const ls_target *target,
                         double dt, lsi_budget *budget) {
    ls_vec3 nose = unit_or(missile.velocity, zero_vector());
    if (is_zero(nose) || !(homing->turn_rate * dt > 0) || !spend(budget, STEER_TICKS)) {
        return missile.velocity;
    }
    double speed = dot(missile.velocity, nose);
    lsi_missile turning = {
        missile.position,          nose, speed,
        speed / homing->turn_rate, dt,   smaller(homing->turn_rate * dt, LSI_PI)};
    ls_state seen = lsi_target_state(target, 0, missile.position, budget);
    double range = length(seen.position);
    if (!(range > 0 && is_sane_vector(seen.velocity)) ||
        (homing->cone < LSI_PI && dot(seen.position, nose) < cos(homing->cone) * range)) {
        return missile.velocity;
    }
    if (homing->law == LS_HOMING_NAVIGATION) {
        return scaled(navigated(homing, &turning, seen), speed);
    }
    ls_vec3 goal = homing->law == LS_HOMING_PURSUIT
                       ? seen.position
                       : lsi_intercept_goal(&turning, target, seen, budget);
    return scaled(turned_toward(nose, goal, turning.most_turn), speed);
}

ls_status ls_homing_steer(const ls_homing *homing, ls_state missile, const ls_target *target,
                          double dt, ls_vec3 *velocity) {
    if (!(homing && target && velocity) || ls_homing_check(homing) || !is_sane_size(dt) ||
        !is_sane_vector(missile.position) || !is_sane_vector(missile.velocity) ||
        is_zero(missile.velocity) || !lsi_target_is_sane(target)) {
        return LS_INVALID;
    }
    lsi_budget budget = budget_of(LSI_DEFAULT_WORK);
    *velocity = lsi_homing_steer(homing, missile, target, dt, &budget);
    return LS_OK;
}
