/* The forces of one phase under continuous physics, which is the limit of an engine's short steps.
 * They are smooth a little way past the phase's edges, so that a step may overshoot and be taken
 * again. */
#ifndef LSI_PHASE_FORCES_H
#define LSI_PHASE_FORCES_H

#include "phases.h"
#include "stepper_state.h"

typedef struct lsi_phase {
    const ls_projectile *projectile;
    ls_vec3 origin, heading;
    ls_vec3 pull;  /* with a motor along the heading, and a heavy fall */
    double thrust; /* along the velocity */
    ls_vec3 way;   /* of the velocity at first, if a force follows it; else zero */
    double ends;   /* when the motor stops */
    lsi_drag_stretch drag;
    bool feels_air;
    bool is_falling, hovers; /* under `fall_gravity`, which can hold a flight level */
    bool holds_speed, holds_fall;
} lsi_phase;

/* Finds the phase that a stepper is in, and sets its acceleration. A speed within `slack` of a
 * phase's edge is on it. */
void lsi_enter_phase(const ls_projectile *projectile, lsi_stepper *stepper, double slack,
                     lsi_phase *phase);

ls_vec3 lsi_phase_acceleration(lsi_phase *phase, ls_vec3 offset, ls_vec3 velocity, double time);

/* By what speed a flight is past an edge of its phase, and how fast that grows. */
typedef struct lsi_edge {
    double excess, rate;
} lsi_edge;

#define LSI_MOST_EDGES 4

/* Returns their number, which is the same all through a phase. */
int lsi_phase_edges(const lsi_phase *phase, ls_vec3 velocity, ls_vec3 acceleration,
                    lsi_edge *edges);

#endif
