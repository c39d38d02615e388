/* What the layers above may ask of a projectile, in place of reading its keys. */
#ifndef LSI_FACTS_H
#define LSI_FACTS_H

#include "../base/budget.h"
#include "promises.h"

LSI_INLINE bool has_work_limit(const ls_projectile *projectile) {
    return projectile->def.work_limit > 0;
}

/* Aiming flies a `force` several times over for its derivatives, so it is allowed more work. */
#define LSI_FORCE_WORK_FACTOR 4

/* The work that one call with this projectile may do. */
LSI_INLINE lsi_budget budget_for(const ls_projectile *projectile) {
    double fallback = LSI_DEFAULT_WORK * (projectile->def.force ? LSI_FORCE_WORK_FACTOR : 1);
    return budget_of(has_work_limit(projectile) ? projectile->def.work_limit : fallback);
}

/* What one evaluation of its forces costs, for one flight. */
LSI_INLINE double force_ticks(const ls_projectile *projectile) {
    return projectile->def.force ? LSI_CALLBACK_TICKS + 1 : 1;
}

/* Callbacks are sampled at least this often, unless told otherwise... */
#define LSI_RESOLUTION (1.0 / 30)

/* ...or at this share of the time, if that is longer. */
#define LSI_SAMPLING_SHARE 0.02

LSI_INLINE double sampling_interval(double resolution, double time) {
    return larger(resolution, LSI_SAMPLING_SHARE * time);
}

/* The speed that no shot may pass, or infinity. */
LSI_INLINE double speed_cap(const ls_projectile *projectile) {
    return projectile->def.max_speed > 0 ? projectile->def.max_speed : LSI_INFINITY;
}

/* Tells the ground from the sky. Its effect on a flight is in the projectile's `pull`. */
LSI_INLINE ls_vec3 gravity_of(const ls_projectile *projectile) {
    return projectile->def.gravity;
}

LSI_INLINE bool has_motor(const ls_projectile *projectile) {
    return projectile->def.thrust > 0;
}

LSI_INLINE bool has_brake(const ls_projectile *projectile) {
    return projectile->def.braking > 0;
}

/* The most by which a launch may miss a target that no launch hits exactly, because an engine
 * begins `fall_gravity` only at a whole step. Zero for any other projectile. */
LSI_INLINE double widest_sliver(const ls_projectile *projectile, double time) {
    const ls_projectile_def *def = &projectile->def;
    return def->fall_gravity != 1 && def->step > 0
               ? fabs(def->fall_gravity - 1) * length(def->gravity) * def->step * time
               : 0;
}

/* Whether flying it calls the game's own code. */
LSI_INLINE bool calls_back(const ls_projectile *projectile) {
    return projectile->def.force != NULL;
}

/* Where the function and the context of those calls are kept. */
LSI_INLINE ls_force_fn **callback_function(ls_projectile *projectile) {
    return &projectile->def.force;
}

LSI_INLINE void **callback_context(ls_projectile *projectile) {
    return &projectile->def.force_context;
}

#endif
