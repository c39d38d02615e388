#include "kinds.h"

#include "classes.h"
#include "errors.h"

/* The upvalue of a method that only some kinds have. */
typedef struct kind_method {
    const lsl_kinds *kinds;
    const lsl_kind *owner; /* one of the kinds that have it */
    const luaL_Reg *method;
    lua_CFunction by_kind[];
} kind_method;

static int call_by_kind(lua_State *L) {
    const kind_method *own = lua_touserdata(L, LSL_OWN_UPVALUE);
    int kind = own->kinds->kind_of_self(L);
    lua_CFunction function = kind < 0 ? own->method->func : own->by_kind[kind];
    if (function) {
        return function(L);
    }
    const char *owner = own->owner->name;
    lsl_call call = {.L = L, .function = lua_pushfstring(L, "%s:%s", owner, own->method->name)};
    lsl_fail(&call, "self must be a %s, got another kind of %s", owner,
             lsl_type_name(own->kinds->type));
}

static lua_CFunction method_named(const lsl_kind *kind, const char *name) {
    for (const luaL_Reg *each = kind ? kind->methods : NULL; each && each->name; each++) {
        if (strcmp(each->name, name) == 0) {
            return each->func;
        }
    }
    return NULL;
}

/* The type's methods are on top of the stack. */
static void add_kind_method(lua_State *L, const lsl_kinds *kinds, const lsl_kind *owner,
                            const luaL_Reg *method) {
    kind_method *own =
        lsl_new_userdata(L, sizeof *own + (size_t)kinds->count * sizeof(lua_CFunction), 0);
    *own = (kind_method){kinds, owner, method};
    for (int kind = 0; kind < kinds->count; kind++) {
        own->by_kind[kind] = method_named(kinds->rows[kind], method->name);
    }
    lsl_push_binding(L, call_by_kind, lua_gettop(L));
    lua_setfield(L, -3, method->name);
    lua_pop(L, 1);
}

/* Backwards, so that errors name the oldest kind that has a method. */
void lsl_define_kinds(lua_State *L, const lsl_kinds *kinds) {
    lua_newtable(L);
    lsl_push_class_part(L, kinds->type, "methods");
    for (int kind = kinds->count - 1; kind >= 0; kind--) {
        const lsl_kind *row = kinds->rows[kind];
        if (!row) {
            continue;
        }
        if (row->make) {
            lsl_push_binding(L, row->make, 0);
            lua_setfield(L, -3, row->name);
        }
        for (const luaL_Reg *method = row->methods; method && method->name; method++) {
            add_kind_method(L, kinds, row, method);
        }
    }
    lua_pop(L, 1);
    lua_setfield(L, -2, lsl_type_name(kinds->type));
}
