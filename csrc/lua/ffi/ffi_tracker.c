/* The entry point of a tracker, whose data is the first object. */
#include "../objects/tracker_object.h"
#include "ffi_io.h"

/* time, position, dimension */
LSL_ENTRY(observe) {
    lsl_motion_data *data = first;
    if (data->target.kind != LS_TARGET_TRACKER ||
        (data->dimension && data->dimension != io->dimension)) {
        return LS_INVALID;
    }
    return lsl_sight(data, io->time, lsl_load_vector(&io->position), (int)io->dimension);
}
