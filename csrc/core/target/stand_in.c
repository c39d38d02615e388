#include "stand_in.h"

static ls_vec3 stand_in_position(void *context, double time) {
    const lsi_stand_in *of = context;
    ls_vec3 place = lsi_target_state(of->first, time, zero_vector(), of->budget).position;
    if (of->second != of->first) {
        place =
            midway(place, lsi_target_state(of->second, time, zero_vector(), of->budget).position);
    }
    return add(place, of->offset);
}

ls_target lsi_stand_in_target(lsi_stand_in *stand_in) {
    const ls_body *a = target_body(stand_in->first), *b = target_body(stand_in->second);
    if (!a || !b) {
        return ls_target_function(stand_in_position, stand_in);
    }
    return ls_target_body((ls_body){add(midway(a->position, b->position), stand_in->offset),
                                    midway(a->velocity, b->velocity),
                                    midway(a->acceleration, b->acceleration)});
}
