#include "projectile_object.h"

#include "../support/errors.h"

const ls_projectile *lsl_read_projectile(lsl_call *call, int index, const char *name,
                                         lsl_projectile_room *room) {
    const lsl_projectile *projectile = lsl_object(call, index, name, LSL_PROJECTILE);
    lsl_agree(call, projectile->dimension, "the projectile");
    if (!calls_back(&projectile->core)) {
        return &projectile->core;
    }
    lsl_push_anchor(call->L, index);
    lsl_bind(call, &room->force, lua_gettop(call->L), NULL);
    room->copy = projectile->core;
    *callback_context(&room->copy) = &room->force;
    return &room->copy;
}
