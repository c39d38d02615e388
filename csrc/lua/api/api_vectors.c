/* ls.vec2 and ls.vec3. On LuaJIT, lua/leadshot/luajit has versions that compile. */
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/classes.h"
#include "api_value.h"
#include "areas.h"

typedef struct operation {
    lsl_call call;
    lsl_type type;
    const lsl_value *first; /* the first argument, if it is our userdata of that type */
} operation;

#define BEGIN(suffix) begin_operation(L, "vec2" suffix, "vec3" suffix)

/* Nothing here leaves values on the stack, so it needs no padding. */
LSI_INLINE operation begin_operation(lua_State *L, const char *name_2d, const char *name_3d) {
    const lsl_value *first = lsl_test_value(L, 1);
    lsl_type type = lsl_value_type(first);
    if (type > LSL_VEC3) {
        first = NULL;
        type = lsl_own_type(L);
    }
    return (operation){{.L = L, .function = type == LSL_VEC2 ? name_2d : name_3d}, type, first};
}

LSI_INLINE operation begin_2d(lua_State *L, const char *name) {
    return (operation){{.L = L, .function = name}, LSL_VEC2, NULL};
}

LSI_INLINE ls_vec3 operand(operation *op, int index, const char *name) {
    if (index == 1 && op->first) {
        return vec3(op->first->parts[0], op->first->parts[1], op->first->parts[2]);
    }
    double parts[4];
    lsl_read_operand(&op->call, index, name, op->type, parts);
    return vec3(parts[0], parts[1], parts[2]);
}

LSI_INLINE int give_vector(const operation *op, ls_vec3 vector) {
    lsl_push_vector(op->call.L, vector, lsl_part_count(op->type));
    return 1;
}

LSI_INLINE int give_number(const operation *op, double number) {
    lua_pushnumber(op->call.L, number);
    return 1;
}

/* Whether a squared length has neither overflowed nor lost digits. */
static bool is_moderate(double squared) {
    return squared > 1e-290 && squared < 1e290;
}

/* Right even where the square would overflow or vanish. */
static double full_range_length(ls_vec3 v) {
    double squared = dot(v, v);
    return is_moderate(squared) ? sqrt(squared) : hypot(hypot(v.x, v.y), v.z);
}

/* Divides, so that a vector along an axis comes out at exactly 1. */
static ls_vec3 direction_of(ls_vec3 v) {
    double squared = dot(v, v), size = sqrt(squared);
    return is_moderate(squared) ? vec3(v.x / size, v.y / size, v.z / size)
                                : unit_or(v, zero_vector());
}

static int vector_add(lua_State *L) {
    operation op = BEGIN(" +");
    ls_vec3 a = operand(&op, 1, "the left side");
    return give_vector(&op, add(a, operand(&op, 2, "the right side")));
}

static int vector_subtract(lua_State *L) {
    operation op = BEGIN(" -");
    ls_vec3 a = operand(&op, 1, "the left side");
    return give_vector(&op, sub(a, operand(&op, 2, "the right side")));
}

static int vector_multiply(lua_State *L) {
    operation op = BEGIN(" *");
    int at = op.first || lua_istable(L, 1) ? 1 : 2;
    double factor = lsl_number(&op.call, 3 - at, "the factor", LSI_FINITE);
    return give_vector(&op, scaled(operand(&op, at, "the other side"), factor));
}

static int vector_divide(lua_State *L) {
    operation op = BEGIN(" /");
    double divisor = lsl_number(&op.call, 2, "the divisor", LSI_FINITE);
    ls_vec3 v = operand(&op, 1, "the left side");
    if (divisor == 0) {
        lsl_reject(&op.call, 2, "the divisor", "other than zero");
    }
    return give_vector(&op, vec3(v.x / divisor, v.y / divisor, v.z / divisor));
}

static int vector_negate(lua_State *L) {
    operation op = BEGIN(" -");
    return give_vector(&op, scaled(operand(&op, 1, "the operand"), -1));
}

static int vector_length(lua_State *L) {
    operation op = BEGIN(":length");
    return give_number(&op, full_range_length(operand(&op, 1, "self")));
}

static int vector_length_squared(lua_State *L) {
    operation op = BEGIN(":length_squared");
    ls_vec3 v = operand(&op, 1, "self");
    return give_number(&op, dot(v, v));
}

static int vector_distance(lua_State *L) {
    operation op = BEGIN(":distance");
    ls_vec3 v = operand(&op, 1, "self");
    return give_number(&op, full_range_length(sub(v, operand(&op, 2, "other"))));
}

static int vector_dot(lua_State *L) {
    operation op = BEGIN(":dot");
    ls_vec3 a = operand(&op, 1, "self"), b = operand(&op, 2, "other");
    return give_number(&op, op.type == LSL_VEC2 ? a.x * b.x + a.y * b.y : dot(a, b));
}

