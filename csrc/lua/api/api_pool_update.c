/* pool:update. It runs protected, so that an error cannot leave the pool marked as busy. If the
 * core may call back into Lua, it flies a copy, which takes the pool's place only on success. */
#include "../objects/hitbox_argument.h"
#include "../objects/pool_events.h"
#include "../read/read_simple.h"
#include "../support/classes.h"
#include "../support/errors.h"
#include "areas.h"

#define UPDATE_NAME "pool:update"
#define MOST_EVENTS (4 * LS_MAX_POOL_COUNT)

enum {
    UPDATE_DT = 2,
    UPDATE_TARGETS
};

/* Memory that an item of the pool's anchor holds from update to update. */
static void *pool_memory(lua_State *L, int item, size_t size) {
    int index = lsl_push_pool_item(L, item);
    void *memory = lua_touserdata(L, index);
    bool fits = memory && lsl_rawlen(L, index) >= size;
    lua_pop(L, 1);
    if (!fits) {
        memory = lsl_new_userdata(L, size, 0);
        lsl_set_pool_item(L, item);
    }
    return memory;
}

static void grow_events(ls_events *events) {
    lua_State *L = events->context;
    int room = (int)smaller(2.0 * events->room + 16, MOST_EVENTS);
    if (room == events->room) {
        return;
    }
    ls_event *items = lsl_new_userdata(L, (size_t)room * sizeof *items, 0);
    for (int i = 0; i < events->count; i++) {
        items[i] = events->items[i];
    }
    lsl_set_pool_item(L, LSL_POOL_EVENT_MEMORY);
    events->items = items;
    events->room = room;
}

/* From the field whose name is at `field`. What they refer to goes in the list at `kept`, whose
 * length it gives. */
static int read_hitboxes(lsl_call *call, const lsl_side *side, int field, int kept,
                         ls_surface *hitboxes) {
    lua_State *L = call->L;
    int top = lua_gettop(L), count = 0;
    for (int i = 0; i < side->pack->count; i++) {
        call->items[0] = i + 1;
        lsl_push_entry(L, side, i + 1);
        const ls_surface *hitbox =
            lsl_read_hitbox_field(call, top + 1, "targets[%d]", field, &hitboxes[i]);
        if (hitbox != &hitboxes[i]) {
            hitboxes[i] = *hitbox;
            lua_rawseti(L, kept, ++count);
        }
        lua_settop(L, top);
    }
    return count;
}

/* Only a shot that pierces has to tell apart targets that nothing has named. */
static void read_target_keys(lua_State *L, lsl_pool *pool, const lsl_side *side, unsigned *keys) {
    int table = lsl_push_pool_item(L, LSL_POOL_KEYS);
    for (int i = 0; i < side->pack->count; i++) {
        lsl_push_entry(L, side, i + 1);
        keys[i] = lsl_pool_key(L, pool, table, pool->core.def.pierce > 0);
    }
    lua_pop(L, 1);
}

/* The memory that an update's targets need. It is out of the pool's anchor meanwhile, and on the
 * stack, under a list that keeps the targets' own hitboxes alive. */
typedef struct target_memory {
    int index, kept_count;
} target_memory;

static ls_pool_targets read_pool_targets(lsl_call *call, lsl_pool *pool, const lsl_side *side,
                                         int anchor, target_memory *held) {
    lua_State *L = call->L;
    int count = side->pack->count;
    bool by_field = lsl_rawgeti(L, anchor, LSL_POOL_HITBOX) == LUA_TSTRING;
    int field = lua_gettop(L);
    size_t hitboxes_at = lsl_binding_size(side);
    size_t scratch_at = hitboxes_at + (by_field ? (size_t)count * sizeof(ls_surface) : 0);
    size_t keys_at = scratch_at + ls_pool_scratch(count);
    char *memory =
        lsl_borrow(L, anchor, LSL_POOL_SCRATCH, keys_at + (size_t)count * sizeof(unsigned));
    held->index = field + 1;
    lsl_push_anchor(L, held->index);
    ls_pool_targets targets = {lsl_bind_targets(call, side, memory).first, count, &pool->hitbox,
                               !by_field, .scratch = memory + scratch_at};
    luaL_checkstack(L, 2 * LUA_MINSTACK, call->function);
    if (by_field) {
        ls_surface *hitboxes = (ls_surface *)(void *)(memory + hitboxes_at);
        held->kept_count = read_hitboxes(call, side, field, held->index + 1, hitboxes);
        targets.hitboxes = hitboxes;
    }
    if (pool->last_key > 0 || pool->core.def.pierce > 0) {
        unsigned *keys = (unsigned *)(void *)(memory + keys_at);
        read_target_keys(L, pool, side, keys);
        targets.keys = keys;
    }
    return targets;
}

static void return_target_memory(lua_State *L, int anchor, target_memory held) {
    for (int item = 1; item <= held.kept_count; item++) {
        lua_pushboolean(L, false);
        lua_rawseti(L, held.index + 1, item);
    }
    lua_pushvalue(L, held.index);
    lua_rawseti(L, anchor, LSL_POOL_SCRATCH);
}

static ls_status fly_copy(lua_State *L, lsl_pool *pool, double dt, const ls_pool_targets *targets) {
    ls_pool copy = pool->core;
    size_t size = ls_pool_memory(&copy.def, copy.capacity);
    ls_pool_move(&copy, pool_memory(L, LSL_POOL_SPARE_MEMORY, size), copy.capacity);
    ls_status status = ls_pool_update(&copy, dt, targets, &pool->events);
    if (status != LS_INVALID) {
        pool->core = copy;
        lsl_push_pool_item(L, LSL_POOL_MEMORY);
        lsl_push_pool_item(L, LSL_POOL_SPARE_MEMORY);
        lsl_set_pool_item(L, LSL_POOL_MEMORY);
        lsl_set_pool_item(L, LSL_POOL_SPARE_MEMORY);
    }
    return status;
}

