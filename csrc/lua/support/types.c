#include "types.h"

bool lsl_may_be_table(lua_State *L, lsl_type type) {
    return type == LSL_MOTION ||
           ((type <= LSL_QUAT || type == LSL_FLIGHT) && lsl_values_are_tables(L));
}

int lsl_find_name(lua_State *L, int index, const char *const *names) {
    if (lua_type(L, index) != LUA_TSTRING) {
        return -1;
    }
    size_t size;
    const char *text = lua_tolstring(L, index, &size);
    for (int i = 0; names[i]; i++) {
        if (names[i][0] == text[0] && strcmp(names[i], text) == 0) {
            return strlen(text) == size ? i : -1;
        }
    }
    return -1;
}

int lsl_find_key(lua_State *L, const char *const *names) {
    return lsl_find_name(L, 2, names);
}

void *lsl_new_object(lua_State *L, lsl_type type, size_t size) {
    void *object = lsl_new_userdata(L, size, 1);
    lua_pushvalue(L, LSL_METATABLE(type));
    lua_setmetatable(L, -2);
    return object;
}

bool lsl_has_metatable(lua_State *L, int index, lsl_type type) {
    if (!lua_getmetatable(L, index)) {
        return false;
    }
    bool same = lua_rawequal(L, -1, LSL_METATABLE(type));
    lua_pop(L, 1);
    return same;
}

void *lsl_test_object(lua_State *L, int index, lsl_type type) {
    void *object = lua_touserdata(L, index);
    return object && lsl_has_metatable(L, index, type) ? object : NULL;
}

lsl_type lsl_type_of(lua_State *L, int index) {
    if (!lua_getmetatable(L, index)) {
        return LSL_TYPE_COUNT;
    }
    int type = 0;
    while (type < LSL_TYPE_COUNT && !lua_rawequal(L, -1, LSL_METATABLE(type))) {
        type++;
    }
    lua_pop(L, 1);
    bool fits = lua_istable(L, index) ? lsl_may_be_table(L, (lsl_type)type)
                                      : lua_type(L, index) == LUA_TUSERDATA;
    return fits ? (lsl_type)type : LSL_TYPE_COUNT;
}