static int vector_cross(lua_State *L) {
    operation op = BEGIN(":cross");
    ls_vec3 v = operand(&op, 1, "self");
    lsl_push_spin(L, cross(v, operand(&op, 2, "other")), lsl_part_count(op.type));
    return 1;
}

static int vector_normalized(lua_State *L) {
    operation op = BEGIN(":normalized");
    return give_vector(&op, direction_of(operand(&op, 1, "self")));
}

static int vector_lerp(lua_State *L) {
    operation op = BEGIN(":lerp");
    ls_vec3 from = operand(&op, 1, "self"), to = operand(&op, 2, "to");
    double share = lsl_number(&op.call, 3, "share", LSI_FINITE);
    /* Measured from the nearer end, so that both ends are exact. */
    return give_vector(&op, share < 0.5 ? add_scaled(from, sub(to, from), share)
                                        : add_scaled(to, sub(to, from), share - 1));
}

static int vector_angle_to(lua_State *L) {
    operation op = BEGIN(":angle_to");
    ls_vec3 a = direction_of(operand(&op, 1, "self")), b = direction_of(operand(&op, 2, "other"));
    ls_vec3 normal = cross(a, b);
    double sine = op.type == LSL_VEC2 ? normal.z : full_range_length(normal);
    return give_number(&op, lsl_signed_angle(sine, dot(a, b)));
}

static int vector_project(lua_State *L) {
    operation op = BEGIN(":project");
    ls_vec3 v = operand(&op, 1, "self"), axis = direction_of(operand(&op, 2, "onto"));
    return give_vector(&op, scaled(axis, dot(v, axis)));
}

static int vector_reflect(lua_State *L) {
    operation op = BEGIN(":reflect");
    ls_vec3 v = operand(&op, 1, "self"), normal = direction_of(operand(&op, 2, "normal"));
    return give_vector(&op, add_scaled(v, normal, -2 * dot(v, normal)));
}

static int vector_move_towards(lua_State *L) {
    operation op = BEGIN(":move_towards");
    ls_vec3 from = operand(&op, 1, "self"), to = operand(&op, 2, "to"), gap = sub(to, from);
    double most = lsl_number(&op.call, 3, "max_distance", LSI_SPEED);
    double apart = full_range_length(gap);
    return give_vector(&op, apart <= most ? to : add_scaled(from, gap, most / apart));
}

static int vec2_angle(lua_State *L) {
    operation op = begin_2d(L, "vec2:angle");
    ls_vec3 v = operand(&op, 1, "self");
    return give_number(&op, lsl_signed_angle(v.y, v.x));
}

static int vec2_rotated(lua_State *L) {
    operation op = begin_2d(L, "vec2:rotated");
    ls_vec3 v = operand(&op, 1, "self");
    double angle = lsl_number(&op.call, 2, "angle", LSI_FINITE);
    double cosine = cos(angle), sine = sin(angle);
    return give_vector(&op, vec3(v.x * cosine - v.y * sine, v.x * sine + v.y * cosine, 0));
}

static int vec2_perpendicular(lua_State *L) {
    operation op = begin_2d(L, "vec2:perpendicular");
    ls_vec3 v = operand(&op, 1, "self");
    return give_vector(&op, vec3(-v.y, v.x, 0));
}

static int vec2_from_angle(lua_State *L) {
    operation op = begin_2d(L, "ls.vec2.from_angle");
    double angle = lsl_number(&op.call, 1, "angle", LSI_FINITE);
    double size = lua_isnoneornil(L, 2) ? 1 : lsl_number(&op.call, 2, "length", LSI_FINITE);
    return give_vector(&op, vec3(cos(angle) * size, sin(angle) * size, 0));
}

void lsl_open_vectors(lua_State *L) {
    static const luaL_Reg operators[] = {{"__add", vector_add},      {"__sub", vector_subtract},
                                         {"__mul", vector_multiply}, {"__div", vector_divide},
                                         {"__unm", vector_negate},   {NULL, NULL}};
    static const luaL_Reg methods[] = {{"length", vector_length},
                                       {"length_squared", vector_length_squared},
                                       {"distance", vector_distance},
                                       {"dot", vector_dot},
                                       {"cross", vector_cross},
                                       {"normalized", vector_normalized},
                                       {"lerp", vector_lerp},
                                       {"angle_to", vector_angle_to},
                                       {"project", vector_project},
                                       {"reflect", vector_reflect},
                                       {"move_towards", vector_move_towards},
                                       {NULL, NULL}};
    static const luaL_Reg vec2_methods[] = {{"angle", vec2_angle},
                                            {"rotated", vec2_rotated},
                                            {"perpendicular", vec2_perpendicular},
                                            {NULL, NULL}};
    static const luaL_Reg vec2_functions[] = {{"from_angle", vec2_from_angle}, {NULL, NULL}};
    lsl_define_value(L, LSL_VEC2, methods, operators, vec2_functions);
    lsl_add_methods(L, LSL_VEC2, vec2_methods);
    lsl_define_value(L, LSL_VEC3, methods, operators, NULL);
}
