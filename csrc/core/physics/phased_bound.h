/* Bounds on a flight that has phases. They need the promise LSI_BOUNDED, and are loose: their job
 * is to spare a search the rest of the lifetime. `speed` is the fastest launch's, in the world. */
#ifndef LSI_PHASED_BOUND_H
#define LSI_PHASED_BOUND_H

#include "promises.h"

/* What the brake and the clamp leave of `travel`, a bound that does not allow for them. */
double lsi_phased_travel(const ls_projectile *projectile, double speed, double time, double travel);

/* No shot is higher above its launch than this from a time on. Infinite if that is not known. */
double lsi_phased_height(const ls_projectile *projectile, double speed, double from);

#endif
