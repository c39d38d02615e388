/* Continuous flight under gravity and quadratic drag alone, by quadrature instead of by steps.
 *
 * In the wind's frame such a flight stays in one upright plane, and its speed is a closed-form
 * function of its slope. Time and position are then integrals over the slope, whose terms do not
 * wait for one another as an integrator's steps do. */
#ifndef LSI_DRAG_QUADRATURE_H
#define LSI_DRAG_QUADRATURE_H

#include "promises.h"

/* All that acts on a projectile that promises LSI_PLAIN_AIR, beside its pull. */
typedef struct lsi_plain_air {
    ls_vec3 wind;
    double drag;
} lsi_plain_air;

LSI_INLINE lsi_plain_air plain_air_of(const ls_projectile *projectile) {
    LSI_ASSERT(promises(projectile, LSI_PLAIN_AIR));
    return (lsi_plain_air){projectile->def.wind, projectile->def.quadratic_drag};
}

/* In the plane of flight. */
typedef struct lsi_flat {
    double level, up;
} lsi_flat;

typedef struct lsi_quadrature {
    double time;
    lsi_flat position, velocity;
    double slowing; /* the level speed at launch, over that at the end */

    /* Derivatives at this time: as the launch velocity is scaled, and as gravity is added to it. */
    lsi_flat by_scale, by_gravity;
    double progress_by_scale, progress_by_gravity;
} lsi_quadrature;

/* Flies until the direction is that of launch + gravity * progress; with no drag, the progress is
 * the time. Good to about 1e-8. False for a flight too near to vertical or to straight. */
bool lsi_quadrature_fly(double gravity, double drag, lsi_flat launch, double progress,
                        lsi_quadrature *end);

#endif
