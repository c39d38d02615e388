/* ls.motion: paths and steady turns. */
#include "../objects/motion_object.h"
#include "../read/read_keys.h"
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/classes.h"
#include "../support/types.h"
#include "areas.h"

enum {
    MOST_PATH_POINTS = 10000000
};

enum {
    PATH_DISTANCE,
    PATH_SPEED,
    PATH_POINTS,
    PATH_LOOP
};
static const char *const path_names[] = {"distance", "speed", "points", "loop", NULL};

enum {
    TURNING_POSITION,
    TURNING_VELOCITY,
    TURNING_RATE
};
static const char *const turning_names[] = {"position", "velocity", "rate", NULL};

static lsl_motion read_motion_self(lsl_call *call) {
    lsl_motion self;
    if (!lsl_test_motion(call->L, 1, &self)) {
        lsl_reject_type(call, 1, "self", LSL_MOTION);
    }
    return self;
}

/* The points come from the list at `list`, or if that is 0 from `old`. */
static void push_path_data(lsl_call *call, int list, const lsl_motion_data *old, bool loop) {
    lua_State *L = call->L;
    int count = old && !list ? old->path.count : lsl_list(call, list, "points", MOST_PATH_POINTS);
    if (count == 0) {
        lsl_fail(call, "points must hold at least one point, got an empty list");
    }
    size_t size = (size_t)count * sizeof(ls_vec3) + ((size_t)count + 1) * sizeof(double);
    lsl_motion_data *data = lsl_new_object(L, LSL_MOTION_DATA, sizeof *data + size);
    if (old && !list) {
        lsl_agree(call, old->dimension, "the path");
        memcpy(data->points, old->points, (size_t)count * sizeof(ls_vec3));
    } else {
        lsl_read_vector_list(call, list, "points[%d]", count, data->points);
    }
    data->dimension = call->dimension;
    data->target = ls_target_path(&data->path, 0, 0);
    ls_status status =
        ls_path_init(&data->path, data->points, count, loop, (double *)&data->points[count]);
    if (status != LS_OK) {
        lsl_refuse(call, status);
    }
}

/* `old` has its data on top of the stack, or else has none. */
static int give_path(lsl_call *call, int definition, lsl_motion old) {
    lua_State *L = call->L;
    int old_data = lua_gettop(L);
    lsl_keys keys = LSL_KEYS_OF(path_names);
    lsl_read_keys(call, definition, "the definition", &keys);
    for (int key = PATH_SPEED; key <= PATH_POINTS; key++) {
        if (!old.data || keys.cleared[key]) {
            lsl_required(call, &keys, key);
        }
    }
    double speed = lsl_key_number(call, &keys, PATH_SPEED, LSI_NOT_NEGATIVE, old.speed);
    double along = lsl_key_number(call, &keys, PATH_DISTANCE, LSI_ANY,
                                  keys.cleared[PATH_DISTANCE] ? 0 : old.distance);
    bool looped = old.data && old.data->path.loop;
    bool loop = keys.at[PATH_LOOP] ? lsl_boolean(call, keys.at[PATH_LOOP], "loop")
                                   : looped && !keys.cleared[PATH_LOOP];
    if (keys.at[PATH_POINTS] || loop != looped) {
        push_path_data(call, keys.at[PATH_POINTS], old.data, loop);
    } else {
        lua_pushvalue(L, old_data);
    }
    lsl_push_motion(L, speed, along);
    return 1;
}

static int new_path(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.motion.path", 1);
    return give_path(&call, 1, (lsl_motion){0});
}

static int path_with(lua_State *L) {
    lsl_call call = lsl_begin(L, "motion:with", 2);
    lsl_motion self = read_motion_self(&call);
    call.function = "path:with";
    return give_path(&call, 2, self);
}

static void push_path_field(lua_State *L, const void *object) {
    lsl_motion self = *(const lsl_motion *)object;
    const ls_path *path = &self.data->path;
    switch (lsl_find_key(L, path_names)) {
    case PATH_DISTANCE:
        lua_pushnumber(L, self.distance);
        break;
    case PATH_SPEED:
        lua_pushnumber(L, self.speed);
        break;
    case PATH_LOOP:
        lua_pushboolean(L, path->loop);
        break;
    case PATH_POINTS:
        lsl_push_vector_list(L, self.data->points, path->count, self.data->dimension);
        break;
    default:
        if (lsl_key_is(L, "length")) {
            lua_pushnumber(L, ls_path_length(path));
        }
    }
}

