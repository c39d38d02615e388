/* A flight's methods. */
#include "../objects/surface_label.h"
#include "../objects/target_argument.h"
#include "../read/read_keys.h"
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/classes.h"
#include "../support/types.h"
#include "areas.h"

#define MOST_POINTS 1000000
#define POINTS_AT_ONCE 64

/* An outline with no more points than this is worked out once, and makes no garbage. */
#define OUTLINE_ROOM 1024

/* One of a flight's methods, under way. */
typedef struct query {
    lsl_call call;
    lsl_flight_room room;
    ls_flight *flight;
} query;

static void begin_query(query *asked, lua_State *L, const char *function, int arguments) {
    asked->call = lsl_begin(L, function, arguments);
    asked->flight = lsl_read_flight(&asked->call, 1, "self", &asked->room);
}

static int refuse_query(query *asked, ls_status status) {
    if (status == LS_OUT_OF_RANGE) {
        lsl_fail(&asked->call, "the time is too far off: this flight is followed for %d steps",
                 LS_MAX_STEPS);
    }
    if (status == LS_INVALID) {
        lsl_fail(&asked->call, "the flight cannot be followed: its numbers grow too large, or a "
                               "callback changed the heightmap or grid that it bounces on");
    }
    return lsl_refuse(&asked->call, status);
}

static int push_moment(query *asked, ls_status status, const ls_moment *moment) {
    if (status != LS_OK) {
        return refuse_query(asked, status);
    }
    lsl_push_vector(asked->call.L, moment->point, asked->call.dimension);
    lua_pushnumber(asked->call.L, moment->time);
    return 2;
}

static int flight_at(lua_State *L) {
    query asked;
    begin_query(&asked, L, "flight:at", 2);
    ls_state state;
    ls_status status =
        ls_flight_at(asked.flight, lsl_number(&asked.call, 2, "t", LSI_NOT_NEGATIVE), &state);
    if (status != LS_OK) {
        return refuse_query(&asked, status);
    }
    lsl_push_vector(L, state.position, asked.call.dimension);
    lsl_push_vector(L, state.velocity, asked.call.dimension);
    return 2;
}

/* Pushes the point, time, velocity and normal. */
static void push_contact(const lsl_call *call, const ls_contact *contact) {
    lsl_push_vector(call->L, contact->point, call->dimension);
    lua_pushnumber(call->L, contact->time);
    lsl_push_vector(call->L, contact->velocity, call->dimension);
    lsl_push_vector(call->L, contact->normal, call->dimension);
}

static int flight_hit(lua_State *L) {
    query asked;
    begin_query(&asked, L, "flight:hit", 3);
    lsl_call *call = &asked.call;
    lsl_surface_room room;
    const ls_surface *surface = lsl_read_surface(call, 2, "surface", &room);
    double radius = lua_isnil(L, 3) ? LS_UNSET : lsl_number(call, 3, "radius", LSI_NOT_NEGATIVE);
    lsl_rebind(call);
    ls_contact contact;
    ls_status status = ls_flight_hit(asked.flight, surface, radius, &contact);
    if (status == LS_INVALID) {
        lsl_check_surface(call, "surface", surface, gravity_of(asked.flight->projectile));
    }
    if (status != LS_OK) {
        return refuse_query(&asked, status);
    }
    push_contact(call, &contact);
    return 4 + lsl_push_label(call, &contact.label);
}

static int flight_apex(lua_State *L) {
    query asked;
    begin_query(&asked, L, "flight:apex", 1);
    ls_moment apex;
    return push_moment(&asked, ls_flight_apex(asked.flight, &apex), &apex);
}

/* Pushes the list to fill: `into`, cut to this length, or a new one. */
static void push_point_list(lsl_call *call, int into, int size) {
    lua_State *L = call->L;
    if (lua_isnil(L, into)) {
        lua_createtable(L, size, 0);
        return;
    }
    if (!lsl_is_game_table(L, into)) {
        lsl_reject(call, into, "into", "a list to refill");
    }
    lsl_trim_list(L, into, size);
    lua_pushvalue(L, into);
}

LSI_INLINE void set_item(lua_State *L, int list, int item, double number) {
    lua_pushnumber(L, number);
    lua_rawseti(L, list, item);
}

/* Stores points after the first `item` numbers of a list. Gives how many it has then. */
LSI_INLINE int set_points(const lsl_call *call, int list, int item, const ls_vec3 *points,
                          int count) {
    for (int i = 0; i < count; i++, item += call->dimension) {
        set_item(call->L, list, item + 1, points[i].x);
        set_item(call->L, list, item + 2, points[i].y);
        if (call->dimension == 3) {
            set_item(call->L, list, item + 3, points[i].z);
        }
    }
    return item;
}

static int flight_points(lua_State *L) {
    query asked;
    begin_query(&asked, L, "flight:points", 4);
    lsl_call *call = &asked.call;
    double duration = lsl_number(call, 2, "duration", LSI_NOT_NEGATIVE);
    int count = lsl_integer(call, 3, "count", 2, MOST_POINTS);
    push_point_list(call, 4, count * call->dimension);
    int list = lua_gettop(L);
    int item = 0;
    for (int first = 0; first < count; first += POINTS_AT_ONCE) {
        ls_vec3 points[POINTS_AT_ONCE];
        int some = count - first < POINTS_AT_ONCE ? count - first : POINTS_AT_ONCE;
        lsl_rebind(call);
        ls_status status =
            ls_flight_points(asked.flight, duration / (count - 1), first, some, points);
        if (status != LS_OK) {
            return refuse_query(&asked, status);
        }
        item = set_points(call, list, item, points, some);
    }
    return 1;
}

