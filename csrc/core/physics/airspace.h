/* What every flight of one search shares. */
#ifndef LSI_AIRSPACE_H
#define LSI_AIRSPACE_H

#include "../base/budget.h"
#include "launch.h"

typedef struct lsi_airspace {
    const ls_projectile *projectile;
    lsi_budget *budget;
    ls_vec3 origin;    /* that positions are measured from */
    double blur;       /* what rounding can do to a position */
    double range;      /* a typical distance, for a launch that has no scale of its own */
    double resolution; /* for `force` */
    bool planar;
    bool bridges_slivers; /* see phased_engine.h */
} lsi_airspace;

#endif
