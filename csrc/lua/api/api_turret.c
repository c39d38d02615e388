/* ls.turret, but for aiming. */
#include "../objects/turret_object.h"
#include "../read/read_keys.h"
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/classes.h"
#include "../support/types.h"
#include "areas.h"

enum {
    TURRET_MUZZLE,
    TURRET_PIVOT,
    TURRET_FORWARD,
    TURRET_UP,
    TURRET_YAW,
    TURRET_PITCH
};
static const char *const turret_keys[] = {"muzzle", "pivot", "forward", "up", "yaw", "pitch", NULL};
static const char *const joint_names[] = {"min", "max", "speed", NULL};

/* Changes the numbers that are given. One that is false goes back to that of `unset`. */
static void read_joint(lsl_call *call, int index, int joint_key, ls_joint unset, ls_joint *joint) {
    static const char *const labels[][3] = {{"yaw.min", "yaw.max", "yaw.speed"},
                                            {"pitch.min", "pitch.max", "pitch.speed"}};
    double *numbers[] = {&joint->min, &joint->max, &joint->speed};
    const double defaults[] = {unset.min, unset.max, unset.speed};
    const char *const *label = labels[joint_key - TURRET_YAW];
    lsl_keys keys = LSL_KEYS_OF(joint_names);
    lsl_read_keys(call, index, turret_keys[joint_key], &keys);
    for (int key = 0; key < 3; key++) {
        if (keys.at[key]) {
            *numbers[key] =
                lsl_number(call, keys.at[key], label[key], key < 2 ? LSI_LIMIT : LSI_SPEED);
        } else if (keys.cleared[key]) {
            *numbers[key] = defaults[key];
        }
    }
    /* A joint with a stop at one end cannot turn freely at the other. */
    if (isfinite(joint->min) && joint->max == LSI_INFINITY) {
        joint->max = LSI_PI;
    }
    if (isfinite(joint->max) && joint->min == -LSI_INFINITY) {
        joint->min = -LSI_PI;
    }
    if (joint->min > joint->max) {
        const char *min = lsl_describe_number(call->L, joint->min);
        lsl_fail(call,
                 "%s is above %s (got %s and %s); a range across pi is written as min = 2, "
                 "max = 4",
                 label[0], label[1], min, lsl_describe_number(call->L, joint->max));
    }
}

/* Pushes a turret with the keys at `definition`, and the rest from `old` unless that is NULL. */
static ls_turret *push_turret(lsl_call *call, int definition, const ls_turret_def *old) {
    lsl_keys keys = LSL_KEYS_OF(turret_keys);
    lsl_read_keys(call, definition, "the definition", &keys);
    ls_vec3 muzzle = old && !keys.at[TURRET_MUZZLE] && !keys.cleared[TURRET_MUZZLE]
                         ? old->muzzle
                         : lsl_vector(call, lsl_required(call, &keys, TURRET_MUZZLE), "muzzle");
    const ls_turret_def unset = ls_turret_defaults(call->dimension == 2);
    ls_turret_def def = old ? *old : unset;
    def.muzzle = muzzle;
    if (def.planar && (keys.at[TURRET_UP] || keys.at[TURRET_PITCH])) {
        lsl_fail(call, "%s needs a 3D muzzle: a 2D turret has yaw only",
                 turret_keys[keys.at[TURRET_UP] ? TURRET_UP : TURRET_PITCH]);
    }
    ls_vec3 *vectors[] = {
        [TURRET_PIVOT] = &def.pivot, [TURRET_FORWARD] = &def.forward, [TURRET_UP] = &def.up};
    const ls_vec3 defaults[] = {
        [TURRET_PIVOT] = unset.pivot, [TURRET_FORWARD] = unset.forward, [TURRET_UP] = unset.up};
    for (int key = TURRET_PIVOT; key <= TURRET_UP; key++) {
        if (keys.at[key]) {
            *vectors[key] = lsl_vector(call, keys.at[key], turret_keys[key]);
        } else if (keys.cleared[key]) {
            *vectors[key] = defaults[key];
        }
    }
    for (int key = TURRET_YAW; key <= TURRET_PITCH; key++) {
        ls_joint *joint = key == TURRET_YAW ? &def.yaw : &def.pitch;
        ls_joint unset_joint = key == TURRET_YAW ? unset.yaw : unset.pitch;
        if (keys.at[key]) {
            read_joint(call, keys.at[key], key, unset_joint, joint);
        } else if (keys.cleared[key]) {
            *joint = unset_joint;
        }
    }
    ls_turret *turret = lsl_new_object(call->L, LSL_TURRET, sizeof *turret);
    if (ls_turret_init(turret, &def) != LS_OK) {
        lsl_fail_keys(call, &keys, lsi_turret_fault(&def));
    }
    return turret;
}

