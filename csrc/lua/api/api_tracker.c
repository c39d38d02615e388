/* ls.tracker: a motion that is made out of sightings. */
#include "../objects/tracker_object.h"
#include "../read/read_keys.h"
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/types.h"
#include "areas.h"

enum {
    TRACKER_HORIZON,
    TRACKER_NOISE
};
static const char *const tracker_keys[] = {"horizon", "noise", NULL};

static int new_tracker(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.tracker", 1);
    ls_tracker_def def = ls_tracker_defaults();
    if (!lua_isnil(L, 1)) {
        lsl_keys keys = LSL_KEYS_OF(tracker_keys);
        lsl_read_keys(&call, 1, "the definition", &keys);
        def.horizon = lsl_key_number(&call, &keys, TRACKER_HORIZON, LSI_POSITIVE, def.horizon);
        def.noise = lsl_key_number(&call, &keys, TRACKER_NOISE, LSI_NOT_NEGATIVE, def.noise);
    }
    lsl_push_tracker(L, &def);
    return 1;
}

static int tracker_observe(lua_State *L) {
    lsl_call call = lsl_begin(L, "tracker:observe", 3);
    lsl_motion_data *data = lsl_read_tracker(&call, 1, "self");
    double time = lsl_number(&call, 2, "time", LSI_ANY);
    if (lua_isnil(L, 3)) {
        ls_tracker_observe(lsl_tracker_of(data), time, NULL);
    } else {
        lsl_agree(&call, data->dimension, "the tracker");
        ls_vec3 position = lsl_vector(&call, 3, "position");
        lsl_sight(data, time, position, call.dimension);
    }
    lua_settop(L, 1);
    return 1;
}

static int tracker_error(lua_State *L) {
    lsl_call call = lsl_begin(L, "tracker:error", 2);
    const ls_tracker *tracker = lsl_tracker_of(lsl_read_tracker(&call, 1, "self"));
    lua_pushnumber(L, ls_tracker_error(tracker, lsl_number(&call, 2, "time", LSI_NOT_NEGATIVE)));
    return 1;
}

static void push_tracker_field(lua_State *L, const void *object) {
    const ls_tracker *tracker = ((const lsl_motion *)object)->data->target.as.tracker;
    int key = lsl_find_key(L, tracker_keys);
    if (key == TRACKER_HORIZON) {
        lua_pushnumber(L, tracker->def.horizon);
    } else if (key == TRACKER_NOISE) {
        lua_pushnumber(L, ls_tracker_noise(tracker));
    } else if (lsl_key_is(L, "time") && tracker->sighting_count > 0) {
        lua_pushnumber(L, tracker->time);
    }
}

static const luaL_Reg tracker_methods[] = {
    {"observe", tracker_observe}, {"error", tracker_error}, {NULL, NULL}};

/* It is made by ls.tracker, and so has no maker in ls.motion. */
const lsl_kind lsl_tracker_kind = {"tracker", NULL, push_tracker_field, tracker_methods};

void lsl_open_tracker(lua_State *L) {
    static const luaL_Reg functions[] = {{"tracker", new_tracker}, {NULL, NULL}};
    lsl_set_functions(L, functions);
}
