/* Making a projectile from its definition, and variants of one. */
#ifndef LSI_PROJECTILE_DEF_H
#define LSI_PROJECTILE_DEF_H

#include "facts.h"

/* The same projectile with no `max_speed`. */
ls_projectile lsi_uncapped(const ls_projectile *projectile);

/* The same projectile with no wind. */
ls_projectile lsi_in_still_air(const ls_projectile *projectile);

#endif
