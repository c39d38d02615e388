/* Vectors and quaternions.
 *
 * On LuaJIT they are tables, whose arithmetic it compiles. Elsewhere they are these userdata, told
 * by their tag. That is cheaper than comparing metatables, and safe: they hold only numbers. */
#ifndef LSL_VALUES_H
#define LSL_VALUES_H

#include "upvalues.h"

typedef struct lsl_value {
    const char *tag;
    double parts[4];
} lsl_value;

extern const char lsl_tags[LSL_QUAT + 1];

LSI_INLINE int lsl_part_count(lsl_type type) {
    return (int)type + 2;
}

LSI_INLINE lsl_type lsl_vector_type(int dimension) {
    return dimension == 2 ? LSL_VEC2 : LSL_VEC3;
}

/* A userdata of the right size, whose tag is still to be checked; else NULL. */
LSI_INLINE lsl_value *lsl_test_value(lua_State *L, int index) {
    lsl_value *value = lua_touserdata(L, index);
    return value && lsl_rawlen(L, index) == sizeof *value ? value : NULL;
}

/* NULL unless it is our userdata of this type. */
LSI_INLINE lsl_value *lsl_own_value(lua_State *L, int index, lsl_type type) {
    lsl_value *value = lsl_test_value(L, index);
    return value && value->tag == &lsl_tags[type] ? value : NULL;
}

/* For what lsl_test_value gives. LSL_TYPE_COUNT unless it is ours. */
LSI_INLINE lsl_type lsl_value_type(const lsl_value *value) {
    uintptr_t type = value ? (uintptr_t)value->tag - (uintptr_t)lsl_tags : LSL_TYPE_COUNT;
    return type <= LSL_QUAT ? (lsl_type)type : LSL_TYPE_COUNT;
}

bool lsl_store_in_table(lua_State *L, int index, lsl_type type, const double *parts);

/* Takes four parts, the unused ones zero. False unless the value is of this type. */
LSI_INLINE bool lsl_store_value(lua_State *L, int index, lsl_type type, const double *parts) {
    lsl_value *own = lsl_own_value(L, index, type);
    if (!own) {
        return LSL_MAY_BE_LUAJIT && lsl_store_in_table(L, index, type, parts);
    }
    for (int i = 0; i < 4; i++) {
        own->parts[i] = parts[i];
    }
    return true;
}

LSI_INLINE bool lsl_store_vector(lua_State *L, int index, ls_vec3 vector, int dimension) {
    double parts[4] = {vector.x, vector.y, dimension == 2 ? 0 : vector.z, 0};
    return lsl_store_value(L, index, lsl_vector_type(dimension), parts);
}

/* Takes four parts, the unused ones zero. */
void lsl_push_value(lua_State *L, lsl_type type, const double *parts);

void lsl_push_vector(lua_State *L, ls_vec3 vector, int dimension);
void lsl_push_vector_list(lua_State *L, const ls_vec3 *vectors, int count, int dimension);
void lsl_push_quat(lua_State *L, ls_quat quat);
void lsl_push_spin(lua_State *L, ls_vec3 spin, int dimension);

/* In (-pi, pi], and 0 for a zero vector, whatever the signs of its zeros. */
LSI_INLINE double lsl_signed_angle(double y, double x) {
    double angle = atan2(y, x == 0 ? 0 : x);
    return angle == -LSI_PI ? LSI_PI : angle;
}

#endif
