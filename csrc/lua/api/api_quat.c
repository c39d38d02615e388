/* ls.quat. */
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "api_value.h"
#include "areas.h"

LSI_INLINE ls_quat quat_operand(lsl_call *call, int index, const char *name) {
    double parts[4];
    lsl_read_operand(call, index, name, LSL_QUAT, parts);
    return (ls_quat){parts[0], parts[1], parts[2], parts[3]};
}

LSI_INLINE ls_vec3 vector_operand(lsl_call *call, int index, const char *name) {
    double parts[4];
    lsl_read_operand(call, index, name, LSL_VEC3, parts);
    return vec3(parts[0], parts[1], parts[2]);
}

static int give_quat(lua_State *L, ls_quat quat) {
    lsl_push_quat(L, quat);
    return 1;
}

static bool has_four_parts(lsl_call *call, int index) {
    if (lsl_own_value(call->L, index, LSL_VEC3)) {
        return false;
    }
    double parts[4];
    int count = lsl_read_parts(call, index, "the right side", NULL, 4, LSI_UNCHECKED, parts);
    if (count == 0) {
        lsl_reject(call, index, "the right side", "a quat or a 3D vector");
    }
    return count == 4;
}

static int quat_multiply(lua_State *L) {
    lsl_call call = {.L = L, .function = "quat *"};
    ls_quat left = quat_operand(&call, 1, "the left side");
    if (lsl_own_value(L, 2, LSL_QUAT) || has_four_parts(&call, 2)) {
        return give_quat(L, ls_quat_multiply(left, quat_operand(&call, 2, "the right side")));
    }
    lsl_push_vector(L, ls_quat_rotate(left, vector_operand(&call, 2, "the right side")), 3);
    return 1;
}

static int quat_inverse(lua_State *L) {
    lsl_call call = lsl_begin(L, "quat:inverse", 1);
    return give_quat(L, ls_quat_inverse(quat_operand(&call, 1, "self")));
}

static int quat_normalized(lua_State *L) {
    lsl_call call = lsl_begin(L, "quat:normalized", 1);
    return give_quat(L, ls_quat_normalized(quat_operand(&call, 1, "self")));
}

static int quat_dot(lua_State *L) {
    lsl_call call = lsl_begin(L, "quat:dot", 2);
    ls_quat self = quat_operand(&call, 1, "self");
    lua_pushnumber(L, ls_quat_dot(self, quat_operand(&call, 2, "other")));
    return 1;
}

static int quat_angle_to(lua_State *L) {
    lsl_call call = lsl_begin(L, "quat:angle_to", 2);
    ls_quat self = quat_operand(&call, 1, "self");
    lua_pushnumber(L, ls_quat_angle_to(self, quat_operand(&call, 2, "other")));
    return 1;
}

static int quat_slerp(lua_State *L) {
    lsl_call call = lsl_begin(L, "quat:slerp", 3);
    ls_quat from = quat_operand(&call, 1, "self"), to = quat_operand(&call, 2, "to");
    return give_quat(L, ls_quat_slerp(from, to, lsl_number(&call, 3, "share", LSI_ANY)));
}

static int quat_rotate_towards(lua_State *L) {
    lsl_call call = lsl_begin(L, "quat:rotate_towards", 3);
    ls_quat from = quat_operand(&call, 1, "self"), to = quat_operand(&call, 2, "to");
    return give_quat(
        L, ls_quat_rotate_towards(from, to, lsl_number(&call, 3, "max_angle", LSI_SPEED)));
}

static int quat_to_angle_axis(lua_State *L) {
    lsl_call call = lsl_begin(L, "quat:to_angle_axis", 1);
    ls_vec3 axis;
    lua_pushnumber(L, ls_quat_to_angle_axis(quat_operand(&call, 1, "self"), &axis));
    lsl_push_vector(L, axis, 3);
    return 2;
}

static int quat_angle_axis(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.quat.angle_axis", 2);
    double angle = lsl_number(&call, 1, "angle", LSI_FINITE);
    return give_quat(L, ls_quat_angle_axis(angle, vector_operand(&call, 2, "axis")));
}

static int quat_look_rotation(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.quat.look_rotation", 2);
    ls_vec3 forward = vector_operand(&call, 1, "forward");
    ls_vec3 up = lua_isnil(L, 2) ? vec3(0, 1, 0) : vector_operand(&call, 2, "up");
    return give_quat(L, ls_quat_look_rotation(forward, up));
}

static int quat_from_to(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.quat.from_to", 2);
    ls_vec3 from = vector_operand(&call, 1, "from");
    return give_quat(L, ls_quat_from_to(from, vector_operand(&call, 2, "to")));
}

static int quat_euler(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.quat.euler", 3);
    double yaw = lsl_number(&call, 1, "yaw", LSI_FINITE);
    double pitch = lsl_number(&call, 2, "pitch", LSI_FINITE);
    return give_quat(L, ls_quat_euler(yaw, pitch, lsl_number(&call, 3, "roll", LSI_FINITE)));
}

void lsl_open_quat(lua_State *L) {
    static const luaL_Reg operators[] = {{"__mul", quat_multiply}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"inverse", quat_inverse},
                                       {"normalized", quat_normalized},
                                       {"dot", quat_dot},
                                       {"angle_to", quat_angle_to},
                                       {"slerp", quat_slerp},
                                       {"rotate_towards", quat_rotate_towards},
                                       {"to_angle_axis", quat_to_angle_axis},
                                       {NULL, NULL}};
    static const luaL_Reg functions[] = {{"angle_axis", quat_angle_axis},
                                         {"look_rotation", quat_look_rotation},
                                         {"from_to", quat_from_to},
                                         {"euler", quat_euler},
                                         {NULL, NULL}};
    lsl_define_value(L, LSL_QUAT, methods, operators, functions);
}
