#include "tracker_object.h"

#include "../support/errors.h"
#include "../support/types.h"

void lsl_push_tracker(lua_State *L, const ls_tracker_def *def) {
    lsl_motion_data *data = lsl_new_object(L, LSL_MOTION_DATA, sizeof *data + sizeof(ls_tracker));
    ls_tracker_init(lsl_tracker_of(data), def);
    data->target = ls_target_tracker(lsl_tracker_of(data));
    data->dimension = 0;
    lsl_push_motion(L, 0, 0);
}

lsl_motion_data *lsl_read_tracker(lsl_call *call, int index, const char *name) {
    lsl_motion found;
    if (!lsl_test_motion(call->L, index, &found) || found.data->target.kind != LS_TARGET_TRACKER) {
        lsl_reject(call, index, name, "a tracker");
    }
    return lua_touserdata(call->L, -1);
}
