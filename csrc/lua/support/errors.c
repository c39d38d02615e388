#include "errors.h"

#include "types.h"
#include "values.h"

enum {
    MESSAGE_ROOM = 8, /* stack slots */
    LONGEST_QUOTE = 40
};

void lsl_fail(lsl_call *call, const char *format, ...) {
    lua_State *L = call->L;
    luaL_checkstack(L, MESSAGE_ROOM, call->function);
    luaL_where(L, 1);
    lua_pushfstring(L, "%s: ", call->function);
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    lua_concat(L, 3);
    lua_error(L);
    abort(); /* not reached: it tells the compiler so */
}

const char *lsl_describe_number(lua_State *L, double number) {
    char text[32];
    if (isnan(number)) {
        return lua_pushfstring(L, "nan");
    }
    if (isinf(number)) {
        return lua_pushfstring(L, number > 0 ? "inf" : "-inf");
    }
    (void)snprintf(text, sizeof text, "%.14g", number == 0 ? 0 : number);
    return lua_pushfstring(L, "%s", text);
}

const char *lsl_format_value(lua_State *L, int index, lsl_type type) {
    const lsl_value *own = lsl_test_value(L, index);
    index = lsl_absindex(L, index);
    lua_pushstring(L, lsl_type_name(type));
    for (int i = 0; i < lsl_part_count(type); i++) {
        double part = own ? own->parts[i] : (double)NAN;
        if (lua_istable(L, index)) {
            lua_pushvalue(L, LSL_KEY(LSL_X + i));
            if (lsl_rawget(L, index) == LUA_TNUMBER) {
                part = lua_tonumber(L, -1);
            }
            lua_pop(L, 1);
        }
        lua_pushstring(L, i == 0 ? "(" : ", ");
        lsl_describe_number(L, part);
        lua_pushstring(L, i + 1 == lsl_part_count(type) ? ")" : "");
        lua_concat(L, 4);
    }
    return lua_tostring(L, -1);
}

static const char *describe_string(lua_State *L, int index) {
    char text[LONGEST_QUOTE + 1];
    (void)snprintf(text, sizeof text, "%s", lua_tostring(L, index));
    return lua_pushfstring(L, "\"%s%s\"", text, lsl_rawlen(L, index) > LONGEST_QUOTE ? "..." : "");
}

const char *lsl_describe(lsl_call *call, int index) {
    lua_State *L = call->L;
    luaL_checkstack(L, MESSAGE_ROOM, call->function);
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return lua_pushfstring(L, "nil");
    case LUA_TBOOLEAN:
        return lua_pushfstring(L, lua_toboolean(L, index) ? "true" : "false");
    case LUA_TNUMBER:
        return lsl_describe_number(L, lua_tonumber(L, index));
    case LUA_TSTRING:
        return describe_string(L, index);
    default:
        break;
    }
    lsl_type type = lsl_type_of(L, index);
    if (type <= LSL_QUAT) {
        return lsl_format_value(L, index, type);
    }
    if (type == LSL_BODIES || type == LSL_SHOTS) {
        return lua_pushfstring(L, "a set of %s", lsl_type_name(type));
    }
    return lua_pushfstring(L, "a %s",
                           type == LSL_TYPE_COUNT ? luaL_typename(L, index) : lsl_type_name(type));
}

static const char *spell_label(lsl_call *call, lsl_label label) {
    lua_State *L = call->L;
    luaL_checkstack(L, MESSAGE_ROOM, call->function);
    lua_pushfstring(L, label.name, label.items[0], label.items[1]);
    if (label.key) {
        lua_pushfstring(L, ".%s", label.key);
        lua_concat(L, 2);
    }
    return lua_tostring(L, -1);
}

static lsl_label label_now(const lsl_call *call, const char *name, const char *key) {
    return (lsl_label){name, key, {call->items[0], call->items[1]}};
}

const char *lsl_spell(lsl_call *call, const char *name, const char *key) {
    return spell_label(call, label_now(call, name, key));
}

void lsl_reject(lsl_call *call, int index, const char *name, const char *wanted) {
    const char *given = lsl_describe(call, index);
    lsl_fail(call, "%s must be %s, got %s", lsl_spell(call, name, NULL), wanted, given);
}

void lsl_reject_type(lsl_call *call, int index, const char *name, lsl_type type) {
    const char *given = lsl_describe(call, index);
    bool is_set = type == LSL_BODIES || type == LSL_SHOTS;
    lsl_fail(call, "%s must be a %s%s, got %s%s", lsl_spell(call, name, NULL),
             is_set ? "set of " : "", lsl_type_name(type), given,
             strcmp(name, "self") == 0 ? " (call a method with a colon)" : "");
}

void *lsl_object(lsl_call *call, int index, const char *name, lsl_type type) {
    void *object = lsl_test_object(call->L, index, type);
    if (!object) {
        lsl_reject_type(call, index, name, type);
    }
    return object;
}

static LSL_RAISES void fail_mixed(lsl_call *call, lsl_label in_3d, lsl_label in_2d) {
    const char *with_z = spell_label(call, in_3d);
    lsl_fail(call, "%s has a z, but %s is 2D; 2D and 3D cannot be mixed", with_z,
             spell_label(call, in_2d));
}

void lsl_settle(lsl_call *call, int dimension, const char *name, const char *key) {
    lsl_label label = label_now(call, name, key);
    if (call->dimension == 2) {
        fail_mixed(call, label, call->settled_by);
    }
    if (call->dimension == 3) {
        fail_mixed(call, call->settled_by, label);
    }
    call->dimension = dimension;
    call->settled_by = label;
}

void lsl_agree(lsl_call *call, int dimension, const char *name) {
    if (dimension) {
        lsl_agree_field(call, dimension, name, NULL);
    }
}

int lsl_refuse(lsl_call *call, ls_status status) {
    if (status == LS_INVALID) {
        lsl_fail(call, "the numbers given lead to ones that are too large to work with");
    }
    lua_pushnil(call->L);
    lua_pushstring(call->L, ls_status_name(status));
    return 2;
}
