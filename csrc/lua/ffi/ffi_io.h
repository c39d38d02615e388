/* Entry points for LuaJIT's FFI, which lua/leadshot/ffi calls from compiled code.
 *
 * They share one signature: up to three of our userdata, whose types the caller has checked, and a
 * struct of numbers that carries the other arguments in and the results out. Lua sees that as an
 * array, and asks for the place of each slot by its name. Entry points never touch Lua. LS_INVALID
 * means "ask the ordinary binding", which words the error or handles the rare case.
 *
 * The comment over an entry point lists the slots that it reads, then "->" and those it writes. */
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

/* Each slot that a trace touches spends about 8 of the 500 constants that LuaJIT allows it. So
 * entry points share slots, the busiest come first, and aiming has its own view of the array. */
/* clang-format off */
#define LSL_FIRST_SLOTS(X) \
    X(double, speed) \
    X(double, distance) \
    X(double, index) \
    X(double, ticket) /* the Lua side's own */ \
    X(double, dimension)

#define LSL_SLOTS(X) \
    X(ls_vec3, position) \
    X(ls_vec3, velocity) \
    X(ls_vec3, direction) \
    X(ls_vec3, axis) \
    X(ls_quat, rotation) \
    X(double, yaw) \
    X(double, pitch) \
    X(double, angle_count) \
    X(double, time) \
    X(double, angle) \
    X(double, yes) \
    X(ls_vec3, from) \
    X(ls_vec3, gravity) \
    X(ls_vec3, normal) \
    X(ls_quat, other_rotation) \
    X(double, offset) \
    X(double, ground) \
    X(double, radius) \
    X(double, lead_angle) \
    X(double, amount) \
    X(double, roll) \
    X(double, count) \
    X(double, tag) \
    X(double, tile) \
    X(ls_vec3, tile_place) \
    X(lsl_launch_numbers, launch) \
    X(ls_catcher, catcher)

#define LSL_AIM_SLOTS(X) \
    X(ls_body, shooter) \
    X(ls_body, target) \
    X(lsl_given_options, options) \
    X(ls_vec3, hitbox) /* a box's size, or a radius as x */ \
    X(double, hitbox_dimension) /* 0 for a radius */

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
    X(observe) \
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
    X(flight_outline) \
    X(flight_points) \
    X(pool_add) \
    X(pool_count) \
    X(pool_event) \
    X(pool_get) \
    X(pool_next)

#define LSL_AIM_ENTRIES(X) \
    X(aim) \
    X(steer) \
    X(pack_target) \
    X(shot_at)
/* clang-format on */

typedef struct lsl_io {
    LSL_FIRST_SLOTS(LSL_MEMBER)
    LSL_SLOTS(LSL_MEMBER)
} lsl_io;

typedef struct lsl_aim_slots {
    LSL_AIM_SLOTS(LSL_MEMBER)
} lsl_aim_slots;

typedef struct lsl_aim_io {
    LSL_FIRST_SLOTS(LSL_MEMBER)
    union {
        lsl_aim_slots asked;
        ls_shot shot;
    } as;
} lsl_aim_io;

/* -> position, time, velocity, normal, tag, tile, tile_place (from 1) */
LSI_INLINE void lsl_save_contact(lsl_io *io, const ls_contact *contact) {
    const ls_label *label = &contact->label;
    io->position = contact->point;
    io->time = contact->time;
    io->velocity = contact->velocity;
    io->normal = contact->normal;
    io->tag = (double)label->tag;
    io->tile = label->tile;
    io->tile_place = vec3(label->column + 1, label->row + 1, label->layer + 1);
}

#if defined(__GNUC__)
#define LSL_UNUSED __attribute__((unused))
#else
#define LSL_UNUSED
#endif

/* The head of an entry point, which need not use every object. */
#define LSL_ENTRY_ON(view, name)                                                                   \
    ls_status lsl_ffi_##name(view(*io), LSL_UNUSED void *first, LSL_UNUSED void *second,           \
                             LSL_UNUSED void *third)
#define LSL_ENTRY(name) LSL_ENTRY_ON(lsl_io, name)
#define LSL_AIM_ENTRY(name) LSL_ENTRY_ON(lsl_aim_io, name)

#define LSL_DECLARE_ENTRY(name) LSL_ENTRY(name);
#define LSL_DECLARE_AIM_ENTRY(name) LSL_AIM_ENTRY(name);
LSL_ENTRIES(LSL_DECLARE_ENTRY)
LSL_AIM_ENTRIES(LSL_DECLARE_AIM_ENTRY)

/* With the module's table on top of the stack, adds private.entries, slots and constants. */
void lsl_open_ffi(lua_State *L);

#endif
