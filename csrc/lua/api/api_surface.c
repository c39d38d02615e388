/* ls.surface, and its simple kinds. */
#include "../objects/surface_label.h"
#include "../objects/surface_object.h"
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/classes.h"
#include "../support/types.h"
#include "areas.h"

static int new_plane(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.surface.plane", 2);
    ls_vec3 point = lsl_vector(&call, 1, "point");
    ls_vec3 normal = lsl_vector(&call, 2, "normal");
    if (is_zero(normal)) {
        lsl_fail(&call, "normal must have a direction, got a zero vector");
    }
    lsl_new_surface(&call, 0)->core = ls_surface_plane(point, normal);
    return 1;
}

static void push_plane_field(lua_State *L, const void *object) {
    static const char *const names[] = {"point", "normal", NULL};
    const lsl_surface *self = object;
    int key = lsl_find_key(L, names);
    if (key >= 0) {
        const ls_plane *plane = &self->core.as.plane;
        lsl_push_vector(L, key == 0 ? plane->point : plane->normal, self->dimension);
    }
}

static int new_sphere(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.surface.sphere", 2);
    ls_vec3 centre = lsl_vector(&call, 1, "centre");
    double radius = lsl_number(&call, 2, "radius", LSI_NOT_NEGATIVE);
    lsl_new_surface(&call, 0)->core = ls_surface_sphere(centre, radius);
    return 1;
}

static void push_sphere_field(lua_State *L, const void *object) {
    static const char *const names[] = {"centre", "radius", NULL};
    const lsl_surface *self = object;
    int key = lsl_find_key(L, names);
    if (key == 0) {
        lsl_push_vector(L, self->core.as.sphere.centre, self->dimension);
    } else if (key == 1) {
        lua_pushnumber(L, self->core.as.sphere.radius);
    }
}

static int new_box(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.surface.box", 2);
    ls_vec3 min = lsl_vector(&call, 1, "min");
    ls_surface box = ls_surface_box(min, lsl_vector(&call, 2, "max"));
    const char *fault = ls_surface_check(&box, zero_vector());
    if (fault) {
        lsl_push_vector(L, min, call.dimension);
        lsl_push_vector(L, box.as.box.max, call.dimension);
        const char *given = lsl_describe(&call, 3);
        lsl_fail(&call, "%s (got min = %s, max = %s)", fault, given, lsl_describe(&call, 4));
    }
    lsl_new_surface(&call, 0)->core = box;
    return 1;
}

static void push_box_field(lua_State *L, const void *object) {
    static const char *const names[] = {"min", "max", NULL};
    const lsl_surface *self = object;
    int key = lsl_find_key(L, names);
    if (key >= 0) {
        lsl_push_vector(L, key == 0 ? self->core.as.box.min : self->core.as.box.max,
                        self->dimension);
    }
}

static int new_list(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.surface.list", 1);
    if (!lua_istable(L, 1)) {
        lsl_reject(&call, 1, "parts", "a list of surfaces");
    }
    lsl_push_flat_list(&call, 1, "parts");
    return 1;
}

static void push_list_field(lua_State *L, const void *object) {
    (void)object;
    if (!lsl_key_is(L, "parts")) {
        return;
    }
    lsl_push_anchor(L, 1);
    int count = (int)lsl_rawlen(L, -1);
    lua_createtable(L, count, 0);
    for (int item = 1; item <= count; item++) {
        lua_rawgeti(L, -2, item);
        lua_rawseti(L, -2, item);
    }
}

const lsl_kind lsl_plane_kind = {"plane", new_plane, push_plane_field, NULL};
const lsl_kind lsl_sphere_kind = {"sphere", new_sphere, push_sphere_field, NULL};
const lsl_kind lsl_box_kind = {"box", new_box, push_box_field, NULL};
const lsl_kind lsl_list_kind = {"list", new_list, push_list_field, NULL};

static const lsl_kind *const surface_kinds[] = {LSL_SURFACE_KINDS(LSL_KIND_ROW)};

static int kind_of_surface(lua_State *L) {
    const lsl_surface *self = lsl_test_object(L, 1, LSL_SURFACE);
    return self ? (int)self->core.kind : -1;
}

/* The innermost tag counts, so one that has a tag already stays as it is. */
static int tag_surface(lua_State *L) {
    lsl_call call = lsl_begin(L, "surface:tagged", 2);
    const lsl_surface *self = lsl_object(&call, 1, "self", LSL_SURFACE);
    if (self->core.tag || lua_isnil(L, 2)) {
        lua_settop(L, 1);
        return 1;
    }
    lsl_surface *copy = lsl_new_surface(&call, 0);
    *copy = *self;
    copy->is_copy = true;
    lua_createtable(L, 1, 1);
    lua_pushvalue(L, 2);
    lua_rawseti(L, -2, LSL_TAG_VALUE);
    lua_pushvalue(L, 1);
    lua_rawseti(L, -2, LSL_TAG_ORIGINAL);
    copy->core.tag = lsl_new_tag(L);
    lsl_set_anchor(L, 3);
    return 1;
}

static int get_surface_field(lua_State *L) {
    static const char *const names[] = {"kind", "tag", NULL};
    lsl_call call = lsl_begin(L, "surface", 2);
    const lsl_surface *self = lsl_object(&call, 1, "self", LSL_SURFACE);
    if (lsl_push_method(L)) {
        return 1;
    }
    int key = lsl_find_key(L, names);
    if (key == 0) {
        lua_pushstring(L, surface_kinds[self->core.kind]->name);
    } else if (key == 1 && self->is_copy) {
        lsl_push_anchor(L, 1);
        lua_rawgeti(L, -1, LSL_TAG_VALUE);
    } else {
        self = lsl_push_original(L, 1);
        lua_replace(L, 1);
        surface_kinds[self->core.kind]->push_field(L, self);
    }
    return 1;
}

void lsl_open_surface(lua_State *L) {
    static const luaL_Reg methods[] = {{"tagged", tag_surface}, {NULL, NULL}};
    static const luaL_Reg metamethods[] = {{"__index", get_surface_field}, {NULL, NULL}};
    static const lsl_kinds kinds = {LSL_SURFACE, surface_kinds, LSL_COUNT(surface_kinds),
                                    kind_of_surface};
    lsl_define(L, LSL_SURFACE, methods, metamethods);
    lsl_define_kinds(L, &kinds);
    /* For the fast path of flight:hit. */
    lsl_push_private(L, "classes");
    lua_getfield(L, -1, lsl_type_name(LSL_SURFACE));
    lsl_push_tag_holders(L);
    lua_setfield(L, -2, "tag_holders");
    lua_pop(L, 2);
}
