/* The table of aiming options. The defaults, the checks of each value, and the binding's readers
 * and flags all come from it. */
#ifndef LSI_OPTIONS_H
#define LSI_OPTIONS_H

#include "../../base/fault.h"
#include "../../physics/facts.h"

/* X(name, kind, range, value, shortcuts), with a row for each option.
 *
 * kind:      NUMBER, FLAG, CHOICE, SURFACE, HITBOX or BANK, each a field of ls_aim_options.
 *            MODE_NUMBER and MODE_FLAG set `mode` instead, and the first of them sets `value` too.
 * range:     of a number; for a choice, the macro that lists its names in the order of its enum.
 * value:     the field's default, or the mode that is picked.
 * shortcuts: HEEDED if the short cuts allow for it. With any other set, they stand aside. */
/* clang-format off */
#define LSI_AIM_OPTIONS(X) \
    X(arc,              CHOICE,      LSI_ARC_NAMES,    LS_ARC_ANY,           HEEDED) \
    X(speed,            NUMBER,      LSI_SPEED,        LS_UNSET,             HEEDED) \
    X(delay,            NUMBER,      LSI_NOT_NEGATIVE, 0,                    HEEDED) \
    X(time,             MODE_NUMBER, LSI_POSITIVE,     LS_AIM_TIME,          GENERAL) \
    X(elevation,        MODE_NUMBER, LSI_ANY,          LS_AIM_ELEVATION,     GENERAL) \
    X(apex,             MODE_NUMBER, LSI_NOT_NEGATIVE, LS_AIM_APEX,          GENERAL) \
    X(ground_speed,     MODE_NUMBER, LSI_NOT_NEGATIVE, LS_AIM_GROUND_SPEED,  GENERAL) \
    X(least_speed,      MODE_FLAG,   LSI_ANY,          LS_AIM_LEAST_SPEED,   GENERAL) \
    X(vary_speed,       MODE_FLAG,   LSI_ANY,          LS_AIM_VARY_SPEED,    GENERAL) \
    X(arrival_speed,    MODE_NUMBER, LSI_NOT_NEGATIVE, LS_AIM_ARRIVAL_SPEED, GENERAL) \
    X(max_ground_speed, NUMBER,      LSI_NOT_NEGATIVE, LS_UNSET,             GENERAL) \
    X(max_up_speed,     NUMBER,      LSI_NOT_NEGATIVE, LS_UNSET,             GENERAL) \
    X(avoid,            SURFACE,     LSI_ANY,          NULL,                 GENERAL) \
    X(clearance,        NUMBER,      LSI_NOT_NEGATIVE, 0,                    GENERAL) \
    X(hitbox,           HITBOX,      LSI_ANY,          NULL,                 GENERAL) \
    X(bank,             BANK,        LSI_ANY,          NULL,                 GENERAL) \
    X(best_effort,      FLAG,        LSI_ANY,          false,                HEEDED) \
    X(resolution,       NUMBER,      LSI_POSITIVE,     LSI_RESOLUTION,       HEEDED) \
    X(wait,             NUMBER,      LSI_NOT_NEGATIVE, LS_UNSET,             GENERAL) \
    X(slew,             FLAG,        LSI_ANY,          false,                HEEDED)
/* clang-format on */

#define LSI_ARC_NAMES "any", "low", "high"

/* ls_aim_check, with the options at fault. */
lsi_fault lsi_options_fault(const ls_projectile *projectile, const ls_aim_options *options);

/* The call's muzzle speed or speed limit, or LS_UNSET. */
LSI_INLINE double speed_of_call(const ls_projectile *projectile, const ls_aim_options *options) {
    return options->speed == LS_UNSET ? projectile->def.speed : options->speed;
}

/* Whether the moment of launch is searched for too. */
LSI_INLINE bool moves_launch(const ls_aim_options *options) {
    return options->slew || options->wait >= 0;
}

#define LSI_NUMBER_IS_SET(name, value) (options->name != (value))
#define LSI_FLAG_IS_SET LSI_NUMBER_IS_SET
#define LSI_CHOICE_IS_SET LSI_NUMBER_IS_SET
#define LSI_SURFACE_IS_SET LSI_NUMBER_IS_SET
#define LSI_HITBOX_IS_SET LSI_NUMBER_IS_SET
#define LSI_BANK_IS_SET LSI_NUMBER_IS_SET
#define LSI_MODE_NUMBER_IS_SET(name, value) (options->mode == (value))
#define LSI_MODE_FLAG_IS_SET LSI_MODE_NUMBER_IS_SET
#define LSI_IF_HEEDED(is_set)
#define LSI_IF_GENERAL(is_set) || (is_set)
#define LSI_NEEDS_GENERAL(name, kind, range, value, shortcuts)                                     \
    LSI_IF_##shortcuts(LSI_##kind##_IS_SET(name, value))

/* Whether every option that is set is one that the short cuts allow for. */
LSI_INLINE bool suits_shortcuts(const ls_aim_options *options) {
    return !(false LSI_AIM_OPTIONS(LSI_NEEDS_GENERAL));
}

#endif
