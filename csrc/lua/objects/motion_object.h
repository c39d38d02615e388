/* A motion is a short list, and no userdata, so that LuaJIT can compile path:with. Everything that
 * the core relies on is in its data: a userdata, which the copies of a path share. */
#ifndef LSL_MOTION_OBJECT_H
#define LSL_MOTION_OBJECT_H

#include "../support/call.h"

/* The list's items. Only a path uses its speed and distance. */
enum {
    LSL_MOTION_ITEM_DATA = 1,
    LSL_MOTION_ITEM_SPEED,
    LSL_MOTION_ITEM_DISTANCE,
    LSL_MOTION_ITEM_IS_PATH
};

typedef struct lsl_motion_data {
    ls_target target; /* a path's speed and distance come from the motion */
    int dimension;
    ls_path path;
    ls_vec3 points[]; /* and after them, the distances */
} lsl_motion_data;

LSI_INLINE ls_target lsl_motion_target(const lsl_motion_data *data, double speed,
                                       double distance_along) {
    return data->target.kind == LS_TARGET_PATH ? ls_target_path(&data->path, speed, distance_along)
                                               : data->target;
}

typedef struct lsl_motion {
    const lsl_motion_data *data;
    double speed, distance;
} lsl_motion;

/* These leave the motion's data on the stack. False, with nothing pushed, for any other value. */
bool lsl_test_motion(lua_State *L, int index, lsl_motion *found);
bool lsl_read_motion(lsl_call *call, int index, const char *name, ls_target *target);

/* Replaces the data on top of the stack with a motion that has it. */
void lsl_push_motion(lua_State *L, double speed, double distance_along);

#endif