static int flight_outline(lua_State *L) {
    query asked;
    begin_query(&asked, L, "flight:outline", 4);
    lsl_call *call = &asked.call;
    double duration = lsl_number(call, 2, "duration", LSI_NOT_NEGATIVE);
    double tolerance = lsl_number(call, 3, "tolerance", LSI_POSITIVE);
    ls_vec3 few[OUTLINE_ROOM], *points = few;
    int room = OUTLINE_ROOM, count = 0;
    lsl_rebind(call);
    ls_status status = ls_flight_outline(asked.flight, duration, tolerance, points, room, &count);
    if (status == LS_OK && count > room) {
        room = count;
        points = lsl_new_userdata(L, (size_t)room * sizeof *points, 0);
        lsl_rebind(call);
        status = ls_flight_outline(asked.flight, duration, tolerance, points, room, &count);
    }
    if (status == LS_OUT_OF_RANGE) {
        lsl_fail(call, "this duration and tolerance would take more than %d points or steps",
                 LS_MAX_OUTLINE_POINTS);
    }
    if (status != LS_OK || count > room) {
        return refuse_query(&asked, status == LS_OK ? LS_INVALID : status);
    }
    push_point_list(call, 4, count * call->dimension);
    set_points(call, lua_gettop(L), 0, points, count);
    return 1;
}

static int flight_bounces(lua_State *L) {
    query asked;
    begin_query(&asked, L, "flight:bounces", 1);
    lua_newtable(L);
    for (int index = 0;; index++) {
        ls_contact contact;
        lsl_rebind(&asked.call);
        ls_status status = ls_flight_bounce(asked.flight, index, &contact);
        if (status != LS_OK) {
            return status == LS_NEVER ? 1 : refuse_query(&asked, status);
        }
        lua_createtable(L, 0, 4);
        int entry = lua_gettop(L);
        push_contact(&asked.call, &contact);
        lua_setfield(L, entry, "normal");
        lua_setfield(L, entry, "velocity");
        lua_setfield(L, entry, "time");
        lua_setfield(L, entry, "point");
        lsl_set_label(&asked.call, entry, &contact.label);
        lua_rawseti(L, -2, index + 1);
    }
}

static int flight_closest_approach(lua_State *L) {
    query asked;
    begin_query(&asked, L, "flight:closest_approach", 2);
    lsl_target target;
    lsl_read_target(&asked.call, 2, "target", &target);
    lsl_rebind(&asked.call);
    ls_approach approach;
    ls_status status = ls_flight_closest_approach(asked.flight, &target.core, &approach);
    if (status != LS_OK) {
        return refuse_query(&asked, status);
    }
    lua_pushnumber(L, approach.distance);
    lua_pushnumber(L, approach.time);
    return 2;
}

static ls_catcher read_catcher(lsl_call *call, int index, const ls_projectile *projectile) {
    enum {
        POSITION,
        SPEED,
        REACTION,
        REACH,
        LOW,
        HIGH
    };
    static const char *const names[] = {"position", "speed", "reaction", "reach",
                                        "low",      "high",  NULL};
    lsl_keys keys = LSL_KEYS_OF(names);
    lsl_read_keys(call, index, "the catcher", &keys);
    ls_catcher catcher;
    catcher.position = lsl_vector(call, lsl_required(call, &keys, POSITION), "position");
    catcher.speed = lsl_number(call, lsl_required(call, &keys, SPEED), "speed", LSI_NOT_NEGATIVE);
    catcher.reaction = lsl_key_number(call, &keys, REACTION, LSI_NOT_NEGATIVE, 0);
    catcher.reach = lsl_key_number(call, &keys, REACH, LSI_NOT_NEGATIVE, 0);
    catcher.low = lsl_key_number(call, &keys, LOW, LSI_ANY, 0);
    catcher.high = lsl_key_number(call, &keys, HIGH, LSI_ANY, 0);
    if (catcher.low > catcher.high) {
        lsl_fail_keys(call, &keys,
                      fault_in("low high", "low must not be above high, and both default to 0"));
    }
    if (is_zero(gravity_of(projectile)) && (catcher.low != 0 || catcher.high != 0)) {
        lsl_fail(call, "low and high need gravity, to tell which way is up");
    }
    /* With no force at all, it is more likely that gravity was forgotten. */
    if (promises(projectile, LSI_PARABOLIC | LSI_STRAIGHT) && !keys.at[REACH]) {
        lsl_fail(call, "the projectile needs gravity, to tell which way is up; "
                       "or give a reach, even 0, to see the catch from above");
    }
    return catcher;
}

static int flight_catch(lua_State *L) {
    query asked;
    begin_query(&asked, L, "flight:catch", 2);
    ls_catcher catcher = read_catcher(&asked.call, 2, asked.flight->projectile);
    lsl_rebind(&asked.call);
    ls_moment caught;
    return push_moment(&asked, ls_flight_catch(asked.flight, &catcher, &caught), &caught);
}

void lsl_open_flight_queries(lua_State *L) {
    static const luaL_Reg methods[] = {{"at", flight_at},
                                       {"hit", flight_hit},
                                       {"apex", flight_apex},
                                       {"points", flight_points},
                                       {"bounces", flight_bounces},
                                       {"closest_approach", flight_closest_approach},
                                       {"catch", flight_catch},
                                       {"outline", flight_outline},
                                       {NULL, NULL}};
    lsl_add_methods(L, LSL_FLIGHT, methods);
}