static int give_turning(lsl_call *call, int definition, const lsl_motion_data *old) {
    lsl_keys keys = LSL_KEYS_OF(turning_names);
    lsl_read_keys(call, definition, "the definition", &keys);
    ls_vec3 parts[3];
    if (old) {
        lsl_agree(call, old->dimension, "the motion");
        parts[TURNING_POSITION] = old->target.as.turning.position;
        parts[TURNING_VELOCITY] = old->target.as.turning.velocity;
        parts[TURNING_RATE] = old->target.as.turning.rate;
    }
    for (int key = TURNING_POSITION; key <= TURNING_RATE; key++) {
        if (old && !keys.at[key] && !keys.cleared[key]) {
            continue;
        }
        int at = lsl_required(call, &keys, key);
        parts[key] = (key == TURNING_RATE ? lsl_spin : lsl_vector)(call, at, turning_names[key]);
    }
    lsl_motion_data *data = lsl_new_object(call->L, LSL_MOTION_DATA, sizeof *data);
    data->dimension = call->dimension;
    data->target =
        ls_target_turning(parts[TURNING_POSITION], parts[TURNING_VELOCITY], parts[TURNING_RATE]);
    lsl_push_motion(call->L, 0, 0);
    return 1;
}

static int new_turning(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.motion.turning", 1);
    return give_turning(&call, 1, NULL);
}

static int turning_with(lua_State *L) {
    lsl_call call = lsl_begin(L, "motion:with", 2);
    return give_turning(&call, 2, read_motion_self(&call).data);
}

static void push_turning_field(lua_State *L, const void *object) {
    const lsl_motion_data *data = ((const lsl_motion *)object)->data;
    int key = lsl_find_key(L, turning_names);
    if (key == TURNING_POSITION) {
        lsl_push_vector(L, data->target.as.turning.position, data->dimension);
    } else if (key == TURNING_VELOCITY) {
        lsl_push_vector(L, data->target.as.turning.velocity, data->dimension);
    } else if (key == TURNING_RATE) {
        lsl_push_spin(L, data->target.as.turning.rate, data->dimension);
    }
}

static const luaL_Reg path_methods[] = {{"with", path_with}, {NULL, NULL}};
static const luaL_Reg turning_methods[] = {{"with", turning_with}, {NULL, NULL}};

const lsl_kind lsl_path_kind = {"path", new_path, push_path_field, path_methods};
const lsl_kind lsl_turning_kind = {"turning", new_turning, push_turning_field, turning_methods};

static const lsl_kind *const motion_kinds[] = {LSL_MOTION_KINDS(LSL_KIND_ROW)};

static int kind_of_motion(lua_State *L) {
    lsl_motion self;
    if (!lsl_test_motion(L, 1, &self)) {
        return -1;
    }
    lua_pop(L, 1);
    return (int)self.data->target.kind;
}

static int motion_at(lua_State *L) {
    lsl_call call = lsl_begin(L, "motion:at", 2);
    lsl_motion self = read_motion_self(&call);
    ls_target target;
    lsl_read_motion(&call, 1, "self", &target);
    ls_state state;
    ls_status status =
        ls_target_at(&target, lsl_number(&call, 2, "time", LSI_NOT_NEGATIVE), &state);
    if (status != LS_OK) {
        return lsl_refuse(&call, status);
    }
    lsl_push_vector(L, state.position, self.data->dimension);
    lsl_push_vector(L, state.velocity, self.data->dimension);
    return 2;
}

static int get_motion_field(lua_State *L) {
    lsl_motion self;
    if (!lsl_push_method(L) && lsl_test_motion(L, 1, &self)) {
        lua_pushnil(L);
        motion_kinds[self.data->target.kind]->push_field(L, &self);
    }
    return 1;
}

void lsl_open_motion(lua_State *L) {
    static const luaL_Reg methods[] = {{"at", motion_at}, {NULL, NULL}};
    static const luaL_Reg metamethods[] = {{"__index", get_motion_field}, {NULL, NULL}};
    static const lsl_kinds kinds = {LSL_MOTION, motion_kinds, LSL_COUNT(motion_kinds),
                                    kind_of_motion};
    lsl_define(L, LSL_MOTION_DATA, NULL, NULL);
    lsl_define(L, LSL_MOTION, methods, metamethods);
    lsl_define_kinds(L, &kinds);

    /* Its data is no class that a game sees, but a part of this one. */
    lua_getfield(L, LSL_CLASSES, lsl_type_name(LSL_MOTION));
    lua_pushvalue(L, LSL_METATABLE(LSL_MOTION_DATA));
    lua_setfield(L, -2, "data_metatable");
    lua_pushnil(L);
    lua_setfield(L, LSL_CLASSES, lsl_type_name(LSL_MOTION_DATA));
}