static int new_turret(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.turret", 1);
    push_turret(&call, 1, NULL);
    return 1;
}

static int turret_with(lua_State *L) {
    lsl_call call = lsl_begin(L, "turret:with", 2);
    const ls_turret *old = lsl_read_turret(&call, "self");
    lsi_turret_resume(push_turret(&call, 2, &old->def), &old->base, old->angles);
    return 1;
}

/* A pitch that is left out stays as it is. */
static ls_angles read_angles(lsl_call *call, int index, const ls_turret *turret) {
    ls_angles angles = {lsl_number(call, index, "yaw", LSI_ANY), turret->angles.pitch};
    if (!lua_isnil(call->L, index + 1)) {
        angles.pitch = lsl_number(call, index + 1, "pitch", LSI_ANY);
    }
    if (turret->def.planar && angles.pitch != 0) {
        lsl_reject(call, index + 1, "pitch", "left out for a 2D turret");
    }
    return angles;
}

static ls_angles read_pose(lsl_call *call, const ls_turret *turret) {
    return lua_isnil(call->L, 2) && lua_isnil(call->L, 3) ? turret->angles
                                                          : read_angles(call, 2, turret);
}

static int give_self(lsl_call *call, ls_status status) {
    if (status != LS_OK) {
        return lsl_refuse(call, status);
    }
    lua_settop(call->L, 1);
    return 1;
}

static int turret_place(lua_State *L) {
    lsl_call call = lsl_begin(L, "turret:place", 5);
    ls_turret *turret = lsl_read_turret(&call, "self");
    ls_turret_base base = {.position = lsl_vector(&call, 2, "position"), .rotation = {0, 0, 0, 1}};
    if (!lua_isnil(L, 3)) {
        base.rotation = lsl_rotation(&call, 3, "rotation");
    }
    if (!lua_isnil(L, 4)) {
        base.velocity = lsl_vector(&call, 4, "velocity");
    }
    if (!lua_isnil(L, 5)) {
        base.angular_velocity = lsl_spin(&call, 5, "angular_velocity");
    }
    return give_self(&call, ls_turret_place(turret, &base));
}

static int turret_angles(lua_State *L) {
    lsl_call call = lsl_begin(L, "turret:angles", 1);
    return lsl_give_angles(&call, lsl_read_turret(&call, "self")->angles);
}

static int turret_set_angles(lua_State *L) {
    lsl_call call = lsl_begin(L, "turret:set_angles", 3);
    ls_turret *turret = lsl_read_turret(&call, "self");
    return give_self(&call, ls_turret_set_angles(turret, read_angles(&call, 2, turret)));
}

static int turret_muzzle(lua_State *L) {
    lsl_call call = lsl_begin(L, "turret:muzzle", 3);
    const ls_turret *turret = lsl_read_turret(&call, "self");
    return lsl_give_muzzle(&call, ls_turret_muzzle(turret, read_pose(&call, turret), 0));
}

static int turret_rotations(lua_State *L) {
    lsl_call call = lsl_begin(L, "turret:rotations", 3);
    const ls_turret *turret = lsl_read_turret(&call, "self");
    ls_angles pose = read_pose(&call, turret);
    if (call.dimension == 2) {
        return lsl_give_angles(&call, pose);
    }
    ls_quat yaw, pitch;
    ls_turret_rotations(turret, pose, &yaw, &pitch);
    lsl_push_quat(L, yaw);
    lsl_push_quat(L, pitch);
    return 2;
}

