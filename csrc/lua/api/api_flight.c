/* projectile:flight. */
#include "../objects/flight_object.h"
#include "../objects/projectile_object.h"
#include "../read/read_keys.h"
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/classes.h"
#include "../support/types.h"
#include "areas.h"

enum {
    BOUNCE_SURFACE,
    BOUNCE_RESTITUTION,
    BOUNCE_FRICTION,
    BOUNCE_RADIUS,
    BOUNCE_MAX_BOUNCES,
    BOUNCE_REST_SPEED,
    BOUNCE_SLIDE,
    BOUNCE_INERTIA,
    BOUNCE_ANGULAR_DAMPING
};

static const char *const bounce_names[] = {"surface",         "restitution", "friction", "radius",
                                           "max_bounces",     "rest_speed",  "slide",    "inertia",
                                           "angular_damping", NULL};

/* Unless the surface is a number, which goes to `ground`, pushes the object that keeps it. */
static const lsl_surface *read_bounce(lsl_call *call, int index, ls_bounce_def *bounce,
                                      ls_surface *ground) {
    lsl_keys keys = LSL_KEYS_OF(bounce_names);
    lsl_read_keys(call, index, "bounce", &keys);
    bounce->restitution =
        lsl_key_number(call, &keys, BOUNCE_RESTITUTION, LSI_NOT_NEGATIVE, bounce->restitution);
    bounce->friction =
        lsl_key_number(call, &keys, BOUNCE_FRICTION, LSI_NOT_NEGATIVE, bounce->friction);
    bounce->radius = lsl_key_number(call, &keys, BOUNCE_RADIUS, LSI_NOT_NEGATIVE, bounce->radius);
    bounce->rest_speed =
        lsl_key_number(call, &keys, BOUNCE_REST_SPEED, LSI_NOT_NEGATIVE, bounce->rest_speed);
    bounce->slide = keys.at[BOUNCE_SLIDE] && lsl_boolean(call, keys.at[BOUNCE_SLIDE], "slide");
    bounce->inertia = lsl_key_number(call, &keys, BOUNCE_INERTIA, LSI_NOT_NEGATIVE, 0);
    bounce->angular_damping =
        lsl_key_number(call, &keys, BOUNCE_ANGULAR_DAMPING, LSI_NOT_NEGATIVE, 0);
    if (bounce->angular_damping > 0 && bounce->inertia == 0) {
        lsl_fail_keys(
            call, &keys,
            fault_in("angular_damping inertia",
                     "angular_damping needs inertia, without which the ball cannot spin"));
    }
    if (keys.at[BOUNCE_MAX_BOUNCES]) {
        bounce->max_bounces =
            lsl_integer(call, keys.at[BOUNCE_MAX_BOUNCES], "max_bounces", 0, LS_MAX_BOUNCES);
    }
    int surface = lsl_required(call, &keys, BOUNCE_SURFACE);
    if (lua_type(call->L, surface) == LUA_TNUMBER) {
        *ground = ls_surface_ground(lsl_number(call, surface, "surface", LSI_ANY));
        bounce->surface = ground;
        return NULL;
    }
    const lsl_surface *kept = lsl_keep_surface(call, surface, "surface");
    bounce->surface = &kept->core;
    return kept;
}

static int new_flight(lua_State *L) {
    lsl_call call = lsl_begin(L, "projectile:flight", 4);
    const lsl_projectile *owner = lsl_object(&call, 1, "self", LSL_PROJECTILE);
    lsl_agree(&call, owner->dimension, "the projectile");
    ls_state start;
    start.position = lsl_vector(&call, 2, "position");
    start.velocity = lsl_vector(&call, 3, "velocity");
    ls_bounce_def keys = ls_bounce_defaults();
    ls_bounce_def *bounce = lua_toboolean(L, 4) ? &keys : NULL;
    ls_surface ground;
    const lsl_surface *kept = bounce ? read_bounce(&call, 4, bounce, &ground) : NULL;
    if (bounce) {
        lsl_check_surface(&call, "surface", bounce->surface, gravity_of(&owner->core));
    }
    lsl_push_flight(&call, 1, start, bounce, kept);
    return 1;
}

static int get_flight_field(lua_State *L) {
    static const char *const names[] = {"projectile", NULL};
    if (lsl_push_method(L) || lsl_find_key(L, names) < 0) {
        return 1;
    }
    lsl_call call = lsl_begin(L, "flight", 1);
    lsl_push_flight_projectile(&call, 1, "self");
    return 1;
}

void lsl_open_flight(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__index", get_flight_field}, {NULL, NULL}};
    static const luaL_Reg makers[] = {{"flight", new_flight}, {NULL, NULL}};
    lsl_define(L, LSL_FLIGHT, NULL, metamethods);
    lsl_add_methods(L, LSL_PROJECTILE, makers);
}
