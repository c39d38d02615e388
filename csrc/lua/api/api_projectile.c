/* ls.projectile. Its keys come from the core's table, with a reader and a pusher for each kind. */
#include "../objects/drag_object.h"
#include "../objects/projectile_object.h"
#include "../read/read_engine.h"
#include "../read/read_keys.h"
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/classes.h"
#include "../support/types.h"
#include "areas.h"

#define KEY_NAME(name, ...) #name,
static const char *const projectile_keys[] = {LSI_PROJECTILE_KEYS(KEY_NAME) NULL};

static ls_vec3 force_from_lua(void *context, ls_vec3 position, ls_vec3 velocity, double time) {
    lsl_callback *callback = context;
    lsl_call *call = callback->call;
    lua_State *L = lsl_prepare(callback);
    lsl_push_vector_pair(call, position, velocity);
    lua_pushnumber(L, time);
    ls_vec3 acceleration = lsl_vector(call, lsl_invoke(callback, 3, 1), "force's result");
    lua_pop(L, 1);
    return acceleration;
}

static ls_force_fn *read_force(lsl_call *call, int index, const char *name) {
    if (!lua_isfunction(call->L, index)) {
        lsl_reject(call, index, name, "a function");
    }
    return force_from_lua;
}

static void read_drag(lsl_call *call, int index, const char *name, double *number,
                      ls_drag_curve *by_speed) {
    const lsl_drag_curve *curve = lsl_test_object(call->L, index, LSL_DRAG_CURVE);
    if (curve) {
        *by_speed = curve->core;
    } else if (lua_istable(call->L, index)) {
        lsl_reject(call, index, name, "a number, or a curve from ls.drag");
    } else {
        *number = lsl_number(call, index, name, LSI_NOT_NEGATIVE);
    }
}

#define NAMES_OF(...) ((const char *const[]){__VA_ARGS__, NULL})
#define READ_DRAG(field, name, range)                                                              \
    read_drag(call, index, name, &(field), &made->core.def.drag_curve)
#define READ_CHOICE(field, name, ...)                                                              \
    field = (unsigned)lsl_choice(call, index, name, NAMES_OF(__VA_ARGS__))
#define READ_NUMBER(field, name, range) field = lsl_number(call, index, name, range)
#define READ_VECTOR(field, name, range) field = lsl_vector(call, index, name)
#define READ_SPIN(field, name, range) field = lsl_spin(call, index, name)
#define READ_ENGINE(field, name, range) made->engine = lsl_read_engine(call, index, &(field))
#define READ_CALLBACK(field, name, range) field = read_force(call, index, name)
#define READ_KEY(name, kind, range, ...)                                                           \
    case LSL_PROJECTILE_KEY_##name:                                                                \
        READ_##kind(made->core.def.name, #name, range);                                            \
        break;

static void read_key(lsl_call *call, int index, int key, lsl_projectile *made) {
    made->given[key] = true;
    switch (key) { LSI_PROJECTILE_KEYS(READ_KEY) }
}

/* A key that was not given shows its default, if it has one. */
#define PUSH_NUMBER(field, range)                                                                  \
    given || (field) != LS_UNSET ? lua_pushnumber(L, field) : lua_pushnil(L)
#define PUSH_VECTOR(field, range)                                                                  \
    given ? lsl_push_vector(L, field, self->dimension) : lua_pushnil(L)
#define PUSH_SPIN(field, range)                                                                    \
    given ? lsl_push_spin(L, field, is_zero(field) ? 2 : self->dimension) : lua_pushnil(L)
#define PUSH_ENGINE(field, range) lsl_push_engine(L, self->engine, field)
#define PUSH_CALLBACK(field, range) given ? lsl_push_anchor(L, 1) : lua_pushnil(L)
#define PUSH_DRAG(field, range)                                                                    \
    self->core.def.drag_curve.count > 0 ? lsl_push_drag_curve(L, &self->core.def.drag_curve)       \
                                        : lua_pushnumber(L, field)
