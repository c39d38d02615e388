#include "surface_object.h"

#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/types.h"

/* A shorter list is not worth the garbage of an index. */
#define SHORTEST_INDEXED 8

static const char *const any_surface =
    "a ground number, a surface from ls.surface, a casting function or a list of those";

static bool cast(void *context, ls_vec3 from, ls_vec3 to, double radius, ls_cast_hit *hit) {
    const lsl_caster *caster = context;
    lsl_cast_host *host = *caster->host;
    lsl_call *call = host->callback.call;
    lua_State *L = lsl_prepare(&host->callback);
    if (caster->item) {
        lua_rawgeti(L, -1, caster->item);
    } else {
        lua_pushvalue(L, caster->function);
    }
    lua_remove(L, -2);
    lsl_push_vector_pair(call, from, to);
    lua_pushnumber(L, radius);
    if (host->shooter) {
        lua_pushvalue(L, host->shooter);
        lua_pushvalue(L, host->target);
    }
    int result = lsl_invoke(&host->callback, host->shooter ? 5 : 3, 2);
    bool has_hit = lua_toboolean(L, result);
    if (has_hit) {
        hit->fraction = lsl_number(call, result, "a casting function's fraction", LSI_SHARE);
        hit->normal = lsl_vector(call, result + 1, "a casting function's normal");
        if (is_zero(hit->normal)) {
            lsl_reject(call, result + 1, "a casting function's normal", "longer than zero");
        }
    }
    lua_pop(L, 2);
    return has_hit;
}

lsl_surface *lsl_push_original(lua_State *L, int index) {
    const lsl_surface *object = lua_touserdata(L, index);
    if (object->is_copy) {
        lsl_push_anchor(L, index);
        lua_rawgeti(L, -1, LSL_TAG_ORIGINAL);
        lua_remove(L, -2);
    } else {
        lua_pushvalue(L, index);
    }
    return lua_touserdata(L, -1);
}

/* Lays the parts of nested lists side by side. With no `parts` it only counts them. */
typedef struct gatherer {
    lsl_call *call;
    const char *name;
    char item_name[40];
    ls_surface *parts;
    lsl_caster *casters;
    int part_room, cast_room;
    int part_count, cast_count, visits;
    int dimension;
    bool opens_all; /* else a list object with no casting function stays one indexed part */
    size_t tag;     /* for a part that has none */
    void **host;
    int table; /* the stack index of a table that keeps the parts, or 0 to keep them on the stack */
} gatherer;

static gatherer gatherer_for(lsl_call *call, const char *name) {
    gatherer gather = {.call = call, .name = name};
    strncat(gather.item_name, name, sizeof gather.item_name - sizeof "[%d]");
    memcpy(gather.item_name + strlen(gather.item_name), "[%d]", sizeof "[%d]");
    return gather;
}

/* Takes a part off the top of the stack, unless it has to be kept there. */
static void add_part(gatherer *gather, const lsl_surface *object, const char *name) {
    lsl_call *call = gather->call;
    lua_State *L = call->L;
    int top = lua_gettop(L);
    bool casts = lua_isfunction(L, top);
    int place = gather->part_count++;
    gather->cast_count += casts;
    if (!gather->parts) {
        lua_pop(L, 1);
        return;
    }
    if (place >= gather->part_room || gather->cast_count > gather->cast_room) {
        lsl_fail(call, "%s changed while it was being read", gather->name);
    }
    if (object) {
        lsl_agree(call, object->dimension, name);
        gather->dimension = object->dimension ? object->dimension : gather->dimension;
        gather->parts[place] = object->core;
    } else if (casts) {
        lsl_caster *caster = &gather->casters[gather->cast_count - 1];
        *caster = (lsl_caster){gather->host, gather->table ? place + 1 : 0, top};
        gather->parts[place] = ls_surface_cast(cast, caster);
    } else {
        gather->parts[place] = ls_surface_ground(lsl_number(call, top, name, LSI_ANY));
    }
    if (!gather->parts[place].tag) {
        gather->parts[place].tag = gather->tag;
    }
    if (gather->table) {
        lua_rawseti(L, gather->table, place + 1);
    } else if (casts || (object && object->has_storage)) {
        luaL_checkstack(L, LUA_MINSTACK, call->function);
    } else {
        lua_pop(L, 1);
    }
}

