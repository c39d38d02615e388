#include "target_argument.h"

#include "../read/read_vector.h"
#include "../support/types.h"
#include "motion_object.h"

/* False if the field is nil or false. */
LSI_INLINE bool read_vector_key(lsl_call *call, lsl_record record, const char *name, lsl_key key,
                                const char *spelling, ls_vec3 *vector) {
    int type = lsl_field(call, record, key);
    bool given = type != LUA_TNIL && (type != LUA_TBOOLEAN || lua_toboolean(call->L, -1));
    if (given) {
        *vector = lsl_hot_vector(call, -1, name, spelling);
    }
    lua_pop(call->L, 1);
    return given;
}

static void read_velocity_fields(lsl_call *call, lsl_record record, const char *name,
                                 ls_vec3 *velocity) {
    double parts[3] = {0};
    int count = lsl_read_fields(call, record, name, NULL, LSL_VX, 3, LSI_ANY, parts);
    if (count != 0 && count != call->dimension) {
        const char *owner = lsl_spell(call, name, NULL);
        lsl_fail(call, "%s has %s; 2D and 3D cannot be mixed", owner,
                 count == 2 ? "a z but no vz" : "a vz but no z");
    }
    *velocity = vec3(parts[0], parts[1], parts[2]);
}

/* False if the record has no position. */
static bool read_body(lsl_call *call, lsl_record record, const char *name, ls_body *body) {
    if (!read_vector_key(call, record, name, LSL_KEY_POSITION, "position", &body->position)) {
        double parts[3] = {0};
        int count = lsl_read_record(call, record, name, NULL, 3, LSI_ANY, parts);
        if (count == 0) {
            return false;
        }
        lsl_agree_field(call, count, name, NULL);
        body->position = vec3(parts[0], parts[1], parts[2]);
    }
    if (!read_vector_key(call, record, name, LSL_KEY_VELOCITY, "velocity", &body->velocity)) {
        read_velocity_fields(call, record, name, &body->velocity);
    }
    if (!read_vector_key(call, record, name, LSL_KEY_ACCELERATION, "acceleration",
                         &body->acceleration)) {
        body->acceleration = zero_vector();
    }
    return true;
}

ls_body lsl_body(lsl_call *call, int index, const char *name) {
    ls_body body = {0};
    lsl_record record;
    if (!lsl_take_own_vector(call, index, name, NULL, &body.position) &&
        !(lsl_open_record(call->L, index, &record) && read_body(call, record, name, &body))) {
        lsl_reject(call, index, name, "a vector, or a body with a position or an x and y");
    }
    return body;
}

static ls_vec3 position_from_lua(void *context, double time) {
    lsl_callback *callback = context;
    lua_State *L = lsl_prepare(callback);
    lua_pushnumber(L, time);
    int result = lsl_invoke(callback, 1, 1);
    ls_vec3 position = lsl_vector(callback->call, result, "the target function's result");
    lua_pop(L, 1);
    return position;
}

/* A function, a motion or a flight. */
static bool read_mover(lsl_call *call, int index, const char *name, lsl_target *target) {
    lua_State *L = call->L;
    luaL_checkstack(L, LUA_MINSTACK, call->function);
    if (lsl_has_metatable(L, index, LSL_FLIGHT)) {
        lua_pushvalue(L, index);
        target->core =
            ls_target_flight(lsl_read_flight(call, lua_gettop(L), name, &target->flight));
        return true;
    }
    if (!lua_isfunction(L, index)) {
        return lsl_read_motion(call, index, name, &target->core);
    }
    lua_pushvalue(L, index);
    lsl_bind(call, &target->callback, lua_gettop(L), NULL);
    target->core = ls_target_function(position_from_lua, &target->callback);
    return true;
}

/* The value on top is the `motion` of the target called `name`. */
static void read_motion_field(lsl_call *call, const char *name, lsl_target *target) {
    lua_State *L = call->L;
    int index = lua_gettop(L);
    if (read_mover(call, index, name, target)) {
        return;
    }
    lsl_record record;
    if (!lsl_open_record(L, index, &record) ||
        !read_body(call, record, name, &target->core.as.body)) {
        const char *given = lsl_describe(call, index);
        lsl_fail(call, "%s must be a motion, a flight, a function or a body, got %s",
                 lsl_spell(call, name, "motion"), given);
    }
    lua_pop(L, 1);
}

void lsl_read_target(lsl_call *call, int index, const char *name, lsl_target *target) {
    lua_State *L = call->L;
    ls_body *body = &target->core.as.body;
    target->core.kind = LS_TARGET_BODY;
    lsl_record record;
    bool has_fields = lsl_open_record(L, index, &record);
    if (record.kind != LSL_PLAIN) {
        *body = (ls_body){0};
        if (lsl_take_own_vector(call, index, name, NULL, &body->position) ||
            read_mover(call, index, name, target)) {
            return;
        }
    }
    if (has_fields) {
        if (lsl_field(call, record, LSL_KEY_MOTION) != LUA_TNIL && lua_toboolean(L, -1)) {
            read_motion_field(call, name, target);
            return;
        }
        lua_pop(L, 1);
        if (read_body(call, record, name, body)) {
            return;
        }
    }
    lsl_reject(call, index, name,
               "a vector, a body with a position or an x and y, a motion, a flight or a function");
}
