/* The one-call solvers: ls.lead, ls.aim_ahead, ls.landing and ls.offset_angle. */
#include "../objects/surface_object.h"
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/types.h"
#include "areas.h"

typedef struct chase {
    ls_vec3 from, position, velocity;
    double speed;
} chase;

LSI_INLINE chase read_chase(lsl_call *call) {
    chase read;
    read.from = lsl_hot_vector(call, 1, "from", NULL);
    read.position = lsl_hot_vector(call, 2, "position", NULL);
    read.velocity = lsl_hot_vector(call, 3, "velocity", NULL);
    read.speed = lsl_number(call, 4, "speed", LSI_SPEED);
    return read;
}

static int lead(lua_State *L) {
    lsl_call call = {.L = L, .function = "ls.lead"};
    chase c = read_chase(&call);
    ls_lead_result result = lead_inline(c.from, c.position, c.velocity, c.speed);
    if (result.status != LS_OK) {
        return lsl_refuse(&call, result.status);
    }
    lsl_push_vector(L, result.direction, call.dimension);
    lua_pushnumber(L, result.time);
    return 2;
}

static int aim_ahead(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.aim_ahead", 4);
    chase c = read_chase(&call);
    ls_aim_ahead_result result = ls_aim_ahead(c.from, c.position, c.velocity, c.speed);
    if (result.status != LS_OK) {
        return lsl_refuse(&call, result.status);
    }
    if (call.dimension == 2) {
        lua_pushnumber(L, lsl_signed_angle(result.direction.y, result.direction.x));
    } else {
        lsl_push_quat(L, result.rotation);
    }
    lua_pushnumber(L, result.lead_angle);
    return 2;
}

static ls_plane read_ground(lsl_call *call, int index, ls_vec3 gravity) {
    if (lua_type(call->L, index) == LUA_TNUMBER) {
        ls_plane ground;
        if (ls_ground_plane(gravity, lsl_number(call, index, "ground", LSI_ANY), &ground)) {
            return ground;
        }
        lsl_push_vector(call->L, gravity, call->dimension);
        lsl_fail(call,
                 "ground can be a number only with gravity along one axis, got %s; use "
                 "ls.surface.plane",
                 lsl_describe(call, -1));
    }
    const lsl_surface *surface = lsl_test_object(call->L, index, LSL_SURFACE);
    if (surface && surface->core.kind == LS_SURFACE_PLANE) {
        lsl_agree(call, surface->dimension, "ground");
        return surface->core.as.plane;
    }
    lsl_reject(call, index, "ground", "a number or a plane (flight:hit takes other surfaces)");
}

static int landing(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.landing", 4);
    ls_body ball;
    ball.position = lsl_vector(&call, 1, "position");
    ball.velocity = lsl_vector(&call, 2, "velocity");
    ball.acceleration = lsl_vector(&call, 3, "gravity");
    ls_landing_result result = ls_landing(ball, read_ground(&call, 4, ball.acceleration));
    if (result.status != LS_OK) {
        return lsl_refuse(&call, result.status);
    }
    lsl_push_vector(L, result.point, call.dimension);
    lua_pushnumber(L, result.time);
    return 2;
}

static int offset_angle(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.offset_angle", 2);
    double offset = lsl_number(&call, 1, "offset", LSI_ANY), angle;
    ls_status status =
        ls_offset_angle(offset, lsl_number(&call, 2, "distance", LSI_NOT_NEGATIVE), &angle);
    if (status != LS_OK) {
        return lsl_refuse(&call, status);
    }
    lua_pushnumber(L, angle);
    return 1;
}

void lsl_open_lead(lua_State *L) {
    static const luaL_Reg functions[] = {{"lead", lead},
                                         {"aim_ahead", aim_ahead},
                                         {"landing", landing},
                                         {"offset_angle", offset_angle},
                                         {NULL, NULL}};
    lsl_set_functions(L, functions);
}