static void gather_top(gatherer *gather, int depth);

/* Takes the list off the top of the stack, unless kept parts have piled up above it. A list
 * object's table of parts comes with the `made` surfaces that have their tags. */
static void gather_list(gatherer *gather, int list, const ls_surface *made, const char *name,
                        int depth) {
    lsl_call *call = gather->call;
    lua_State *L = call->L;
    if (depth == LS_MAX_SURFACE_DEPTH) {
        lsl_fail(call, "%s has lists nested more than %d deep, or one that holds itself",
                 gather->name, LS_MAX_SURFACE_DEPTH);
    }
    luaL_checkstack(L, LUA_MINSTACK, call->function);
    int count = lsl_list(call, list, name, LS_MAX_SURFACE_PARTS);
    if (count == 0 && !made) {
        /* A vector, or a table of a surface's keys, would otherwise be a list of nothing. */
        lua_pushnil(L);
        if (lua_next(L, list)) {
            lsl_reject(call, list, name, any_surface);
        }
    }
    size_t outer_tag = gather->tag;
    for (int item = 1; item <= count; item++) {
        gather->tag = made && made[item - 1].tag ? made[item - 1].tag : outer_tag;
        call->items[0] = depth == 0 ? item : call->items[0];
        lua_rawgeti(L, list, item);
        gather_top(gather, depth + 1);
    }
    if (lua_gettop(L) == list) {
        lua_pop(L, 1);
    }
}

/* For the list object on top of the stack. */
static void gather_object(gatherer *gather, const lsl_surface *object, const char *name,
                          int depth) {
    lua_State *L = gather->call->L;
    int top = lua_gettop(L);
    if (gather->table) {
        /* It has the holders of its tags. */
        lua_pushvalue(L, top);
        lua_pushboolean(L, true);
        lua_rawset(L, gather->table);
    }
    gather->tag = object->core.tag ? object->core.tag : gather->tag;
    const lsl_surface *original = lsl_push_original(L, top);
    lsl_push_anchor(L, top + 1);
    lua_replace(L, top);
    lua_pop(L, 1);
    gather_list(gather, top, (const ls_surface *)(const void *)(original + 1), name, depth);
}

static void gather_top(gatherer *gather, int depth) {
    lsl_call *call = gather->call;
    lua_State *L = call->L;
    int top = lua_gettop(L);
    const char *name = depth == 0 ? gather->name : gather->item_name;
    if (gather->visits++ > LS_MAX_SURFACE_PARTS) {
        lsl_fail(call, "%s has more than %d parts", gather->name, LS_MAX_SURFACE_PARTS);
    }
    int type = lua_type(L, top);
    const lsl_surface *object = type == LUA_TUSERDATA ? lsl_test_object(L, top, LSL_SURFACE) : NULL;
    if (object && object->core.kind == LS_SURFACE_LIST && (gather->opens_all || object->casts)) {
        gather_object(gather, object, name, depth);
    } else if (object || type == LUA_TNUMBER || type == LUA_TFUNCTION) {
        add_part(gather, object, name);
    } else if (type == LUA_TTABLE) {
        gather_list(gather, top, NULL, name, depth);
    } else {
        lsl_reject(call, top, name, any_surface);
    }
}

static void gather_value(gatherer *gather, int index) {
    gather->part_count = gather->cast_count = gather->visits = 0;
    gather->tag = 0;
    luaL_checkstack(gather->call->L, LUA_MINSTACK, gather->call->function);
    lua_pushvalue(gather->call->L, index);
    gather_top(gather, 0);
    /* The call outlives the gatherer, and so must not keep a name from it. */
    if (gather->call->settled_by.name == gather->item_name) {
        gather->call->settled_by.name = gather->name;
    }
}

lsl_surface *lsl_new_surface(lsl_call *call, size_t extra) {
    lsl_surface *object = lsl_new_object(call->L, LSL_SURFACE, sizeof *object + extra);
    *object = (lsl_surface){
        .core = ls_surface_ground(0), .dimension = call->dimension, .has_storage = extra > 0};
    return object;
}

