/* The table of a projectile's keys. The defaults, the checks of each value, the promises, and the
 * binding's readers and flags all come from it. */
#ifndef LSI_PROJECTILE_KEYS_H
#define LSI_PROJECTILE_KEYS_H

#include "../base/fault.h"
#include "promises.h"

/* X(name, kind, range, default, keeps), with a row for each key of ls_projectile_def.
 *
 * kind:  NUMBER, VECTOR, SPIN (a vector that is a number in 2D), ENGINE, CHOICE (whose range lists
 *        its names), CALLBACK (whose context is the field NAME_context), or DRAG (a number, or
 *        else the field drag_curve).
 * range, default: of a number, which may be left at its default even if that is out of range. The
 *        other kinds default to zero.
 * keeps: the promises that hold when it is not at its default. */
/* clang-format off */
#define LSI_PROJECTILE_KEYS(X) \
    X(gravity,        VECTOR,   LSI_ANY,          0,        LSI_KEEPS_ALL_BUT(LSI_STRAIGHT)) \
    X(acceleration,   VECTOR,   LSI_ANY,          0,        LSI_KEEPS_ALL_BUT(LSI_STRAIGHT)) \
    X(wind,           VECTOR,   LSI_ANY,          0,        LSI_KEEPS_ALL) \
    X(magnus,         SPIN,     LSI_ANY,          0,        LSI_BOUNDED | LSI_SMOOTH | LSI_BUILT_IN) \
    X(speed,          NUMBER,   LSI_SPEED,        LS_UNSET, LSI_KEEPS_ALL) \
    X(damping,        NUMBER,   LSI_NOT_NEGATIVE, 0,        LSI_KEEPS_ALL_BUT(LSI_PARABOLIC | LSI_PLAIN_AIR | LSI_ONLY_DRAG)) \
    X(quadratic_drag, DRAG,     LSI_NOT_NEGATIVE, 0,        LSI_KEEPS_ALL_BUT(LSI_PARABOLIC | LSI_CLOSED_FORM | LSI_BOOSTED | LSI_STRAIGHT)) \
    X(inherit,        NUMBER,   LSI_ANY,          1,        LSI_KEEPS_ALL) \
    X(lifetime,       NUMBER,   LSI_POSITIVE,     LS_UNSET, LSI_KEEPS_ALL) \
    X(step,           NUMBER,   LSI_POSITIVE,     LS_UNSET, LSI_KEEPS_ALL_BUT(LSI_PARABOLIC)) \
    X(max_speed,      NUMBER,   LSI_POSITIVE,     LS_UNSET, LSI_KEEPS_ALL_BUT(LSI_UNCAPPED)) \
    X(work_limit,     NUMBER,   LSI_POSITIVE,     LS_UNSET, LSI_KEEPS_ALL) \
    X(radius,         NUMBER,   LSI_NOT_NEGATIVE, 0,        LSI_KEEPS_ALL) \
    X(size,           VECTOR,   LSI_ANY,          0,        LSI_KEEPS_ALL) \
    X(thrust,         NUMBER,   LSI_NOT_NEGATIVE, 0,        LSI_PHASED | LSI_BOOSTED) \
    X(burn,           NUMBER,   LSI_SPEED,        LS_UNSET, LSI_KEEPS_ALL) \
    X(braking,        NUMBER,   LSI_NOT_NEGATIVE, 0,        LSI_PHASED | LSI_RESISTIVE | LSI_STRAIGHT) \
    X(speed_clamp,    NUMBER,   LSI_POSITIVE,     LS_UNSET, LSI_PHASED | LSI_RESISTIVE) \
    X(fall_clamp,     NUMBER,   LSI_POSITIVE,     LS_UNSET, LSI_PHASED | LSI_RESISTIVE) \
    X(fall_gravity,   NUMBER,   LSI_NOT_NEGATIVE, 1,        LSI_PHASED | LSI_RESISTIVE) \
    X(thrust_along,   CHOICE,   LSI_ALONG_NAMES,  0,        LSI_KEEPS_ALL_BUT(LSI_BOOSTED)) \
    X(engine,         ENGINE,   LSI_ANY,          0,        LSI_KEEPS_ALL_BUT(LSI_PARABOLIC)) \
    X(force,          CALLBACK, LSI_ANY,          0,        LSI_KEEPS_NONE)
/* clang-format on */

#define LSI_ALONG_NAMES "heading", "velocity"
#define LSI_ALONG_NAMES_RULE " is not a known one"

/* The first key, in the table's order, whose value is outside its range. */
lsi_fault lsi_key_fault(const ls_projectile_def *def);

/* The promises that every key keeps. */
unsigned lsi_kept_promises(const ls_projectile_def *def);

#endif
