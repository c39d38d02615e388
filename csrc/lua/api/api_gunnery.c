/* private.gunnery: what lua/leadshot/gun needs beyond the public calls. Each is named as a method
 * of the turret, which is how a gun tells their complaints from a callback's errors. */
#include "../objects/options_argument.h"
#include "../objects/projectile_object.h"
#include "../objects/target_argument.h"
#include "../objects/tracker_object.h"
#include "../objects/turret_object.h"
#include "../read/read_simple.h"
#include "../support/classes.h"
#include "../support/errors.h"
#include "../support/types.h"
#include "areas.h"

/* (target) -> whether it is a body, as against something that tells its own future */
static int is_body(lua_State *L) {
    lsl_call call = lsl_begin(L, "turret:watch", 1);
    lsl_target target;
    lsl_read_target(&call, 1, "the target", &target);
    lua_pushboolean(L, target_body(&target.core) != NULL);
    return 1;
}

/* (tracker, time, target, horizon) -> whether the target is a body. Only a body is sighted. */
static int watch_target(lua_State *L) {
    lsl_call call = lsl_begin(L, "turret:watch", 4);
    lsl_motion_data *data = lsl_read_tracker(&call, 1, "the tracker");
    lsl_agree(&call, data->dimension, "its earlier position");
    double time = lsl_number(&call, 2, "the gun's time", LSI_ANY);
    double horizon = lsl_number(&call, 4, "the horizon", LSI_POSITIVE);
    lsl_target target;
    lsl_read_target(&call, 3, "the target", &target);
    const ls_body *body = target_body(&target.core);
    if (body) {
        ls_tracker_set_horizon(lsl_tracker_of(data), horizon);
        lsl_sight(data, time, body->position, call.dimension);
    }
    lua_pushboolean(L, body != NULL);
    return 1;
}

/* (turret, dt, yaw, pitch [, tolerance]) -> whether the joints could get there in that time, or
 * bring the barrel within that angle of it. They stay where they are. */
static int can_reach(lua_State *L) {
    lsl_call call = lsl_begin(L, "turret:turn", 5);
    ls_turret trial = *lsl_read_turret(&call, "the turret");
    ls_angles goal = {lua_tonumber(L, 3), lua_tonumber(L, 4)};
    bool is_near = ls_turret_turn(&trial, lsl_number(&call, 2, "dt", LSI_NOT_NEGATIVE), goal);
    if (!is_near && lua_toboolean(L, 5)) {
        ls_vec3 barrel = ls_turret_muzzle(&trial, trial.angles, 0).direction;
        ls_vec3 wanted = ls_turret_muzzle(&trial, goal, 0).direction;
        is_near = atan2(length(cross(barrel, wanted)), dot(barrel, wanted)) <= lua_tonumber(L, 5);
    }
    lua_pushboolean(L, is_near);
    return 1;
}

/* (turret) -> x, y [, z] of its base */
static int base_of(lua_State *L) {
    lsl_call call = lsl_begin(L, "turret:survey", 1);
    ls_vec3 base = lsl_read_turret(&call, "the turret")->base.position;
    lua_pushnumber(L, base.x);
    lua_pushnumber(L, base.y);
    if (call.dimension == 3) {
        lua_pushnumber(L, base.z);
    }
    return call.dimension;
}

/* How far ahead `find_heading` looks, in frames. */
#define FURTHEST_PROBE 64

static ls_angles angles_of(const ls_shot *shot) {
    return (ls_angles){shot->yaw, shot->pitch};
}

/* Where a gun that is still cooling should turn: the solution for a launch at `stop`, the frame's
 * end. This spares it the slew search, as long as chasing that solution still gets the barrel there
 * by `ready`, when it can fire; with `ready` false it always chases. LS_INVALID means that the slew
 * search is needed after all. The arguments are (turret, projectile, target, options, ready). */