/* Pushes a list object with the parts that `gather` has counted. */
static lsl_surface *push_list_object(gatherer *gather, int index) {
    lua_State *L = gather->call->L;
    gather->part_room = gather->part_count;
    gather->cast_room = gather->cast_count;
    lsl_surface *list =
        lsl_new_surface(gather->call, (size_t)gather->part_room * sizeof(ls_surface) +
                                          (size_t)gather->cast_room * sizeof(lsl_caster));
    gather->parts = (ls_surface *)(void *)(list + 1);
    gather->casters = (lsl_caster *)(void *)(gather->parts + gather->part_room);
    gather->host = &list->host;
    lua_createtable(L, gather->part_room, 0);
    gather->table = lua_gettop(L);
    gather_value(gather, index);
    list->core = ls_surface_list(gather->parts, gather->part_count);
    if (gather->part_count >= SHORTEST_INDEXED) {
        size_t size = ls_indexed_memory(gather->parts, gather->part_count);
        void *memory = lsl_new_userdata(L, size, 0);
        lua_rawseti(L, gather->table, 0);
        if (ls_surface_indexed(&list->core, gather->parts, gather->part_count, memory, size) !=
            LS_OK) {
            lsl_fail(gather->call, "%s has lists nested more than %d deep", gather->name,
                     LS_MAX_SURFACE_DEPTH);
        }
    }
    lsl_set_anchor(L, gather->table - 1);
    list->dimension = gather->dimension;
    list->casts = gather->cast_count > 0;
    return list;
}

lsl_surface *lsl_keep_surface(lsl_call *call, int index, const char *name) {
    lsl_surface *object = lsl_test_object(call->L, index, LSL_SURFACE);
    if (object) {
        lsl_agree(call, object->dimension, name);
        lua_pushvalue(call->L, index);
        return object;
    }
    gatherer gather = gatherer_for(call, name);
    gather_value(&gather, index);
    return push_list_object(&gather, index);
}

void lsl_push_flat_list(lsl_call *call, int index, const char *name) {
    gatherer gather = gatherer_for(call, name);
    gather.opens_all = true;
    gather_value(&gather, index);
    push_list_object(&gather, index);
}

void lsl_host_casts(lsl_call *call, int index, lsl_cast_host *host) {
    lsl_surface *list = lua_touserdata(call->L, index);
    host->shooter = host->target = 0;
    if (list->casts) {
        luaL_checkstack(call->L, LUA_MINSTACK, call->function);
        list = lsl_push_original(call->L, index);
        lsl_push_anchor(call->L, lua_gettop(call->L));
        lsl_bind(call, &host->callback, lua_gettop(call->L), &list->host);
    }
}

const ls_surface *lsl_read_surface(lsl_call *call, int index, const char *name,
                                   lsl_surface_room *room) {
    lua_State *L = call->L;
    room->host.shooter = room->host.target = 0;
    if (lua_type(L, index) == LUA_TNUMBER) {
        room->whole = ls_surface_ground(lsl_number(call, index, name, LSI_ANY));
        return &room->whole;
    }
    lsl_surface *object = lsl_test_object(L, index, LSL_SURFACE);
    if (object) {
        lsl_agree(call, object->dimension, name);
        lsl_host_casts(call, index, &room->host);
        return &object->core;
    }
    gatherer gather = gatherer_for(call, name);
    gather_value(&gather, index);
    if (gather.part_count > LSL_ROOM_PARTS || gather.cast_count > LSL_ROOM_CASTS) {
        object = push_list_object(&gather, index);
        lsl_host_casts(call, lua_gettop(L), &room->host);
        return &object->core;
    }
    lsl_bind(call, &room->host.callback, index, NULL);
    room->host_address = &room->host;
    gather.host = &room->host_address;
    gather.parts = room->parts;
    gather.casters = room->casters;
    gather.part_room = LSL_ROOM_PARTS;
    gather.cast_room = LSL_ROOM_CASTS;
    gather_value(&gather, index);
    room->whole = ls_surface_list(room->parts, gather.part_count);
    return &room->whole;
}

void lsl_check_surface(lsl_call *call, const char *name, const ls_surface *surface,
                       ls_vec3 gravity) {
    const char *fault = ls_surface_check(surface, gravity);
    if (fault) {
        lsl_push_vector(call->L, gravity, call->dimension);
        lsl_fail(call, "%s: %s (got gravity = %s)", name, fault,
                 lsl_describe(call, lua_gettop(call->L)));
    }
}
