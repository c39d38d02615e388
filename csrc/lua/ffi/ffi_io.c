#include "ffi_io.h"

#include "../objects/body_pack.h"
#include "../objects/motion_object.h"
#include "../objects/shot_table.h"
#include "../support/classes.h"

typedef ls_status entry_fn(lsl_io *io, void *first, void *second, void *third);

/* A pointer travels as its bytes: ffi.C cannot see into a module, and older LuaJIT refuses some
 * arm64 addresses as light userdata. */
static void set_entry(lua_State *L, const char *name, entry_fn *function) {
    lua_pushlstring(L, (const char *)&function, sizeof function);
    lua_setfield(L, -2, name);
}

static void set_constant(lua_State *L, const char *name, size_t number) {
    lua_pushinteger(L, (lua_Integer)number);
    lua_setfield(L, -2, name);
}

#define SET_ENTRY(name) set_entry(L, #name, lsl_ffi_##name);
#define SET_PLACE(member) set_constant(L, #member, offsetof(lsl_io, member) / sizeof(double));
#define SET_SLOT(type, name) SET_PLACE(name)
#define SET_LAUNCH_SLOT(type, name) SET_PLACE(launch.name)
#define SET_SHOT_SLOT(name, ...) SET_PLACE(shot.name)
#define SET_CONSTANT(name) set_constant(L, #name, LSL_##name)

void lsl_open_ffi(lua_State *L) {
    lsl_push_private(L, "entries");
    LSL_ENTRIES(SET_ENTRY)
    lua_pop(L, 1);

    lsl_push_private(L, "slots");
    LSL_SLOTS(SET_SLOT)
    LSL_SLOT_MEMBERS(SET_PLACE)
    LSL_LAUNCH_NUMBERS(SET_LAUNCH_SLOT)
    LSI_SHOT_FIELDS(SET_SHOT_SLOT)
    lua_pop(L, 1);

    lsl_push_private(L, "constants");
    set_constant(L, "IO_SIZE", sizeof(lsl_io) / sizeof(double));
    set_constant(L, "LAUNCH_SIZE", sizeof(lsl_launch_numbers) / sizeof(double));
    SET_CONSTANT(MOST_FFI_OPTIONS);
    SET_CONSTANT(FROM_TURRET);
    SET_CONSTANT(FROM_3D_TURRET);
    SET_CONSTANT(AS_BEST_EFFORT);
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
}
