/* private.gunnery: what lua/leadshot/gun needs beyond the public calls. Each is named as a method
 * of the turret, which is how a gun tells their complaints from a callback's errors. */
#include "../objects/body_pack.h"
#include "../objects/tracker_object.h"
#include "../objects/turret_object.h"
#include "../read/read_simple.h"
#include "../support/classes.h"
#include "../support/errors.h"
#include "../support/types.h"
#include "../support/values.h"
#include "areas.h"

static const ls_turret *read_gun_turret(lsl_call *call) {
    const ls_turret *turret = lsl_object(call, 1, "the turret", LSL_TURRET);
    lsl_agree(call, lsl_turret_dimension(turret), "the turret");
    return turret;
}

enum {
    SURVEY_TARGETS = 2,
    SURVEY_RANGE,
    SURVEY_INDICES,
    SURVEY_DISTANCES
};

typedef struct survey {
    ls_vec3 centre;
    double range_squared, least;
    int count, nearest;
    bool lists;
} survey;

static ls_vec3 mover_position(lsl_call *call, const ls_target *target, int number) {
    ls_state state;
    if (ls_target_at(target, 0, &state) != LS_OK) {
        lsl_fail(call, "targets[%d] has no position now", number);
    }
    return state.position;
}

static void survey_part(lsl_call *call, survey *found, ls_targets part, int first) {
    lua_State *L = call->L;
    const ls_vec3 centre = found->centre;
    const double range_squared = found->range_squared;
    for (int i = 0; i < (int)part.count; i++) {
        const ls_body *body = target_body(&part.first[i]);
        int number = first + i + 1;
        ls_vec3 gap =
            sub(body ? body->position : mover_position(call, &part.first[i], number), centre);
        double squared = dot(gap, gap);
        if (squared > range_squared) {
            continue;
        }
        if (found->count++ == 0 || squared < found->least) {
            found->least = squared;
            found->nearest = number;
        }
        if (found->lists) {
            lua_pushinteger(L, number);
            lua_rawseti(L, SURVEY_INDICES, found->count);
            lua_pushnumber(L, sqrt(squared));
            lua_rawseti(L, SURVEY_DISTANCES, found->count);
        }
    }
}

/* (turret, targets, range [, indices, distances]) -> how many are in range of the base now, and the
 * index of the nearest. The two lists are refilled that far, in the targets' order. */
static int survey_targets(lua_State *L) {
    lsl_call call = lsl_begin(L, "turret:survey", SURVEY_DISTANCES);
    call.lends = true;
    survey found = {.centre = read_gun_turret(&call)->base.position,
                    .range_squared =
                        square(lsl_number(&call, SURVEY_RANGE, "range", LSI_UNCHECKED)),
                    .lists = lua_istable(L, SURVEY_INDICES) && lua_istable(L, SURVEY_DISTANCES)};
    lsl_side side = lsl_read_targets(&call, SURVEY_TARGETS);
    int top = lua_gettop(L);
    lsl_callback *bound = call.callbacks;
    for (int first = 0; first < side.pack->count;) {
        lsl_target room;
        ls_targets part = lsl_next_targets(&call, &side, first, &room);
        lsl_rebind(&call);
        survey_part(&call, &found, part, first);
        call.callbacks = bound;
        lua_settop(L, top);
        first += (int)part.count;
    }
    lsl_release(L, &side);
    lua_pushinteger(L, found.count);
    if (found.count > 0) {
        lua_pushinteger(L, found.nearest);
    }
    return found.count > 0 ? 2 : 1;
}

/* (target) -> whether it is a body, as against something that tells its own future */
static int is_body(lua_State *L) {
    lsl_call call = lsl_begin(L, "turret:watch", 1);
    lsl_target target;
    lsl_read_target(&call, 1, "the target", &target);
    lua_pushboolean(L, target_body(&target.core) != NULL);
    return 1;
}

/* (tracker, time, target, horizon) -> whether the target is a body, whose position is then a
 * sighting */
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

/* (turret, delay) -> as turret:muzzle, once the base has moved and turned for that long */
static int muzzle_after(lua_State *L) {
    lsl_call call = lsl_begin(L, "turret:muzzle", 2);
    const ls_turret *turret = read_gun_turret(&call);
    double delay = lsl_number(&call, 2, "delay", LSI_NOT_NEGATIVE);
    ls_muzzle muzzle = ls_turret_muzzle(turret, turret->angles, delay);
    lsl_push_vector(L, muzzle.position, call.dimension);
    lsl_push_vector(L, muzzle.direction, call.dimension);
    lsl_push_vector(L, muzzle.velocity, call.dimension);
    return 3;
}

void lsl_open_gunnery(lua_State *L) {
    static const luaL_Reg functions[] = {{"survey", survey_targets},
                                         {"is_body", is_body},
                                         {"watch", watch_target},
                                         {"muzzle_after", muzzle_after},
                                         {NULL, NULL}};
    lsl_push_private(L, "gunnery");
    lsl_set_functions(L, functions);
    lua_pop(L, 1);
}
