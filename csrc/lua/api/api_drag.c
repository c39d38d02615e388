/* ls.drag: a drag coefficient from figures that are easier to find, and drag curves. */
#include "../objects/drag_object.h"
#include "../read/read_keys.h"
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/classes.h"
#include "areas.h"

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
    double density = lsl_key_number(&call, &keys, 3, LSI_NOT_NEGATIVE, ls_air_defaults().density);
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

static int checked_curve(lsl_call *call, const ls_drag_curve *curve) {
    const char *fault = ls_drag_curve_check(curve);
    if (fault) {
        lsl_fail(call, "%s", fault);
    }
    return 1;
}

static int new_drag_curve(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.drag.curve", 1);
    int count = lsl_list(&call, 1, "the curve", LS_MAX_DRAG_POINTS);
    lsl_drag_curve *made = lsl_new_drag_curve(L, count);
    for (int i = 0; i < count; i++) {
        const char *name = lua_pushfstring(L, "the curve's point %d", i + 1);
        lua_rawgeti(L, 1, i + 1);
        if (!lua_istable(L, 4) || lsl_rawlen(L, 4) != 2) {
            lsl_reject(&call, 4, name, "a list of a speed and a drag");
        }
        lua_rawgeti(L, 4, 1);
        lua_rawgeti(L, 4, 2);
        made->points[i].speed =
            lsl_number(&call, 5, lua_pushfstring(L, "the speed of %s", name), LSI_NOT_NEGATIVE);
        made->points[i].drag =
            lsl_number(&call, 6, lua_pushfstring(L, "the drag of %s", name), LSI_NOT_NEGATIVE);
        lua_settop(L, 2);
    }
    return checked_curve(&call, &made->core);
}

static int give_bullet(lua_State *L, const char *function,
                       ls_drag_curve (*standard)(double, ls_air)) {
    static const char *const names[] = {"density", "sound", "metre", NULL};
    lsl_call call = lsl_begin(L, function, 2);
    double coefficient = lsl_number(&call, 1, "the ballistic coefficient", LSI_POSITIVE);
    ls_air air = ls_air_defaults();
    if (lua_toboolean(L, 2)) {
        lsl_keys keys = LSL_KEYS_OF(names);
        lsl_read_keys(&call, 2, "air", &keys);
        air.density = lsl_key_number(&call, &keys, 0, LSI_NOT_NEGATIVE, air.density);
        air.sound = lsl_key_number(&call, &keys, 1, LSI_POSITIVE, air.sound);
        air.metre = lsl_key_number(&call, &keys, 2, LSI_POSITIVE, air.metre);
    }
    ls_drag_curve curve = standard(coefficient, air);
    lsl_push_drag_curve(L, &curve);
    return checked_curve(&call, &curve);
}

static int g1(lua_State *L) {
    return give_bullet(L, "ls.drag.g1", ls_drag_g1);
}

static int g7(lua_State *L) {
    return give_bullet(L, "ls.drag.g7", ls_drag_g7);
}

static int drag_curve_at(lua_State *L) {
    lsl_call call = lsl_begin(L, "drag_curve:at", 2);
    const lsl_drag_curve *self = lsl_object(&call, 1, "self", LSL_DRAG_CURVE);
    lua_pushnumber(
        L, ls_drag_curve_at(&self->core, lsl_number(&call, 2, "airspeed", LSI_NOT_NEGATIVE)));
    return 1;
}

/* For saving a projectile: the list that ls.drag.curve takes. */
static int drag_points(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.save", 1);
    const lsl_drag_curve *self = lsl_object(&call, 1, "self", LSL_DRAG_CURVE);
    lua_createtable(L, self->core.count, 0);
    for (int i = 0; i < self->core.count; i++) {
        lua_createtable(L, 2, 0);
        lua_pushnumber(L, self->points[i].speed);
        lua_rawseti(L, -2, 1);
        lua_pushnumber(L, self->points[i].drag);
        lua_rawseti(L, -2, 2);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

void lsl_open_drag(lua_State *L) {
    static const luaL_Reg functions[] = {{"from_shape", from_shape},
                                         {"from_terminal_speed", from_terminal_speed},
                                         {"curve", new_drag_curve},
                                         {"g1", g1},
                                         {"g7", g7},
                                         {NULL, NULL}};
    static const luaL_Reg methods[] = {{"at", drag_curve_at}, {NULL, NULL}};
    static const luaL_Reg for_saving[] = {{"drag_points", drag_points}, {NULL, NULL}};
    lsl_define(L, LSL_DRAG_CURVE, methods, NULL);
    lsl_add_private(L, "saving", for_saving);
    lua_newtable(L);
    lsl_set_functions(L, functions);
    lua_setfield(L, -2, "drag");
}
