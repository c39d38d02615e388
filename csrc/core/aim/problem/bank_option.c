#include "bank_option.h"

#include "../../physics/facts.h"
#include "../../physics/step_rule.h"
#include "../../physics/travel_bound.h"

ls_bank ls_bank_defaults(void) {
    return (ls_bank){.most = 1, .restitution = 1};
}

/* The other modes pick a shot by its whole flight, which a bounce breaks in two. */
static bool bank_suits_mode(ls_aim_mode mode) {
    return mode == LS_AIM_FIXED_SPEED || mode == LS_AIM_ELEVATION || mode == LS_AIM_GROUND_SPEED;
}

lsi_fault lsi_bank_fault(const ls_projectile *projectile, const ls_aim_options *options) {
    const ls_bank *bank = options->bank;
    if (bank->most < 0 || bank->most > LS_MAX_BANK_BOUNCES) {
        return fault_in("bank", "a bank's most is negative or past its limit");
    }
    if (!(is_sane_size(bank->restitution) && is_sane_size(bank->friction))) {
        return fault_in("bank",
                        "a bank's restitution and friction must be finite and not negative");
    }
    if (!bank_suits_mode(options->mode)) {
        return fault_in("bank", "bank cannot go with time, apex, least_speed, vary_speed or "
                                "arrival_speed: it needs a speed, an elevation or a ground_speed");
    }
    const char *fault = ls_surface_check(bank->surface, gravity_of(projectile));
    return fault ? fault_in("bank", fault) : no_fault();
}

/* A closed form's bound is on the length of the path, which a bounce only scales. Each bounce also
 * restarts an engine's step. */
double lsi_bank_travel_bound(const ls_projectile *projectile, const ls_bank *bank, double speed,
                             double time) {
    if (!has_closed_form(projectile)) {
        return LSI_INFINITY;
    }
    double gain = pow(larger(bank->restitution, 1), bank->most);
    return gain * lsi_travel_bound(projectile, speed, time + bank->most * step_of(projectile));
}
