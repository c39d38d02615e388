/* The entry points of a pool, which is the first object. */
#include "../objects/pool_object.h"
#include "../objects/projectile_object.h"
#include "ffi_io.h"

/* A projectile or NULL; position, velocity, direction, time (the delay), dimension,
 * index (the owner's key), count (the target's), yes (it has values to hold)
 * -> amount (the id), index (the slot) */
LSL_ENTRY(pool_add) {
    lsl_pool *pool = first;
    const lsl_projectile *own = second;
    if (pool->dimension != io->dimension || pool->phase == LSL_POOL_FLYING ||
        pool_is_crowded(&pool->core) ||
        (own && (calls_back(&own->core) || (own->dimension && own->dimension != io->dimension)))) {
        return LS_INVALID;
    }
    ls_pool_shot shot = {lsl_load_vector(&io->position),
                         lsl_load_vector(&io->velocity),
                         lsl_load_vector(&io->direction),
                         io->time,
                         own ? &own->core : NULL,
                         (unsigned)io->index,
                         (unsigned)io->count};
    ls_pool_ticket ticket;
    if (ls_pool_add(&pool->core, &shot, &ticket) != LS_OK) {
        return LS_INVALID;
    }
    pool->holds_values |= io->yes != 0;
    io->amount = ticket.id;
    io->index = ticket.slot;
    return LS_OK;
}

/* -> count, dimension, index (how many events the last update had) */
LSL_ENTRY(pool_count) {
    const lsl_pool *pool = first;
    io->count = ls_pool_count(&pool->core);
    io->dimension = pool->dimension;
    io->index = pool->events.count;
    return LS_OK;
}

/* index, from 0 -> amount (the id), index (the slot), count (the target's place), angle_count (the
 * kind), yes (gone), a contact */
LSL_ENTRY(pool_event) {
    const lsl_pool *pool = first;
    const ls_event *event = &pool->events.items[(int)io->index];
    io->amount = event->shot.id;
    io->index = event->shot.slot;
    io->count = event->index;
    io->angle_count = (int)event->kind;
    io->yes = event->gone;
    lsl_save_contact(io, &event->contact);
    return LS_OK;
}

/* amount (the id) -> position, velocity, dimension; or LS_NEVER */
LSL_ENTRY(pool_get) {
    const lsl_pool *pool = first;
    ls_state state;
    if (!ls_pool_get(&pool->core, io->amount, &state)) {
        return isfinite(io->amount) ? LS_NEVER : LS_INVALID;
    }
    io->position = state.position;
    io->velocity = state.velocity;
    io->dimension = pool->dimension;
    return LS_OK;
}

/* index (a cursor, from 0) -> index, speed (how many states), those states from `position` on */
LSL_ENTRY(pool_next) {
    enum {
        FIRST = offsetof(lsl_io, position),
        ROOM = (sizeof(lsl_io) - FIRST) / sizeof(ls_state)
    };
    const lsl_pool *pool = first;
    int cursor = (int)io->index;
    io->speed =
        ls_pool_states(&pool->core, &cursor, (ls_state *)(void *)((char *)io + FIRST), ROOM);
    io->index = cursor;
    return LS_OK;
}