#define PUSH_CHOICE(field, ...) lua_pushstring(L, NAMES_OF(__VA_ARGS__)[field])
#define PUSH_KEY(name, kind, range, ...)                                                           \
    case LSL_PROJECTILE_KEY_##name:                                                                \
        PUSH_##kind(self->core.def.name, range);                                                   \
        break;

/* `self` is at index 1. */
static void push_key(lua_State *L, const lsl_projectile *self, int key) {
    bool given = self->given[key];
    switch (key) { LSI_PROJECTILE_KEYS(PUSH_KEY) }
}

static void read_definition(lsl_call *call, int index, lsl_keys *keys) {
    lua_State *L = call->L;
    if (lua_istable(L, index)) {
        lua_pushliteral(L, "drag");
        if (lsl_rawget(L, index) != LUA_TNIL) {
            lsl_fail(call, "\"drag\" could mean two things: give damping for the linear kind that "
                           "physics engines have, or quadratic_drag for air resistance");
        }
        lua_pop(L, 1);
    }
    lsl_read_keys(call, index, "the definition", keys);
}

static int give_projectile(lsl_call *call, const lsl_keys *keys) {
    lua_State *L = call->L;
    lsl_projectile made = {.core.def = ls_projectile_defaults(), .engine = "exact"};
    for (int key = 0; key < keys->count; key++) {
        if (keys->at[key]) {
            read_key(call, keys->at[key], key, &made);
        }
    }
    made.dimension = call->dimension;
    if (made.dimension == 3 && made.core.def.size.z == 0 && !is_zero(made.core.def.size)) {
        lsl_fail_keys(call, keys, fault_in("size", "size must be above zero on each axis"));
    }
    ls_projectile_def def = made.core.def;
    if (ls_projectile_init(&made.core, &def) != LS_OK) {
        lsl_fail_keys(call, keys, lsi_projectile_fault(&def));
    }

    size_t points_size = (size_t)def.drag_curve.count * sizeof(ls_drag_point);
    lsl_projectile *object = lsl_new_object(L, LSL_PROJECTILE, sizeof made + points_size);
    *object = made;
    object->core.def.drag_curve =
        lsl_copy_drag_curve(&def.drag_curve, (ls_drag_point *)(void *)(object + 1));
    if (keys->at[LSL_PROJECTILE_KEY_force]) {
        lua_pushvalue(L, keys->at[LSL_PROJECTILE_KEY_force]);
        lsl_set_anchor(L, lua_gettop(L) - 1);
    }
    return 1;
}

static int new_projectile(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.projectile", 1);
    lsl_keys keys = LSL_KEYS_OF(projectile_keys);
    read_definition(&call, 1, &keys);
    return give_projectile(&call, &keys);
}

static int projectile_with(lua_State *L) {
    lsl_call call = lsl_begin(L, "projectile:with", 2);
    lsl_projectile *self = lsl_object(&call, 1, "self", LSL_PROJECTILE);
    lsl_keys keys = LSL_KEYS_OF(projectile_keys);
    read_definition(&call, 2, &keys);
    luaL_checkstack(L, keys.count + LUA_MINSTACK, call.function);
    for (int key = 0; key < keys.count; key++) {
        if (self->given[key] && !keys.at[key] && !keys.cleared[key]) {
            push_key(L, self, key);
            keys.at[key] = lua_gettop(L);
        }
    }
    return give_projectile(&call, &keys);
}

static int get_key(lua_State *L) {
    if (lsl_push_method(L)) {
        return 1;
    }
    lsl_call call = lsl_begin(L, "projectile", 2);
    lsl_projectile *self = lsl_object(&call, 1, "self", LSL_PROJECTILE);
    int key = lsl_find_key(L, projectile_keys);
    if (key >= 0) {
        push_key(L, self, key);
    } else if (self->dimension && lsl_key_is(L, "dimension")) {
        lua_pushinteger(L, self->dimension);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

void lsl_open_projectile(lua_State *L) {
    static const luaL_Reg methods[] = {{"with", projectile_with}, {NULL, NULL}};
    static const luaL_Reg metamethods[] = {{"__index", get_key}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"projectile", new_projectile}, {NULL, NULL}};
    lsl_define(L, LSL_PROJECTILE, methods, metamethods);
    lsl_set_functions(L, functions);
}
