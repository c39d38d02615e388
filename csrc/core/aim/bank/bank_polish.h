/* Newton's method on a launch's way and its time: from near a bank shot, to that shot. */
#ifndef LSI_BANK_POLISH_H
#define LSI_BANK_POLISH_H

#include "../../trajectory/leg.h"
#include "bank_search.h"

/* Flies a shot over the surface until it has made `route->count` bounces, and fills in their
 * planes. `leg` is the one after them. False if it makes fewer in time. */
bool lsi_trace_route(lsi_bank_search *search, const ls_shot *shot, lsi_route *route, lsi_leg *leg);

typedef enum lsi_polished {
    LSI_POLISH_LOST,   /* another seed might do better */
    LSI_POLISH_UNREAL, /* it gets to the target, but not over the real surface */
    LSI_POLISH_HIT
} lsi_polished;

/* Offers the hit that follows the route's planes, as if they had no edges. */
lsi_polished lsi_polish_on_route(lsi_bank_search *search, const lsi_route *route,
                                 const ls_shot *seed);

/* The same with this many bounces on the surface itself, which may curve. */
lsi_polished lsi_polish_on_surface(lsi_bank_search *search, int bounces, const ls_shot *seed);

/* Turns a seed into a rough shot along the route at a fixed place. It is not offered. */
bool lsi_aim_on_route(lsi_bank_search *search, const lsi_route *route, ls_vec3 spot, ls_shot *shot);

/* Whether a shot is so far down, and still falling, that nothing more is looked for. */
bool lsi_is_lost(const lsi_bank_search *search, const ls_shot *shot, lsi_piece *piece, double time);

#endif
