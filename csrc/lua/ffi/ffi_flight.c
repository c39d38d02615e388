/* Entry points of flights. If the slot `yes` is 1, the first object is a flight's userdata. Else it
 * is a light flight's projectile, with its surface object second, and its numbers in `launch`. */
#include "../objects/flight_object.h"
#include "ffi_io.h"

/* A light flight's bounces are worked out on the stack. This holds the default number of them,
 * with a slide. */
#define SCRATCH_BYTES 24576

typedef struct scratch {
    ls_flight flight;
    lsl_launch launch;
    union {
        double number;
        void *pointer;
        char bytes[SCRATCH_BYTES];
    } memory;
} scratch;

/* NULL if the ordinary binding has to answer. Leaves the flight's dimension in that slot. */
static ls_flight *load_flight(lsl_io *io, void *first, const lsl_surface *surface, scratch *room) {
    if (io->yes == 1) {
        lsl_flight *full = first;
        io->dimension = full->dimension;
        return full->calls_back ? NULL : &full->core;
    }
    const lsl_projectile *projectile = first;
    lsl_launch *launch = &room->launch;
    bool is_sound = lsl_load_launch(&io->launch, projectile, surface, launch) &&
                    ls_flight_init(&room->flight, &projectile->core, launch->start,
                                   launch->bounce.surface ? &launch->bounce : NULL, &room->memory,
                                   sizeof room->memory) == LS_OK;
    io->dimension = launch->dimension;
    return is_sound ? &room->flight : NULL;
}

/* Whether these make a light flight. */
LSL_ENTRY(flight_check) {
    const lsl_projectile *projectile = first;
    lsl_launch launch;
    if (!lsl_load_launch(&io->launch, projectile, second, &launch)) {
        return LS_INVALID;
    }
    const ls_bounce_def *bounce = launch.bounce.surface ? &launch.bounce : NULL;
    bool fits = !bounce || ls_flight_memory(&projectile->core, bounce) <= SCRATCH_BYTES;
    return fits && !ls_flight_check(&projectile->core, launch.start, bounce) ? LS_OK : LS_INVALID;
}

/* time -> position, velocity */
LSL_ENTRY(flight_at) {
    scratch room;
    ls_state state;
    if (ls_flight_at(load_flight(io, first, second, &room), io->time, &state) != LS_OK) {
        return LS_INVALID;
    }
    io->position = state.position;
    io->velocity = state.velocity;
    return LS_OK;
}

/* The third object is the surface, or NULL. ground, radius -> a contact */
LSL_ENTRY(flight_hit) {
    scratch room;
    ls_flight *flight = load_flight(io, first, second, &room);
    const lsl_surface *surface = third;
    if (!flight || (surface && !lsl_is_plain_surface(surface, (int)io->dimension))) {
        return LS_INVALID;
    }
    ls_surface ground = ls_surface_ground(io->ground);
    ls_contact contact;
    ls_status status = ls_flight_hit(flight, surface ? &surface->core : &ground,
                                     lsl_given_or(io->radius, LS_UNSET), &contact);
    if (status == LS_OK) {
        lsl_save_contact(io, &contact);
    }
    return status;
}

/* catcher, and count, the dimension of its position -> position, time */
LSL_ENTRY(flight_catch) {
    scratch room;
    ls_flight *flight = load_flight(io, first, second, &room);
    ls_moment caught;
    /* Only the C API can tell whether a reach of 0 was given. */
    bool may_be_misuse = !flight || (promises(flight->projectile, LSI_PARABOLIC | LSI_STRAIGHT) &&
                                     io->catcher.reach == 0);
    ls_status status = io->count == io->dimension && !may_be_misuse
                           ? ls_flight_catch(flight, &io->catcher, &caught)
                           : LS_INVALID;
    if (status == LS_OK) {
        io->position = caught.point;
        io->time = caught.time;
    }
    return status;
}

/* The third object is an array with room for the points. time (between them), index, count */
LSL_ENTRY(flight_points) {
    scratch room;
    return ls_flight_points(load_flight(io, first, second, &room), io->time, (int)io->index,
                            (int)io->count, third);
}

/* Likewise, with room for `count` points. time (the duration), radius (the tolerance) -> count */
LSL_ENTRY(flight_outline) {
    scratch room;
    int count = 0;
    ls_status status = ls_flight_outline(load_flight(io, first, second, &room), io->time,
                                         io->radius, third, (int)io->count, &count);
    io->count = count;
    return status;
}
