#include "flight_object.h"

#include "../support/errors.h"
#include "../support/types.h"
#include "../support/values.h"
#include "light_flight.h"

lsl_flight *lsl_push_flight(lsl_call *call, int owner, ls_state start, ls_bounce_def *bounce,
                            const lsl_surface *kept) {
    lua_State *L = call->L;
    const ls_projectile *projectile = &((const lsl_projectile *)lua_touserdata(L, owner))->core;
    size_t copy_size = calls_back(projectile) ? sizeof *projectile : 0;
    size_t size = ls_flight_memory(projectile, bounce);
    lsl_flight *flight = lsl_new_object(L, LSL_FLIGHT, sizeof *flight + copy_size + size);
    int object = lua_gettop(L);
    flight->dimension = call->dimension;
    flight->keeps_surface = kept != NULL;
    flight->calls_back = calls_back(projectile) || (kept && kept->casts);
    if (bounce && bounce->surface && !kept) {
        flight->ground = *bounce->surface;
        bounce->surface = &flight->ground;
    }
    if (copy_size) {
        ls_projectile *copy = (ls_projectile *)(void *)(flight + 1);
        *copy = *projectile;
        projectile = copy;
    }
    char *memory = (char *)(flight + 1) + copy_size;
    if (ls_flight_init(&flight->core, projectile, start, bounce, memory, size) != LS_OK) {
        lsl_push_vector(L, start.velocity, call->dimension);
        lsl_fail(call, "%s (got velocity = %s)", ls_flight_check(projectile, start, bounce),
                 lsl_describe(call, object + 1));
    }
    if (kept) {
        lua_createtable(L, 2, 0);
        lua_pushvalue(L, owner);
        lua_rawseti(L, -2, 1);
        lua_pushvalue(L, object - 1);
        lua_rawseti(L, -2, 2);
    } else {
        lua_pushvalue(L, owner);
    }
    lsl_set_anchor(L, object);
    return flight;
}

/* Pushes the userdata for the light flight at `index`, which from now on keeps it too. */
static lsl_flight *push_full_flight(lsl_call *call, int index, const char *name) {
    lua_State *L = call->L;
    union {
        lsl_launch_numbers named;
        double all[sizeof(lsl_launch_numbers) / sizeof(double)];
    } numbers;
    for (int i = 0; i < LSL_COUNT(numbers.all); i++) {
        lua_rawgeti(L, index, LSL_LIGHT_NUMBERS + i);
        numbers.all[i] = lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    lua_rawgeti(L, index, LSL_LIGHT_PROJECTILE);
    int owner = lua_gettop(L);
    lua_rawgeti(L, index, LSL_LIGHT_SURFACE);
    const lsl_surface *kept = lsl_test_object(L, owner + 1, LSL_SURFACE);
    lsl_launch launch;
    if (!lsl_load_launch(&numbers.named, lsl_test_object(L, owner, LSL_PROJECTILE), kept,
                         &launch)) {
        lsl_fail(call, "%s is a flight whose insides have been changed",
                 lsl_spell(call, name, NULL));
    }
    lsl_agree(call, launch.dimension, name);
    lsl_flight *flight = lsl_push_flight(call, owner, launch.start,
                                         launch.bounce.surface ? &launch.bounce : NULL, kept);
    lua_pushvalue(L, -1);
    lua_rawseti(L, index, LSL_LIGHT_FULL);
    return flight;
}

/* A light flight's userdata takes its place on the stack. */
static lsl_flight *read_userdata(lsl_call *call, int index, const char *name) {
    lua_State *L = call->L;
    lsl_flight *flight = lsl_test_object(L, index, LSL_FLIGHT);
    if (flight || !lua_istable(L, index) || lsl_type_of(L, index) != LSL_FLIGHT) {
        return flight ? flight : lsl_object(call, index, name, LSL_FLIGHT);
    }
    int top = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, call->function);
    lua_rawgeti(L, index, LSL_LIGHT_FULL);
    flight = lsl_test_object(L, top + 1, LSL_FLIGHT);
    flight = flight ? flight : push_full_flight(call, index, index == 1 ? "the flight" : name);
    lua_replace(L, index);
    lua_settop(L, top);
    return flight;
}

/* Pushes the projectile (1) or the surface object (2) of the flight at `index`. */
static int push_kept(lua_State *L, int index, const lsl_flight *flight, int item) {
    lsl_push_anchor(L, index);
    if (flight->keeps_surface) {
        lua_rawgeti(L, -1, item);
        lua_remove(L, -2);
    }
    return lua_gettop(L);
}

ls_flight *lsl_read_flight(lsl_call *call, int index, const char *name, lsl_flight_room *room) {
    lua_State *L = call->L;
    lsl_flight *flight = read_userdata(call, index, name);
    lsl_agree(call, flight->dimension, index == 1 ? "the flight" : name);
    if (!flight->calls_back) {
        return &flight->core;
    }
    luaL_checkstack(L, LUA_MINSTACK, call->function);
    if (calls_back(flight->core.projectile)) {
        ls_projectile *copy = (ls_projectile *)(void *)(flight + 1);
        lsl_push_anchor(L, push_kept(L, index, flight, 1));
        lsl_bind(call, &room->force, lua_gettop(L), callback_context(copy));
    }
    if (flight->keeps_surface) {
        lsl_host_casts(call, push_kept(L, index, flight, 2), &room->casts);
    }
    return &flight->core;
}

void lsl_push_flight_projectile(lsl_call *call, int index, const char *name) {
    push_kept(call->L, index, read_userdata(call, index, name), 1);
}
