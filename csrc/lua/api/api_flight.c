/* projectile:flight and projectile:max_range. */
#include "../objects/bounce_argument.h"
#include "../objects/flight_object.h"
#include "../objects/projectile_object.h"
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/classes.h"
#include "../support/types.h"
#include "areas.h"

static ls_vec3 read_shot_vector(lsl_call *call, lsl_record shot, lsl_key key) {
    lsl_field(call, shot, key);
    ls_vec3 vector = lsl_vector_field(call, -1, "shot", lsl_key_name(key));
    lua_pop(call->L, 1);
    return vector;
}

/* False unless the value at 2 is a table with an `origin`, and no `x` as a game's vector has. */
static bool read_shot(lsl_call *call, ls_state *start, ls_vec3 *heading) {
    lua_State *L = call->L;
    lsl_record shot;
    if (!lua_istable(L, 2) || !lsl_open_record(L, 2, &shot) || shot.kind == LSL_SCRIPTED) {
        return false;
    }
    bool is_shot = lsl_field(call, shot, LSL_SHOT_KEY_origin) != LUA_TNIL;
    is_shot = lsl_field(call, shot, LSL_X) == LUA_TNIL && is_shot;
    bool has_direction = lsl_field(call, shot, LSL_SHOT_KEY_direction) != LUA_TNIL;
    lua_pop(L, 3);
    if (is_shot) {
        start->position = read_shot_vector(call, shot, LSL_SHOT_KEY_origin);
        start->velocity = read_shot_vector(call, shot, LSL_SHOT_KEY_velocity);
        *heading =
            has_direction ? read_shot_vector(call, shot, LSL_SHOT_KEY_direction) : start->velocity;
    }
    return is_shot;
}

/* projectile:flight(position, velocity, bounce), or projectile:flight(shot, bounce) */
static int new_flight(lua_State *L) {
    lsl_call call = lsl_begin(L, "projectile:flight", 4);
    const lsl_projectile *owner = lsl_object(&call, 1, "self", LSL_PROJECTILE);
    lsl_agree(&call, owner->dimension, "the projectile");
    ls_state start;
    ls_vec3 heading;
    bool is_shot = read_shot(&call, &start, &heading);
    if (!is_shot) {
        start.position = lsl_vector(&call, 2, "position");
        heading = start.velocity = lsl_vector(&call, 3, "velocity");
    }
    int keys_at = is_shot ? 3 : 4;
    ls_bounce_def keys = ls_bounce_defaults();
    ls_bounce_def *bounce = lua_toboolean(L, keys_at) ? &keys : NULL;
    ls_surface ground;
    const lsl_surface *kept = bounce ? lsl_read_bounce(&call, keys_at, bounce, &ground) : NULL;
    if (bounce) {
        lsl_check_surface(&call, "surface", bounce->surface, gravity_of(&owner->core));
    }
    lsl_flight *flight = lsl_push_flight(&call, 1, start, bounce, kept);
    if (is_shot) {
        ls_flight_set_heading(&flight->core, heading);
    }
    return 1;
}

static int max_range(lua_State *L) {
    lsl_call call = lsl_begin(L, "projectile:max_range", 2);
    lsl_projectile_room room;
    const ls_projectile *projectile = lsl_read_projectile(&call, 1, "self", &room);
    double height = lua_isnil(L, 2) ? 0 : lsl_number(&call, 2, "height", LSI_ANY);
    if (is_zero(gravity_of(projectile))) {
        lsl_fail(&call, "the projectile needs gravity, or it would never come down");
    }
    if (!is_sane_size(projectile->def.speed)) {
        lsl_fail(&call, "the projectile needs a finite speed");
    }
    lsl_rebind(&call);
    ls_range range;
    ls_status status = ls_max_range(projectile, height, &range);
    if (status != LS_OK) {
        return lsl_refuse(&call, status);
    }
    lua_pushnumber(L, range.distance);
    lua_pushnumber(L, range.elevation);
    return 2;
}

static int get_flight_field(lua_State *L) {
    if (lsl_push_method(L) || !lsl_key_is(L, "projectile")) {
        return 1;
    }
    lsl_call call = lsl_begin(L, "flight", 1);
    lsl_push_flight_projectile(&call, 1, "self");
    return 1;
}

void lsl_open_flight(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__index", get_flight_field}, {NULL, NULL}};
    static const luaL_Reg makers[] = {
        {"flight", new_flight}, {"max_range", max_range}, {NULL, NULL}};
    lsl_define(L, LSL_FLIGHT, NULL, metamethods);
    lsl_add_methods(L, LSL_PROJECTILE, makers);
}
