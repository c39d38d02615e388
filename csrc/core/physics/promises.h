/* What is known about how a projectile flies.
 *
 * Each key of projectile_keys.h says which promises still hold once it is set, and a projectile
 * makes those that all of its keys keep. A short cut or a bound asks for the promises that it rests
 * on. So a force that keeps none goes to the general solver, which only flies it: it is slow before
 * it is wrong. */
#ifndef LSI_PROMISES_H
#define LSI_PROMISES_H

#include "../math/vector.h"

enum {
    LSI_PARABOLIC = 1,    /* the acceleration is constant, and time is continuous */
    LSI_CLOSED_FORM = 2,  /* linear_flight.h describes the flight */
    LSI_PLAIN_AIR = 4,    /* only the pull and constant drag act, as in drag_quadrature.h */
    LSI_RESISTIVE = 8,    /* apart from the pull, forces only resist: none lifts, turns or drives */
    LSI_BOUNDED = 16,     /* travel_bound.h and envelope.h hold */
    LSI_SMOOTH = 32,      /* the forces depend on the velocity alone, and have no jumps */
    LSI_UNCAPPED = 64,    /* no launch is refused for the way that it flies */
    LSI_BUILT_IN = 128,   /* lsi_further_acceleration adds nothing */
    LSI_BOOSTED = 256,    /* linear_flight.h holds, but for a motor along the heading */
    LSI_STRAIGHT = 512,   /* only damping and a brake act */
    LSI_ONLY_DRAG = 1024, /* as LSI_PLAIN_AIR, but that the drag may be a curve */

    LSI_KEEPS_NONE = 0,
    LSI_KEEPS_ALL = 2047
};

/* What a key keeps that cuts a flight into the phases of phases.h. */
#define LSI_PHASED (LSI_BOUNDED | LSI_UNCAPPED | LSI_BUILT_IN)

#define LSI_KEEPS_ALL_BUT(broken) (LSI_KEEPS_ALL & ~(broken))

LSI_INLINE bool promises(const ls_projectile *projectile, unsigned wanted) {
    return (projectile->promises & wanted) == wanted;
}

LSI_INLINE bool has_closed_form(const ls_projectile *projectile) {
    return promises(projectile, LSI_CLOSED_FORM);
}

#endif
