/* Checking a pool's definition, and the shots that it is given. */
#ifndef LSI_POOL_DEF_H
#define LSI_POOL_DEF_H

#include "../base/numeric.h"

/* NULL if such a pool can fly the projectile, else a static sentence that says why not. */
const char *lsi_flown_fault(const ls_pool_def *def, const ls_projectile *projectile);

#endif
