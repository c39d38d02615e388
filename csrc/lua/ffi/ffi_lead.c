/* Entry points of the one-call solvers. */
#include "../support/values.h"
#include "ffi_io.h"

/* from, position, velocity, speed -> direction, time */
LSL_ENTRY(lead) {
    ls_lead_result result = lead_inline(lsl_load_vector(&io->from), lsl_load_vector(&io->position),
                                        lsl_load_vector(&io->velocity), io->speed);
    io->direction = result.direction;
    io->time = result.time;
    return result.status;
}

/* from, position, velocity, speed -> rotation, or in 2D angle; lead_angle */
LSL_ENTRY(aim_ahead) {
    ls_aim_ahead_result result =
        ls_aim_ahead(lsl_load_vector(&io->from), lsl_load_vector(&io->position),
                     lsl_load_vector(&io->velocity), io->speed);
    io->rotation = result.rotation;
    io->lead_angle = result.lead_angle;
    if (io->dimension == 2) {
        io->angle = lsl_signed_angle(result.direction.y, result.direction.x);
    }
    return result.status;
}

/* A plane, or NULL; position, velocity, gravity, ground -> position, time */
LSL_ENTRY(landing) {
    const lsl_surface *surface = first;
    ls_body ball = {lsl_load_vector(&io->position), lsl_load_vector(&io->velocity),
                    lsl_load_vector(&io->gravity)};
    ls_plane ground;
    if (surface && surface->core.kind == LS_SURFACE_PLANE && surface->dimension == io->dimension) {
        ground = surface->core.as.plane;
    } else if (surface || !ls_ground_plane(ball.acceleration, io->ground, &ground)) {
        return LS_INVALID;
    }
    ls_landing_result result = ls_landing(ball, ground);
    io->position = result.point;
    io->time = result.time;
    return result.status;
}

/* offset, distance -> angle */
LSL_ENTRY(offset_angle) {
    return ls_offset_angle(io->offset, io->distance, &io->angle);
}
