/* A stand-in for a closed-form flight that is cheap to move on by any time: the solution of
 * p'' = pull - rate * p' that passes through the corners of the engine's steps. */
#ifndef LSI_SMOOTH_PATH_H
#define LSI_SMOOTH_PATH_H

#include "../physics/step_rule.h"

/* One update along the path: the position moves by coast * velocity + fall, and the velocity
 * becomes keep * velocity + gain. */
typedef struct lsi_smooth_step {
    double coast, keep;
    ls_vec3 fall, gain;

    /* The true flight stays within stray + stray_by_speed * speed of a point that moves steadily
     * along the chord. */
    double stray, stray_by_speed;
} lsi_smooth_step;

lsi_smooth_step lsi_smooth_step_for(const ls_projectile *projectile, double time);

/* The stand-in's state, this long after a launch. */
ls_state lsi_smooth_state(const ls_projectile *projectile, ls_state launch, double time);

#endif