static int turret_point_at(lua_State *L) {
    lsl_call call = lsl_begin(L, "turret:point_at", 2);
    const ls_turret *turret = lsl_read_turret(&call, "self");
    ls_angles found;
    ls_status status = ls_turret_point_at(turret, lsl_vector(&call, 2, "position"), &found);
    return status == LS_OK ? lsl_give_angles(&call, found) : lsl_refuse(&call, status);
}

static int turret_turn(lua_State *L) {
    lsl_call call = lsl_begin(L, "turret:turn", 4);
    ls_turret *turret = lsl_read_turret(&call, "self");
    double duration = lsl_number(&call, 2, "dt", LSI_NOT_NEGATIVE);
    lua_pushboolean(L, ls_turret_turn(turret, duration, read_angles(&call, 3, turret)));
    return 1;
}

/* What is unlimited or instant is left out, as it was in the definition. */
static void push_joint(lua_State *L, ls_joint joint) {
    const double numbers[] = {joint.min, joint.max, joint.speed};
    lua_createtable(L, 0, 3);
    for (int i = 0; i < 3; i++) {
        if (isfinite(numbers[i])) {
            lua_pushnumber(L, numbers[i]);
            lua_setfield(L, -2, joint_names[i]);
        }
    }
}

static void push_rotation(lua_State *L, ls_quat rotation, int dimension) {
    ls_vec3 ahead = ls_quat_rotate(rotation, vec3(1, 0, 0));
    if (dimension == 2) {
        lua_pushnumber(L, lsl_signed_angle(ahead.y, ahead.x));
    } else {
        lsl_push_quat(L, rotation);
    }
}

static int get_turret_field(lua_State *L) {
    enum {
        POSITION = TURRET_PITCH + 1,
        VELOCITY,
        ROTATION,
        ANGULAR_VELOCITY,
        DIMENSION
    };
    static const char *const readable[] = {
        "muzzle_offset", "pivot",    "forward",          "up",        "yaw", "pitch", "position",
        "velocity",      "rotation", "angular_velocity", "dimension", NULL};
    if (lsl_push_method(L)) {
        return 1;
    }
    lsl_call call = lsl_begin(L, "turret", 2);
    const ls_turret *turret = lsl_read_turret(&call, "self");
    const ls_turret_def *def = &turret->def;
    const ls_vec3 *vectors[DIMENSION + 1] = {
        [TURRET_MUZZLE] = &def->muzzle,      [TURRET_PIVOT] = &def->pivot,
        [TURRET_FORWARD] = &def->forward,    [TURRET_UP] = &def->up,
        [POSITION] = &turret->base.position, [VELOCITY] = &turret->base.velocity};
    int key = lsl_find_key(L, readable);
    if (key < 0 || (def->planar && (key == TURRET_UP || key == TURRET_PITCH))) {
        lua_pushnil(L);
    } else if (vectors[key]) {
        lsl_push_vector(L, *vectors[key], call.dimension);
    } else if (key == TURRET_YAW || key == TURRET_PITCH) {
        push_joint(L, key == TURRET_YAW ? def->yaw : def->pitch);
    } else if (key == ROTATION) {
        push_rotation(L, turret->base.rotation, call.dimension);
    } else if (key == ANGULAR_VELOCITY) {
        lsl_push_spin(L, turret->base.angular_velocity, call.dimension);
    } else {
        lua_pushinteger(L, call.dimension);
    }
    return 1;
}

void lsl_open_turret(lua_State *L) {
    static const luaL_Reg methods[] = {{"place", turret_place},
                                       {"angles", turret_angles},
                                       {"set_angles", turret_set_angles},
                                       {"muzzle", turret_muzzle},
                                       {"rotations", turret_rotations},
                                       {"point_at", turret_point_at},
                                       {"turn", turret_turn},
                                       {"with", turret_with},
                                       {NULL, NULL}};
    static const luaL_Reg metamethods[] = {{"__index", get_turret_field}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"turret", new_turret}, {NULL, NULL}};
    lsl_define(L, LSL_TURRET, methods, metamethods);
    lsl_set_functions(L, functions);
}
