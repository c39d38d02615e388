#include "options.h"

#include "../../base/fault.h"
#include "../../physics/projectile_check.h"
#include "../../target/hitbox.h"
#include "bank_option.h"

/* How each kind of option starts, and when its value is sound. */
#define NUMBER_OPTION_START(name, value) options.name = (value);
#define FLAG_OPTION_START NUMBER_OPTION_START
#define CHOICE_OPTION_START NUMBER_OPTION_START
#define SURFACE_OPTION_START NUMBER_OPTION_START
#define HITBOX_OPTION_START NUMBER_OPTION_START
#define BANK_OPTION_START NUMBER_OPTION_START
#define MODE_NUMBER_OPTION_START(name, value)
#define MODE_FLAG_OPTION_START(name, value)

#define REQUIRE_OF(name, is_sound, rule)                                                           \
    if (!(is_sound)) {                                                                             \
        return fault_in(#name, #name rule);                                                        \
    }
#define NUMBER_OPTION_CHECK(name, range, rule, fallback)                                           \
    REQUIRE_OF(name, options->name == (fallback) || is_within(options->name, range), rule)
#define FLAG_OPTION_CHECK(name, range, rule, fallback)
#define CHOICE_OPTION_CHECK(name, names, rule, fallback)                                           \
    REQUIRE_OF(name, (size_t)options->name < COUNT_OF names, " is not a known one")
#define SURFACE_OPTION_CHECK(name, range, rule, fallback)
#define HITBOX_OPTION_CHECK(name, range, rule, fallback)                                           \
    if (options->name && lsi_hitbox_fault(options->name)) {                                        \
        return fault_in(#name, lsi_hitbox_fault(options->name));                                   \
    }
#define BANK_OPTION_CHECK(name, range, rule, fallback)
#define MODE_NUMBER_OPTION_CHECK(name, range, rule, picked)                                        \
    REQUIRE_OF(name, options->mode != (picked) || is_within(options->value, range), rule)
#define MODE_FLAG_OPTION_CHECK(name, range, rule, picked)
#define COUNT_OF(...) (sizeof(const char *[]){__VA_ARGS__} / sizeof(const char *))

ls_aim_options ls_aim_defaults(void) {
    ls_aim_options options = {.mode = LS_AIM_FIXED_SPEED};
#define OPTION_START(name, kind, range, value, shortcuts) kind##_OPTION_START(name, value)
    LSI_AIM_OPTIONS(OPTION_START)
    return options;
}

static lsi_fault check_ranges(const ls_aim_options *options) {
#define OPTION_CHECK(name, kind, range, value, shortcuts)                                          \
    kind##_OPTION_CHECK(name, (range), range##_RULE, value)
    LSI_AIM_OPTIONS(OPTION_CHECK)
    return options->resolution < 1 / LS_LARGEST
               ? fault_in("resolution", "resolution" LSI_POSITIVE_RULE)
               : no_fault();
}

#define NEEDS_GRAVITY(name)                                                                        \
    (is_zero(projectile->up) ? fault_in(name, name " needs gravity, to know which way is up")      \
                             : no_fault())

static lsi_fault check_mode(const ls_projectile *projectile, const ls_aim_options *options) {
    switch (options->mode) {
    case LS_AIM_ELEVATION:
        if (!(fabs(options->value) <= LSI_PI / 2)) {
            return fault_in("elevation", "elevation must be between -pi/2 and pi/2 radians");
        }
        return NEEDS_GRAVITY("elevation");
    case LS_AIM_APEX:
        return NEEDS_GRAVITY("apex");
    case LS_AIM_GROUND_SPEED:
        return NEEDS_GRAVITY("ground_speed");
    case LS_AIM_FIXED_SPEED:
    case LS_AIM_TIME:
    case LS_AIM_LEAST_SPEED:
    case LS_AIM_VARY_SPEED:
    case LS_AIM_ARRIVAL_SPEED:
        return no_fault();
    }
    return fault_in("", "mode is not a known one");
}

static lsi_fault check_speed_limits(const ls_projectile *projectile,
                                    const ls_aim_options *options) {
    if (options->max_ground_speed == LS_UNSET && options->max_up_speed == LS_UNSET) {
        return no_fault();
    }
    if (options->mode == LS_AIM_FIXED_SPEED) {
        return fault_in("max_ground_speed max_up_speed",
                        "max_ground_speed and max_up_speed limit a free speed: add least_speed, or "
                        "another option that frees it");
    }
    return options->max_up_speed != LS_UNSET ? NEEDS_GRAVITY("max_up_speed")
                                             : NEEDS_GRAVITY("max_ground_speed");
}

static lsi_fault check_speed(const ls_projectile *projectile, const ls_aim_options *options) {
    double speed = speed_of_call(projectile, options);
    if (options->speed != LS_UNSET) {
        ls_projectile_def changed = projectile->def;
        changed.speed = speed;
        lsi_fault fault = lsi_projectile_fault(&changed);
        if (fault.sentence) {
            return fault;
        }
    }
    if (speed == LSI_INFINITY && options->mode != LS_AIM_FIXED_SPEED) {
        return fault_in("speed", "a beam's speed cannot be left free");
    }
    if (speed != LS_UNSET) {
        return no_fault();
    }
    if (options->mode == LS_AIM_VARY_SPEED) {
        return fault_in("vary_speed", "vary_speed needs a speed, as its upper limit");
    }
    if (options->best_effort) {
        return fault_in("best_effort", "best_effort needs a speed to fire at");
    }
    return options->mode == LS_AIM_FIXED_SPEED
               ? fault_in(
                     "",
                     "there is no speed: give one, or leave it free with time, elevation, apex, "
                     "ground_speed or least_speed")
               : no_fault();
}

lsi_fault lsi_options_fault(const ls_projectile *projectile, const ls_aim_options *options) {
    lsi_fault fault = check_ranges(options);
    if (fault.sentence) {
        return fault;
    }
    if (options->arc != LS_ARC_ANY && options->mode != LS_AIM_FIXED_SPEED) {
        return fault_in("arc",
                        "arc picks among the shots of one speed, so the speed cannot also be free");
    }
    if (!options->avoid && options->clearance > 0) {
        return fault_in("clearance", "clearance needs avoid, a surface to keep clear of");
    }
    if (options->avoid && ls_surface_check(options->avoid, gravity_of(projectile))) {
        return fault_in(
            "avoid",
            "avoid does not suit this gravity: a ground number needs gravity along one axis");
    }
    fault = options->bank ? lsi_bank_fault(projectile, options) : no_fault();
    fault = fault.sentence ? fault : check_mode(projectile, options);
    fault = fault.sentence ? fault : check_speed_limits(projectile, options);
    return fault.sentence ? fault : check_speed(projectile, options);
}

const char *ls_aim_check(const ls_projectile *projectile, const ls_aim_options *options) {
    return lsi_options_fault(projectile, options).sentence;
}
