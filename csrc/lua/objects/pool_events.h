/* A pool's events as Lua tables. */
#ifndef LSL_POOL_EVENTS_H
#define LSL_POOL_EVENTS_H

#include "batch_side.h"
#include "pool_object.h"

/* Refills and pushes the list of the pool at 1, and lets go of what its gone shots held. */
void lsl_push_events(lsl_call *call, lsl_pool *pool, const lsl_side *targets);

#endif
