#include "values.h"

#include "types.h"

const char lsl_tags[LSL_QUAT + 1] = {0};

/* The index is positive. */
static void store_fields(lua_State *L, int index, lsl_type type, const double *parts) {
    for (int i = 0; i < lsl_part_count(type); i++) {
        lua_pushvalue(L, LSL_KEY(LSL_X + i));
        lua_pushnumber(L, parts[i]);
        lua_rawset(L, index);
    }
}

LSI_INLINE void push_value(lua_State *L, lsl_type type, const double *parts) {
    if (lsl_values_are_tables(L)) {
        lua_createtable(L, 0, lsl_part_count(type));
        store_fields(L, lua_gettop(L), type, parts);
    } else {
        lsl_value *value = lsl_new_userdata(L, sizeof *value, 0);
        *value = (lsl_value){&lsl_tags[type], {parts[0], parts[1], parts[2], parts[3]}};
    }
    lua_pushvalue(L, LSL_METATABLE(type));
    lua_setmetatable(L, -2);
}

void lsl_push_value(lua_State *L, lsl_type type, const double *parts) {
    push_value(L, type, parts);
}

void lsl_push_vector(lua_State *L, ls_vec3 vector, int dimension) {
    double parts[4] = {vector.x, vector.y, dimension == 2 ? 0 : vector.z, 0};
    push_value(L, lsl_vector_type(dimension), parts);
}

void lsl_push_vector_list(lua_State *L, const ls_vec3 *vectors, int count, int dimension) {
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lsl_push_vector(L, vectors[i], dimension);
        lua_rawseti(L, -2, i + 1);
    }
}

void lsl_push_quat(lua_State *L, ls_quat quat) {
    push_value(L, LSL_QUAT, (double[4]){quat.x, quat.y, quat.z, quat.w});
}

void lsl_push_spin(lua_State *L, ls_vec3 spin, int dimension) {
    if (dimension == 3) {
        lsl_push_vector(L, spin, 3);
    } else {
        lua_pushnumber(L, spin.z);
    }
}

bool lsl_store_in_table(lua_State *L, int index, lsl_type type, const double *parts) {
    if (!lsl_values_are_tables(L) || !lua_istable(L, index) || !lsl_has_metatable(L, index, type)) {
        return false;
    }
    store_fields(L, lsl_absindex(L, index), type, parts);
    return true;
}
