/* ls.drag: a drag coefficient from figures that are easier to find. */
#include "../read/read_keys.h"
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "areas.h"

/* In kg/m^3, at sea level. */
#define AIR_DENSITY 1.225

static int give_drag(lsl_call *call, double drag) {
    if (!is_sane_size(drag)) {
        return lsl_refuse(call, LS_INVALID);
    }
    lua_pushnumber(call->L, drag);
    return 1;
}

static int from_shape(lua_State *L) {
    static const char *const names[] = {"mass", "diameter", "coefficient", "density", NULL};
    lsl_call call = lsl_begin(L, "ls.drag.from_shape", 1);
    lsl_keys keys = LSL_KEYS_OF(names);
    lsl_read_keys(&call, 1, "the shape", &keys);
    double given[3];
    for (int key = 0; key < 3; key++) {
        given[key] = lsl_number(&call, lsl_required(&call, &keys, key), names[key],
                                key == 0 ? LSI_POSITIVE : LSI_NOT_NEGATIVE);
    }
    double density = lsl_key_number(&call, &keys, 3, LSI_NOT_NEGATIVE, AIR_DENSITY);
    return give_drag(&call, ls_drag_from_shape(given[0], given[1], given[2], density));
}

static int from_terminal_speed(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.drag.from_terminal_speed", 2);
    double speed = lsl_number(&call, 1, "speed", LSI_POSITIVE);
    double gravity = lua_type(L, 2) == LUA_TNUMBER ? fabs(lsl_number(&call, 2, "gravity", LSI_ANY))
                                                   : length(lsl_vector(&call, 2, "gravity"));
    if (gravity == 0) {
        lsl_reject(&call, 2, "gravity", "other than zero");
    }
    return give_drag(&call, ls_drag_from_terminal_speed(speed, gravity));
}

void lsl_open_drag(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"from_shape", from_shape}, {"from_terminal_speed", from_terminal_speed}, {NULL, NULL}};
    lua_newtable(L);
    lsl_set_functions(L, functions);
    lua_setfield(L, -2, "drag");
}
