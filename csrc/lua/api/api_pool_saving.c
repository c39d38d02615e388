/* private.saving: a pool's shots as tables, for lua/leadshot/saving/pool_saver.lua. That turns the
 * projectiles, keys and targets in them into plain data and back. */
#include "../objects/pool_object.h"
#include "../read/read_simple.h"
#include "../support/classes.h"
#include "../support/errors.h"
#include "areas.h"

static void put_number_field(lua_State *L, const char *name, double number) {
    lua_pushnumber(L, number);
    lua_setfield(L, -2, name);
}

static void push_saved_shot(lua_State *L, int held, const double *numbers, int count,
                            const lsi_shot_links *links) {
    lua_createtable(L, 0, 6);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(L, numbers[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "flight");
    lua_createtable(L, links->mark_count, 0);
    for (int i = 0; i < links->mark_count; i++) {
        lua_pushnumber(L, links->marks[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "pierced");
    put_number_field(L, "owner", links->owner);
    put_number_field(L, "target", links->target);
    lua_rawgeti(L, held, data_item(links->ticket.slot));
    lua_setfield(L, -2, "data");
    if (lsl_rawgeti(L, held, flown_item(links->ticket.slot)) != LUA_TNIL &&
        calls_back(links->projectile)) {
        lsl_push_anchor(L, lua_gettop(L));
        lua_replace(L, -2);
    }
    lua_setfield(L, -2, "projectile");
}

/* Gives the state, the table of keys, and the pool's projectile. */
static int save_pool(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.save", 1);
    const lsl_pool *pool = lsl_read_pool(&call);
    lua_createtable(L, 0, 6);
    put_number_field(L, "dimension", pool->dimension);
    put_number_field(L, "clock", pool->core.clock);
    put_number_field(L, "last_id", pool->core.last_id);
    lua_createtable(L, pool->core.count, 0);
    for (int place = 0, item = 0; place < pool->core.entries; place++) {
        double numbers[LSI_MOST_SHOT_NUMBERS];
        unsigned marks[LS_POOL_MEMORY_OF_HITS];
        lsi_shot_links links;
        int count = lsi_pool_export(&pool->core, place, numbers, &links);
        if (count > 0) {
            /* A finalizer could move the pool's memory while tables are made. */
            for (int i = 0; i < links.mark_count; i++) {
                marks[i] = links.marks[i];
            }
            links.marks = marks;
            push_saved_shot(L, lsl_push_pool_item(L, LSL_POOL_HELD), numbers, count, &links);
            lua_rawseti(L, 3, ++item);
            lua_pop(L, 1);
        }
    }
    lua_setfield(L, 2, "shots");
    lsl_push_pool_item(L, LSL_POOL_KEYS);
    lsl_push_pool_item(L, LSL_POOL_PROJECTILE);
    return 3;
}

static int pool_projectile(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.restore", 1);
    lsl_read_pool(&call);
    lsl_push_pool_item(L, LSL_POOL_PROJECTILE);
    return 1;
}

/* The arguments of restore_pool, and what it keeps after them. */
enum {
    RESTORE_STATE = 2,
    RESTORE_FOR_REAL,
    RESTORE_SHOTS,
    RESTORE_KEYS,
    RESTORE_MEMORY,
    RESTORE_HELD,
    RESTORE_SHOT
};

/* Pushes the field, and gives its stack index. */
static int push_saved_field(lua_State *L, int table, const char *name) {
    lua_pushstring(L, name);
    lua_rawget(L, table);
    return lua_gettop(L);
}

/* True if the shot has a `force` of its own. */
static bool restore_shot(lsl_call *call, lsl_pool *pool, ls_pool *restored) {
    lua_State *L = call->L;
    double numbers[LSI_MOST_SHOT_NUMBERS];
    unsigned marks[LS_POOL_MEMORY_OF_HITS];
    int flight = push_saved_field(L, RESTORE_SHOT, "flight");
    int count = lsl_list(call, flight, "saved.shots[%d].flight", LSI_MOST_SHOT_NUMBERS);
    lsl_read_numbers(call, flight, "saved.shots[%d].flight[%d]", &call->items[1], LSI_FINITE, count,
                     numbers);
    lsi_shot_links links = {.projectile = restored->def.projectile, .marks = marks};
    int list = push_saved_field(L, RESTORE_SHOT, "pierced");
    links.mark_count = lsl_list(call, list, "saved.shots[%d].pierced", LS_POOL_MEMORY_OF_HITS);
    for (int i = 0; i < links.mark_count; i++) {
        lua_rawgeti(L, list, i + 1);
        marks[i] = lsl_pool_key(L, pool, RESTORE_KEYS, true);
    }
    push_saved_field(L, RESTORE_SHOT, "owner");
    links.owner = lsl_pool_key(L, pool, RESTORE_KEYS, true);
    push_saved_field(L, RESTORE_SHOT, "target");
    links.target = lsl_pool_key(L, pool, RESTORE_KEYS, true);
    int projectile = push_saved_field(L, RESTORE_SHOT, "projectile");
    bool has_own = !lua_isnil(L, projectile);
    if (has_own) {
        links.projectile = lsl_push_flown(call, pool, projectile, "saved.shots[%d].projectile");
    }
    if (!lsi_pool_import(restored, numbers, count, &links)) {
        lsl_fail(call, "saved.shots[%d] is damaged, or is from a pool with another definition",
                 call->items[0]);
    }
    lua_rawseti(L, RESTORE_HELD, flown_item(links.ticket.slot));
    push_saved_field(L, RESTORE_SHOT, "data");
    lua_rawseti(L, RESTORE_HELD, data_item(links.ticket.slot));
    return has_own && calls_back(links.projectile);
}

/* (pool, state, for_real): without the last, it only checks. The state and its shots are tables. */
static int restore_pool(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.restore", RESTORE_FOR_REAL);
    lsl_pool *pool = lsl_read_pool(&call);
    lsl_check_pool_is_still(&call, pool);
    luaL_checkstack(L, 2 * LUA_MINSTACK, call.function);
    double clock = lsl_number(&call, push_saved_field(L, RESTORE_STATE, "clock"), "saved.clock",
                              LSI_NOT_NEGATIVE);
    double last_id = lua_tonumber(L, push_saved_field(L, RESTORE_STATE, "last_id"));
    int dimension = (int)lua_tonumber(L, push_saved_field(L, RESTORE_STATE, "dimension"));
    lsl_agree(&call, dimension, "saved");
    lua_settop(L, RESTORE_FOR_REAL);
    int count = lsl_list(&call, push_saved_field(L, RESTORE_STATE, "shots"), "saved.shots",
                         LS_MAX_POOL_COUNT);
    lsl_push_pool_item(L, LSL_POOL_KEYS);
    int capacity = lsl_pool_capacity(count);
    ls_pool restored = {pool->core.def, lsl_push_pool_memory(L, &pool->core.def, capacity),
                        capacity,       .lanes = pool->core.lanes,
                        .clock = clock, .last_id = last_id};
    restored.def.planar = call.dimension == 2;
    bool has_forces = false;
    for (int i = 1; i <= count; i++) {
        call.items[0] = i;
        lua_rawgeti(L, RESTORE_SHOTS, i);
        has_forces |= restore_shot(&call, pool, &restored);
        lua_settop(L, RESTORE_HELD);
    }
    if (lua_toboolean(L, RESTORE_FOR_REAL)) {
        lsl_set_pool_item(L, LSL_POOL_HELD);
        lsl_set_pool_item(L, LSL_POOL_MEMORY);
        pool->core = restored;
        pool->dimension = call.dimension;
        pool->holds_values = true;
        pool->has_forces = has_forces;
    }
    return 0;
}

void lsl_open_pool_saving(lua_State *L) {
    static const luaL_Reg functions[] = {{"save_pool", save_pool},
                                         {"restore_pool", restore_pool},
                                         {"pool_projectile", pool_projectile},
                                         {NULL, NULL}};
    lsl_add_private(L, "saving", functions);
}