static ls_status find_heading(lsl_call *call, const ls_turret *original, double clock, double stop,
                              ls_shot *shot) {
    const ls_turret turret = *original; /* A callback may move it. */
    const bool chases = !lua_toboolean(call->L, 5);
    const double ready = lua_tonumber(call->L, 5);
    lsl_projectile_room room;
    const ls_projectile *projectile = lsl_read_projectile(call, 2, "projectile", &room);
    lsl_target target;
    lsl_read_target(call, 3, "target", &target);
    lsl_options options;
    lsl_read_options(call, 4, projectile, LSL_TAKES_INTO | LSL_TAKES_BEST_EFFORT | LSL_TAKES_SLEW,
                     &options);
    lsl_take_hitbox(call, 3, "target", &options);
    lsl_tell_casts(&options, 1, 3);
    options.core.slew = false;
    options.core.delay = stop;
    lsl_rebind(call);

    ls_status status = ls_turret_aim(&turret, projectile, &target.core, &options.core, shot);
    if (status != LS_OK || chases) {
        return status;
    }
    ls_turret trial = turret;
    if (ls_turret_turn(&trial, shot->delay - clock, angles_of(shot))) {
        return LS_OK;
    }
    ls_shot later;
    options.core.delay = smaller(ready, stop + FURTHEST_PROBE * (stop - clock));
    bool is_in_time =
        options.core.delay > shot->delay &&
        ls_turret_aim(&turret, projectile, &target.core, &options.core, &later) == LS_OK &&
        ls_turret_turn(&trial, later.delay - shot->delay, angles_of(&later));
    return is_in_time ? LS_OK : LS_INVALID;
}

/* (turret, projectile, target, options, ready, clock, stop) -> flight time, yaw [, pitch]
 *
 * Gives nil and the reason if there is no shot, and nothing if the gun must search. */
static int follow(lua_State *L) {
    lsl_call call = lsl_begin(L, "turret:aim", 7);
    ls_shot shot;
    const ls_turret *turret = lsl_read_turret(&call, "the turret");
    ls_status status = find_heading(&call, turret, lua_tonumber(L, 6), lua_tonumber(L, 7), &shot);
    if (status != LS_OK) {
        return status == LS_INVALID ? 0 : lsl_refuse(&call, status);
    }
    lua_pushnumber(L, shot.time);
    return 1 + lsl_give_angles(&call, angles_of(&shot));
}

/* (turret, projectile, target, options, ready, dt) -> whether it has turned
 *
 * As `follow` for a whole frame, and then turret:turn. */
static int coast(lua_State *L) {
    lsl_call call = lsl_begin(L, "turret:aim", 6);
    ls_turret *turret = lsl_read_turret(&call, "the turret");
    const double dt = lua_tonumber(L, 6);
    ls_shot shot;
    bool has_heading = find_heading(&call, turret, 0, dt, &shot) == LS_OK;
    if (has_heading) {
        ls_turret_turn(turret, dt, angles_of(&shot));
    }
    lua_pushboolean(L, has_heading);
    return 1;
}

/* (turret, delay) -> as turret:muzzle, once the base has moved and turned for that long */
static int muzzle_after(lua_State *L) {
    lsl_call call = lsl_begin(L, "turret:muzzle", 2);
    const ls_turret *turret = lsl_read_turret(&call, "the turret");
    double delay = lsl_number(&call, 2, "delay", LSI_NOT_NEGATIVE);
    return lsl_give_muzzle(&call, ls_turret_muzzle(turret, turret->angles, delay));
}

void lsl_open_gunnery(lua_State *L) {
    static const luaL_Reg functions[] = {{"can_reach", can_reach},
                                         {"base_of", base_of},
                                         {"follow", follow},
                                         {"coast", coast},
                                         {"is_body", is_body},
                                         {"watch", watch_target},
                                         {"muzzle_after", muzzle_after},
                                         {NULL, NULL}};
    lsl_add_private(L, "gunnery", functions);
}
