#include "bounce_argument.h"

#include "../read/read_keys.h"
#include "../read/read_simple.h"
#include "../support/errors.h"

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

const lsl_surface *lsl_read_bounce(lsl_call *call, int index, ls_bounce_def *bounce,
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
    if (!ground) {
        if (keys.at[BOUNCE_SURFACE]) {
            lsl_fail(call, "bounce cannot have a surface here: give surface beside it");
        }
        return NULL;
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
