#include "api_value.h"

#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/classes.h"
#include "../support/types.h"

#define NAMES(suffix)                                                                              \
    { "vec2" suffix, "vec3" suffix, "quat" suffix }

/* The arguments after the first are one value to convert, or each number. */
static void read_parts(lsl_call *call, lsl_type type, double *parts) {
    lua_State *L = call->L;
    int given = lua_gettop(L) - 1, count = lsl_part_count(type);
    if (lua_type(L, 2) != LUA_TNUMBER && lua_isnoneornil(L, 3)) {
        lsl_read_operand(call, 2, "value", type, parts);
        return;
    }
    for (int i = 0; i < count; i++) {
        parts[i] = lsl_number(call, 2 + i, lsl_key_name((lsl_key)i), LSI_FINITE);
    }
    if (given > count && !lua_isnil(L, 2 + count)) {
        lsl_fail(call, "takes %d numbers, got %s after them", count, lsl_describe(call, 2 + count));
    }
}

/* The first argument is the constructor's own table. */
static int new_value(lua_State *L) {
    static const char *const names[] = {"ls.vec2", "ls.vec3", "ls.quat"};
    lsl_type type = lsl_own_type(L);
    lsl_call call = {.L = L, .function = names[type]};
    double parts[4] = {0, 0, 0, type == LSL_QUAT};
    if (lua_gettop(L) > 1) {
        read_parts(&call, type, parts);
    }
    lsl_push_value(L, type, parts);
    return 1;
}

static int value_is(lua_State *L) {
    lua_pushboolean(L, lsl_type_of(L, 1) == lsl_own_type(L));
    return 1;
}

static int value_set(lua_State *L) {
    static const char *const names[] = NAMES(":set");
    lsl_type type = lsl_own_type(L);
    lsl_call call = {.L = L, .function = names[type]};
    double parts[4] = {0};
    lsl_value *own = lsl_own_value(L, 1, type);
    if (!own && lsl_type_of(L, 1) != type) {
        lsl_reject_type(&call, 1, "self", type);
    }
    read_parts(&call, type, parts);
    if (own) {
        memcpy(own->parts, parts, sizeof parts);
    } else {
        lsl_store_value(L, 1, type, parts);
    }
    lua_settop(L, 1);
    return 1;
}

static int value_clone(lua_State *L) {
    static const char *const names[] = NAMES(":clone");
    lsl_type type = lsl_own_type(L);
    lsl_call call = lsl_begin(L, names[type], 1);
    double parts[4];
    lsl_read_operand(&call, 1, "self", type, parts);
    lsl_push_value(L, type, parts);
    return 1;
}

static int value_unpack(lua_State *L) {
    static const char *const names[] = NAMES(":unpack");
    lsl_type type = lsl_own_type(L);
    lsl_call call = lsl_begin(L, names[type], 1);
    double parts[4];
    lsl_read_operand(&call, 1, "self", type, parts);
    for (int i = 0; i < lsl_part_count(type); i++) {
        lua_pushnumber(L, parts[i]);
    }
    return lsl_part_count(type);
}

static int value_equals(lua_State *L) {
    static const char *const names[] = NAMES(" ==");
    lsl_type type = lsl_own_type(L);
    lsl_call call = lsl_begin(L, names[type], 2);
    double a[4], b[4];
    bool same = lsl_type_of(L, 1) == type && lsl_type_of(L, 2) == type;
    if (same) {
        lsl_read_operand(&call, 1, "the left side", type, a);
        lsl_read_operand(&call, 2, "the right side", type, b);
        same = a[0] == b[0] && a[1] == b[1] && a[2] == b[2] && a[3] == b[3];
    }
    lua_pushboolean(L, same);
    return 1;
}

static int value_to_string(lua_State *L) {
    lua_settop(L, 1);
    lsl_format_value(L, 1, lsl_own_type(L));
    return 1;
}

/* The part of our userdata at index 1 that has this one-letter name, else NULL. */
LSI_INLINE double *named_part(lua_State *L, char name) {
    lsl_value *own = lsl_test_value(L, 1);
    int part = name == 'w' ? 3 : name - 'x';
    lsl_type type = lsl_value_type(own);
    bool has_it = type <= LSL_QUAT && name >= 'w' && name <= 'z' && part < lsl_part_count(type);
    return has_it ? &own->parts[part] : NULL;
}

/* A key that is a number turns into a string here, which names nothing. */
static int get_part(lua_State *L) {
    size_t size;
    const char *key = lua_tolstring(L, 2, &size);
    const double *part = size == 1 ? named_part(L, *key) : NULL;
    if (part) {
        lua_pushnumber(L, *part);
    } else if (key) {
        lua_rawget(L, LSL_OWN_UPVALUE);
    }
    return key != NULL;
}

/* A table comes here only for a key that it lacks. */
static int set_part(lua_State *L) {
    bool is_letter = lua_type(L, 2) == LUA_TSTRING && lsl_rawlen(L, 2) == 1;
    double *part = is_letter ? named_part(L, *lua_tostring(L, 2)) : NULL;
    if (part && lua_type(L, 3) == LUA_TNUMBER) {
        *part = lua_tonumber(L, 3);
        return 0;
    }
    lsl_type type = lsl_own_type(L);
    lsl_call call = lsl_begin(L, lsl_type_name(type), 3);
    for (int i = 0; i < lsl_part_count(type); i++) {
        if (lua_rawequal(L, 2, LSL_KEY(LSL_X + i)) && (part || lua_istable(L, 1))) {
            lsl_number(&call, 3, lsl_key_name((lsl_key)i), LSI_UNCHECKED);
            lua_rawset(L, 1);
            return 0;
        }
    }
    lsl_fail(&call, "there is no field %s", lsl_describe(&call, 2));
}

void lsl_define_value(lua_State *L, lsl_type type, const luaL_Reg *methods,
                      const luaL_Reg *operators, const luaL_Reg *functions) {
    static const luaL_Reg indexing[] = {{"__index", get_part}, {NULL, NULL}};
    static const luaL_Reg common_methods[] = {
        {"clone", value_clone}, {"set", value_set}, {"unpack", value_unpack}, {NULL, NULL}};
    static const luaL_Reg common_operators[] = {{"__eq", value_equals},
                                                {"__newindex", set_part},
                                                {"__tostring", value_to_string},
                                                {NULL, NULL}};
    static const luaL_Reg common_functions[] = {{"is", value_is}, {NULL, NULL}};
    static const luaL_Reg calling[] = {{"__call", new_value}, {NULL, NULL}};

    lsl_define(L, type, NULL, lsl_values_are_tables(L) ? NULL : indexing);
    lsl_push_class_part(L, type, "methods");
    lsl_set_typed_functions(L, type, common_methods);
    lsl_set_typed_functions(L, type, methods);
    lsl_push_class_part(L, type, "metamethods");
    lsl_set_typed_functions(L, type, common_operators);
    lsl_set_typed_functions(L, type, operators);
    lsl_install_metamethods(L, type);
    lua_pop(L, 2);

    lua_newtable(L);
    lsl_set_typed_functions(L, type, common_functions);
    lsl_set_functions(L, functions);
    lua_newtable(L);
    lsl_set_typed_functions(L, type, calling);
    lua_setmetatable(L, -2);
    lua_setfield(L, -2, lsl_type_name(type));
}
