#include "motion_object.h"

#include "../support/errors.h"
#include "../support/types.h"

bool lsl_test_motion(lua_State *L, int index, lsl_motion *found) {
    if (!lua_istable(L, index) || !lsl_has_metatable(L, index, LSL_MOTION)) {
        return false;
    }
    lua_rawgeti(L, index, LSL_MOTION_ITEM_DATA);
    lua_rawgeti(L, index, LSL_MOTION_ITEM_SPEED);
    lua_rawgeti(L, index, LSL_MOTION_ITEM_DISTANCE);
    *found = (lsl_motion){lsl_test_object(L, -3, LSL_MOTION_DATA), lua_tonumber(L, -2),
                          lua_tonumber(L, -1)};
    bool is_sound = found->data && is_sane_size(found->speed) && is_sane(found->distance);
    lua_pop(L, is_sound ? 2 : 3);
    return is_sound;
}

bool lsl_read_motion(lsl_call *call, int index, const char *name, ls_target *target) {
    lsl_motion found;
    if (!lsl_test_motion(call->L, index, &found)) {
        return false;
    }
    if (found.data->dimension == 0) {
        lsl_fail(call, "%s is a tracker that has had no sighting yet", lsl_spell(call, name, NULL));
    }
    lsl_agree(call, found.data->dimension, name);
    *target = lsl_motion_target(found.data, found.speed, found.distance);
    return true;
}

void lsl_push_motion(lua_State *L, double speed, double distance_along) {
    const lsl_motion_data *data = lua_touserdata(L, -1);
    lua_createtable(L, LSL_MOTION_ITEM_IS_PATH, 0);
    lua_insert(L, -2);
    lua_rawseti(L, -2, LSL_MOTION_ITEM_DATA);
    lua_pushnumber(L, speed);
    lua_rawseti(L, -2, LSL_MOTION_ITEM_SPEED);
    lua_pushnumber(L, distance_along);
    lua_rawseti(L, -2, LSL_MOTION_ITEM_DISTANCE);
    lua_pushboolean(L, data->target.kind == LS_TARGET_PATH);
    lua_rawseti(L, -2, LSL_MOTION_ITEM_IS_PATH);
    lua_pushvalue(L, LSL_METATABLE(LSL_MOTION));
    lua_setmetatable(L, -2);
}
