/* A straight shot along one route, for what route_image.h cannot solve: friction in 3D, on more
 * than one bounce.
 *
 * Friction turns and slows each rebound, so shots at the target's image are only seeds. A target
 * that moves may also be hit where its image cannot, or twice. One launch reaches each fixed place,
 * so the target is held still at a ladder of moments, and a hit lies wherever that launch goes from
 * arriving late to arriving early, or back. */
#ifndef LSI_BANK_FRICTION_H
#define LSI_BANK_FRICTION_H

#include "bank_search.h"

/* Offers the route's hits. `first_way` is the middle of the launches that start on it, and `pace`
 * bounds the image's speed. False if another `first_way` might do better. */
bool lsi_try_friction_route(lsi_bank_search *search, const lsi_route *route,
                            const lsi_hits *at_image, ls_vec3 first_way, double pace);

#endif
