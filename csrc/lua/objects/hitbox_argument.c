#include "hitbox_argument.h"

#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/types.h"

static bool is_surface_or_list(lua_State *L, int index) {
    if (!lua_istable(L, index)) {
        return lsl_test_object(L, index, LSL_SURFACE) != NULL;
    }
    int first = lsl_rawgeti(L, index, 1);
    lua_pop(L, 1);
    return first == LUA_TUSERDATA || first == LUA_TTABLE;
}

/* As lsl_keep_surface, for a value called name.key. */
static const lsl_surface *keep_hitbox(lsl_call *call, int index, const char *name,
                                      const char *key) {
    lua_State *L = call->L;
    const lsl_surface *object = lsl_test_object(L, index, LSL_SURFACE);
    if (object && object->dimension) {
        lsl_agree_field(call, object->dimension, name, key);
    }
    if (object || !key) {
        return lsl_keep_surface(call, index, name);
    }
    /* A list numbers its own items, so its name is spelled out first, and used as a format. */
    const lsl_call before = *call;
    object = lsl_keep_surface(call, index, lsl_spell(call, name, strchr(key, '%') ? "..." : key));
    lua_remove(L, -2);
    *call = before;
    if (object->dimension) {
        lsl_agree_field(call, object->dimension, name, key);
    }
    return object;
}

/* Messages call it name.key, or just name. The name is only spelled out for them. */
static const ls_surface *read_any_hitbox(lsl_call *call, int index, const char *name,
                                         const char *key, ls_surface *room) {
    lua_State *L = call->L;
    if (lua_type(L, index) == LUA_TNUMBER && is_sane_size(lua_tonumber(L, index))) {
        *room = ls_surface_sphere(zero_vector(), lua_tonumber(L, index));
        return room;
    }
    ls_vec3 size;
    if (lsl_take_own_vector(call, index, name, key, &size) && size.x >= 0 && size.y >= 0 &&
        size.z >= 0) {
        *room = lsl_box_hitbox(size);
        return room;
    }
    if (is_surface_or_list(L, index)) {
        luaL_checkstack(L, LUA_MINSTACK, call->function);
        const ls_surface *surface = &keep_hitbox(call, index, name, key)->core;
        const char *fault = lsi_hitbox_fault(surface);
        if (fault) {
            lsl_fail(call, "%s: %s", lsl_spell(call, name, key), fault);
        }
        return surface;
    }
    double parts[3] = {0};
    int count = lsl_read_parts(call, index, name, key, 3, LSI_NOT_NEGATIVE, parts);
    if (count == 0) {
        const char *given = lsl_describe(call, index);
        lsl_fail(call, "%s must be a radius or a size that is not negative, or a surface, got %s",
                 lsl_spell(call, name, key), given);
    }
    lsl_agree_field(call, count, name, key);
    *room = lsl_box_hitbox(vec3(parts[0], parts[1], parts[2]));
    return room;
}

const ls_surface *lsl_read_hitbox(lsl_call *call, int index, const char *name, ls_surface *room) {
    return read_any_hitbox(call, index, name, NULL, room);
}

const ls_surface *lsl_read_hitbox_field(lsl_call *call, int target, const char *name, int key,
                                        ls_surface *room) {
    lua_State *L = call->L;
    lsl_named_field(call, target, key);
    int field = lua_gettop(L);
    *room = ls_surface_sphere(zero_vector(), 0);
    const ls_surface *hitbox = lua_toboolean(L, field)
                                   ? read_any_hitbox(call, field, name, lua_tostring(L, key), room)
                                   : room;
    lua_remove(L, field);
    return hitbox;
}
