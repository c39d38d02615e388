/* How far a shot can possibly get. */
#ifndef LSI_TRAVEL_BOUND_H
#define LSI_TRAVEL_BOUND_H

#include "linear_flight.h"

/* An upper bound on the distance from the launch point up to `time`, for any launch no faster than
 * `speed` in the world. Infinite without the promise LSI_BOUNDED. */
double lsi_travel_bound(const ls_projectile *projectile, double speed, double time);

#endif
