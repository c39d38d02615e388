#include "ffi_io.h"

#include "../objects/body_pack.h"
#include "../objects/motion_object.h"
#include "../objects/pool_object.h"
#include "../objects/shot_table.h"
#include "../support/classes.h"

/* A pointer travels as its bytes: ffi.C cannot see into a module, and older LuaJIT refuses some
 * arm64 addresses as light userdata. */
static void set_entry(lua_State *L, const char *name, void (*function)(void)) {
    lua_pushlstring(L, (const char *)&function, sizeof function);
    lua_setfield(L, -2, name);
}

static void set_constant(lua_State *L, const char *name, size_t number) {
    lua_pushinteger(L, (lua_Integer)number);
    lua_setfield(L, -2, name);
}

#define SET_ENTRY(name) set_entry(L, #name, (void (*)(void))lsl_ffi_##name);
#define SET_PLACE(name, view, member)                                                              \
    set_constant(L, name, offsetof(view, member) / sizeof(double));
#define SET_SLOT(type, member) SET_PLACE(#member, lsl_io, member)
#define SET_AIM_SLOT(type, member) SET_PLACE(#member, lsl_aim_io, as.asked.member)
#define SET_LAUNCH_SLOT(type, name) SET_SLOT(type, launch.name)
#define SET_NUMBER_SLOT(name) SET_PLACE("shot." #name, lsl_aim_io, as.shot.name)
#define SET_VECTOR_SLOT SET_NUMBER_SLOT
#define SET_COUNT_SLOT(name)
#define SET_FLAG_SLOT(name)
#define SET_SHOT_SLOT(name, kind, when) SET_##kind##_SLOT(name)
#define SET_CONSTANT(name) set_constant(L, #name, LSL_##name)

void lsl_open_ffi(lua_State *L) {
    lsl_push_private(L, "entries");
    LSL_ENTRIES(SET_ENTRY)
    LSL_AIM_ENTRIES(SET_ENTRY)
    lua_pop(L, 1);

    lsl_push_private(L, "slots");
    LSL_FIRST_SLOTS(SET_SLOT)
    LSL_SLOTS(SET_SLOT)
    LSL_AIM_SLOTS(SET_AIM_SLOT)
    LSL_LAUNCH_NUMBERS(SET_LAUNCH_SLOT)
    LSI_SHOT_FIELDS(SET_SHOT_SLOT)
    SET_AIM_SLOT(ls_vec3, shooter.velocity)
    SET_AIM_SLOT(ls_vec3, target.velocity)
    SET_AIM_SLOT(ls_vec3, target.acceleration)
    SET_AIM_SLOT(double, options.pairs[0].value)
    SET_AIM_SLOT(double, options.pairs[1])
    SET_SLOT(ls_vec3, catcher.position)
    SET_SLOT(double, catcher.speed)
    SET_SLOT(double, catcher.reaction)
    SET_SLOT(double, catcher.reach)
    SET_SLOT(double, catcher.low)
    SET_SLOT(double, catcher.high)
    lua_pop(L, 1);

    lsl_push_private(L, "constants");
    /* Room for either view. */
    set_constant(L, "IO_SIZE", (sizeof(lsl_io) + sizeof(lsl_aim_io)) / sizeof(double));
    set_constant(L, "LAUNCH_SIZE", sizeof(lsl_launch_numbers) / sizeof(double));
    SET_CONSTANT(MOST_FFI_OPTIONS);
    SET_CONSTANT(FROM_TURRET);
    SET_CONSTANT(FROM_3D_TURRET);
    SET_CONSTANT(MOTION_ITEM_DATA);
    SET_CONSTANT(MOTION_ITEM_SPEED);
    SET_CONSTANT(MOTION_ITEM_DISTANCE);
    SET_CONSTANT(MOTION_ITEM_IS_PATH);
    SET_CONSTANT(LIGHT_PROJECTILE);
    SET_CONSTANT(LIGHT_FULL);
    SET_CONSTANT(LIGHT_SURFACE);
    SET_CONSTANT(LIGHT_NUMBERS);
    SET_CONSTANT(COMPILED_PACKER);
    SET_CONSTANT(ENTRY_SLOT);
    SET_CONSTANT(REFERENT_SLOT);
    SET_CONSTANT(SLOTS_PER_ENTRY);
    SET_CONSTANT(POOL_HELD);
    SET_CONSTANT(POOL_KEYS);
    SET_CONSTANT(POOL_HOMING);
    SET_CONSTANT(POOL_STATES);
    SET_CONSTANT(POOL_PROJECTILE);
    SET_CONSTANT(POOL_REPORTER_MAKER);
    SET_CONSTANT(POOL_EVENT_FILLER);
    SET_CONSTANT(POOL_ANCHORS);
    SET_CONSTANT(POOL_KEY_MAKER);
}
