/* Entry points for LuaJIT's FFI, which lua/leadshot/ffi calls from compiled code.
 *
 * They share one signature: up to three of our userdata, whose types the caller has checked, and a
 * struct of numbers that carries the other arguments in and the results out. Lua sees that as an
 * array, and asks for the place of each slot by its name. Entry points never touch Lua. LS_INVALID
 * means "ask the ordinary binding", which words the error or handles the rare case. */
#ifndef LSL_FFI_IO_H
#define LSL_FFI_IO_H

#include "../objects/light_flight.h"

/* A call with more options than this goes to the ordinary binding. */
#define LSL_MOST_FFI_OPTIONS 6

typedef struct lsl_given_options {
    struct {
        double option, value; /* LSL_OPTION_into is skipped, and -1 ends the list */
    } pairs[LSL_MOST_FFI_OPTIONS + 1];
} lsl_given_options;

/* clang-format off */
#define LSL_SLOTS(X) \
    X(double, ticket) /* the Lua side's own */ \
    X(double, dimension) \
    X(ls_vec3, from) \
    X(ls_vec3, position) \
    X(ls_vec3, velocity) \
    X(ls_vec3, gravity) \
    X(ls_vec3, direction) \
    X(ls_vec3, normal) \
    X(ls_vec3, axis) \
    X(ls_quat, rotation) \
    X(ls_quat, other_rotation) \
    X(double, speed) \
    X(double, time) \
    X(double, distance) \
    X(double, offset) \
    X(double, ground) \
    X(double, radius) \
    X(double, angle) \
    X(double, lead_angle) \
    X(double, amount) \
    X(double, yaw) \
    X(double, pitch) \
    X(double, roll) \
    X(double, angle_count) \
    X(double, index) \
    X(double, count) \
    X(double, yes) \
    X(ls_body, shooter) \
    X(ls_body, target) \
    X(lsl_given_options, options) \
    X(ls_shot, shot) \
    X(lsl_launch_numbers, launch) \
    X(ls_catcher, catcher)

/* The members of those that Lua needs, beside all of a shot's and a launch's. */
#define LSL_SLOT_MEMBERS(X) \
    X(target.velocity) \
    X(target.acceleration) \
    X(options.pairs[0].value) \
    X(options.pairs[1]) \
    X(catcher.position) \
    X(catcher.speed) \
    X(catcher.reaction) \
    X(catcher.reach) \
    X(catcher.low) \
    X(catcher.high)

#define LSL_ENTRIES(X) \
    X(lead) \
    X(aim_ahead) \
    X(landing) \
    X(offset_angle) \
    X(angle_axis) \
    X(euler) \
    X(look_rotation) \
    X(from_to) \
    X(inverse) \
    X(normalized) \
    X(slerp) \
    X(rotate_towards) \
    X(angle_to) \
    X(motion_at) \
    X(aim) \
    X(pack_target) \
    X(shot_at) \
    X(place) \
    X(angles) \
    X(set_angles) \
    X(turn) \
    X(muzzle) \
    X(rotations) \
    X(point_at) \
    X(flight_check) \
    X(flight_at) \
    X(flight_hit) \
    X(flight_catch) \
    X(flight_points)
/* clang-format on */

typedef struct lsl_io {
    LSL_SLOTS(LSL_MEMBER)
} lsl_io;

#if defined(__GNUC__)
#define LSL_UNUSED __attribute__((unused))
#else
#define LSL_UNUSED
#endif

/* The head of an entry point, which need not use every object. */
#define LSL_ENTRY(name)                                                                            \
    ls_status lsl_ffi_##name(lsl_io *io, LSL_UNUSED void *first, LSL_UNUSED void *second,          \
                             LSL_UNUSED void *third)
#define LSL_DECLARE_ENTRY(name) LSL_ENTRY(name);
LSL_ENTRIES(LSL_DECLARE_ENTRY)

/* With the module's table on top of the stack, adds private.entries, slots and constants. */
void lsl_open_ffi(lua_State *L);

#endif
