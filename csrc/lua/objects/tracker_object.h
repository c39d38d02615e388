/* A tracker is a motion whose data has an ls_tracker where a path has its points. The data's
 * dimension is 0 until the first sighting. */
#ifndef LSL_TRACKER_OBJECT_H
#define LSL_TRACKER_OBJECT_H

#include "motion_object.h"

LSI_INLINE ls_tracker *lsl_tracker_of(lsl_motion_data *data) {
    return (ls_tracker *)(void *)data->points;
}

/* The definition must be sound. */
void lsl_push_tracker(lua_State *L, const ls_tracker_def *def);

/* Raises for any other value. Leaves the data on the stack. */
lsl_motion_data *lsl_read_tracker(lsl_call *call, int index, const char *name);

LSI_INLINE ls_status lsl_sight(lsl_motion_data *data, double time, ls_vec3 position,
                               int dimension) {
    ls_status status = ls_tracker_observe(lsl_tracker_of(data), time, &position);
    if (status == LS_OK) {
        data->dimension = dimension;
    }
    return status;
}

#endif
