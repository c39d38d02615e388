/* ls.homing. Its userdata is a plain ls_homing. */
#include "../objects/target_argument.h"
#include "../read/read_keys.h"
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/classes.h"
#include "../support/types.h"
#include "areas.h"

enum {
    HOMING_TURN_RATE,
    HOMING_LAW,
    HOMING_GAIN,
    HOMING_CONE
};

static const char *const homing_keys[] = {"turn_rate", "law", "gain", "cone", NULL};
static const char *const law_names[] = {LSI_HOMING_LAW_NAMES, NULL};

static int new_homing(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.homing", 1);
    lsl_keys keys = LSL_KEYS_OF(homing_keys);
    lsl_read_keys(&call, 1, "the definition", &keys);
    ls_homing made = ls_homing_defaults();
    made.turn_rate =
        lsl_number(&call, lsl_required(&call, &keys, HOMING_TURN_RATE), "turn_rate", LSI_SPEED);
    if (keys.at[HOMING_LAW]) {
        made.law = (ls_homing_law)lsl_choice(&call, keys.at[HOMING_LAW], "law", law_names);
    }
    made.gain = lsl_key_number(&call, &keys, HOMING_GAIN, LSI_POSITIVE, made.gain);
    made.cone = lsl_key_number(&call, &keys, HOMING_CONE, LSI_NOT_NEGATIVE, made.cone);
    lsi_fault fault = lsi_homing_fault(&made);
    if (fault.sentence) {
        lsl_fail_keys(&call, &keys, fault);
    }
    *(ls_homing *)lsl_new_object(L, LSL_HOMING, sizeof made) = made;
    return 1;
}

/* Into one of our vectors, or into the x, y and z of a game's table. */
static void refill_velocity(lsl_call *call, int into, ls_vec3 velocity) {
    lua_State *L = call->L;
    if (!lsl_store_vector(L, into, velocity, call->dimension)) {
        if (!lsl_is_game_table(L, into)) {
            lsl_reject(call, into, "into",
                       call->dimension == 2 ? "a vec2 or a table" : "a vec3 or a table");
        }
        for (int part = 0; part < call->dimension; part++) {
            lua_pushvalue(L, LSL_KEY(LSL_X + part));
            lua_pushnumber(L, component(velocity, part));
            lua_rawset(L, into);
        }
    }
    lua_pushvalue(L, into);
}

static int homing_steer(lua_State *L) {
    lsl_call call = lsl_begin(L, "homing:steer", 5);
    const ls_homing *homing = lsl_object(&call, 1, "self", LSL_HOMING);
    ls_body missile = lsl_body(&call, 2, "missile");
    lsl_target target;
    lsl_read_target(&call, 3, "target", &target);
    double dt = lsl_number(&call, 4, "dt", LSI_NOT_NEGATIVE);
    if (is_zero(missile.velocity)) {
        lsl_fail(&call, "the missile has no speed, and so no nose to turn: give it a velocity");
    }
    call.lends = lua_toboolean(L, 5);
    if (call.callbacks) {
        lsl_rebind(&call);
    }
    lsi_budget budget = budget_of(LSI_DEFAULT_WORK);
    ls_vec3 velocity = lsi_homing_steer(homing, (ls_state){missile.position, missile.velocity},
                                        &target.core, dt, &budget);
    if (lua_toboolean(L, 5)) {
        refill_velocity(&call, 5, velocity);
    } else {
        lsl_push_vector(L, velocity, call.dimension);
    }
    return 1;
}

static int get_homing_key(lua_State *L) {
    if (lsl_push_method(L)) {
        return 1;
    }
    lsl_call call = lsl_begin(L, "homing", 2);
    const ls_homing *self = lsl_object(&call, 1, "self", LSL_HOMING);
    int key = lsl_find_key(L, homing_keys);
    if (key == HOMING_LAW) {
        lua_pushstring(L, law_names[self->law]);
    } else if (key >= 0) {
        lua_pushnumber(L, key == HOMING_GAIN   ? self->gain
                          : key == HOMING_CONE ? self->cone
                                               : self->turn_rate);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

void lsl_open_homing(lua_State *L) {
    static const luaL_Reg methods[] = {{"steer", homing_steer}, {NULL, NULL}};
    static const luaL_Reg metamethods[] = {{"__index", get_homing_key}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"homing", new_homing}, {NULL, NULL}};
    lsl_define(L, LSL_HOMING, methods, metamethods);
    lsl_set_functions(L, functions);
}