/* False if some events are lost. */
static bool fly_pool(lsl_call *call, lsl_pool *pool, double dt, const ls_pool_targets *targets,
                     bool has_unbound) {
    lua_State *L = call->L;
    lsl_cast_host casts;
    lsl_callback force;
    if (pool->casts) {
        lsl_host_casts(call, lsl_push_pool_item(L, LSL_POOL_SURFACE), &casts);
    }
    bool has_forces = pool->has_forces || calls_back(pool->core.def.projectile);
    if (has_forces) {
        pool->forces = lsl_push_pool_item(L, LSL_POOL_FORCES);
        lua_pushnil(L);
        lsl_bind(call, &force, lua_gettop(L), NULL);
        pool->force_host = &force;
    }
    luaL_checkstack(L, LUA_MINSTACK, call->function);
    lsl_rebind(call);
    pool->events.grow = grow_events;
    pool->events.context = L;
    ls_status status = has_unbound || has_forces || pool->casts
                           ? fly_copy(L, pool, dt, targets)
                           : ls_pool_update(&pool->core, dt, targets, &pool->events);
    if (status == LS_INVALID) {
        lsl_fail(call, "targets[%d] cannot be followed to the end of dt",
                 lsi_first_unsound_target(targets, dt) + 1);
    }
    call->callbacks = NULL;
    pool->force_host = NULL;
    pool->has_forces = pool->has_forces && pool->core.count > 0;
    return status == LS_OK;
}

/* The list is on top of the stack, and stays there. */
static void report_events(lsl_call *call, lsl_pool *pool, int anchor) {
    lua_State *L = call->L;
    int list = lua_gettop(L);
    if (lsl_rawgeti(L, anchor, LSL_POOL_REPORTER) == LUA_TFUNCTION) {
        pool->phase = LSL_POOL_REPORTING;
        lsl_callback reporter;
        lsl_bind(call, &reporter, list + 1, NULL);
        lsl_prepare(&reporter);
        lua_pushvalue(L, list);
        lua_pushvalue(L, 1);
        lsl_invoke(&reporter, 2, 0);
    }
    lua_settop(L, list);
}

static int update_unprotected(lua_State *L) {
    lsl_call call = lsl_begin(L, UPDATE_NAME, UPDATE_TARGETS);
    call.lends = true;
    lsl_pool *pool = lsl_read_pool(&call);
    double dt = lsl_number(&call, UPDATE_DT, "dt", LSI_NOT_NEGATIVE);
    lsl_push_anchor(L, 1);
    int anchor = lua_gettop(L);
    target_memory held = {0, 0};
    lsl_side side = {.argument = UPDATE_TARGETS};
    ls_pool_targets targets = {.count = 0};
    if (!lua_isnil(L, UPDATE_TARGETS)) {
        side = lsl_read_targets(&call, UPDATE_TARGETS);
    }
    if (side.pack && side.pack->count > 0) {
        if (!pool->has_hitbox) {
            lsl_fail(&call, "targets need a size: give the pool a hitbox");
        }
        targets = read_pool_targets(&call, pool, &side, anchor, &held);
    }
    bool is_whole = fly_pool(&call, pool, dt, &targets, side.pack && side.pack->has_unbound);
    lsl_push_events(&call, pool, &side);
    if (held.index) {
        return_target_memory(L, anchor, held);
    }
    if (side.pack) {
        lsl_release(L, &side);
    }
    if (!is_whole) {
        lsl_fail(&call, "the shots have moved on, but made more than %d events", MOST_EVENTS);
    }
    report_events(&call, pool, anchor);
    return 1;
}

static int pool_update(lua_State *L) {
    lsl_call call = lsl_begin(L, UPDATE_NAME, UPDATE_TARGETS);
    lsl_pool *pool = lsl_read_pool(&call);
    if (pool->phase != LSL_POOL_IDLE) {
        lsl_fail(&call, "this pool is already being updated");
    }
    lua_pushvalue(L, LSL_OWN_UPVALUE);
    for (int i = 1; i <= UPDATE_TARGETS; i++) {
        lua_pushvalue(L, i);
    }
    pool->phase = LSL_POOL_FLYING;
    int status = lua_pcall(L, UPDATE_TARGETS, 1, 0);
    pool->phase = LSL_POOL_IDLE;
    if (status == 0) {
        return 1;
    }
    /* Our own errors were raised a level too deep to have the caller's line. */
    static const char prefix[] = UPDATE_NAME ": ";
    if (lua_type(L, -1) == LUA_TSTRING && lsl_rawlen(L, -1) >= sizeof prefix &&
        memcmp(lua_tostring(L, -1), prefix, sizeof prefix - 1) == 0) {
        luaL_where(L, 1);
        lua_insert(L, -2);
        lua_concat(L, 2);
    }
    return lua_error(L);
}

void lsl_open_pool_update(lua_State *L) {
    static const luaL_Reg methods[] = {{"update", pool_update}, {NULL, NULL}};
    lsl_push_binding(L, update_unprotected, 0);
    int unprotected = lua_gettop(L);
    lsl_push_class_part(L, LSL_POOL, "methods");
    lsl_set_functions_with(L, methods, unprotected);
}
