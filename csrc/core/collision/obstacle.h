/* Whether a shot gets to its target without meeting a surface. */
#ifndef LSI_OBSTACLE_H
#define LSI_OBSTACLE_H

#include "../base/budget.h"
#include "../physics/launch.h"

/* What of `options->avoid` the projectile's shape meets first before `time`, given
 * `options->clearance`, or NULL if the way is clear. Touching at either end does not block, and the
 * margin is waived while first leaving it and finally entering it. The answer only tells parts,
 * tiles and triangles apart: the search for gaps looks between shots that different ones stop. A
 * shot that cannot be followed, as when the budget is spent, meets the whole surface. */
const void *lsi_shot_obstacle(const ls_projectile *projectile, lsi_launch launch, double time,
                              const ls_aim_options *options, lsi_budget *budget);

/* The same for a leg that `begins` later on its flight's clock, which forces may depend on. */
const void *lsi_rebound_obstacle(const ls_projectile *projectile, lsi_launch launch, double begins,
                                 double time, const ls_aim_options *options, lsi_budget *budget);

/* The same for a beam. */
const void *lsi_beam_obstacle(const ls_projectile *projectile, ls_vec3 from, ls_vec3 to,
                              const ls_aim_options *options, lsi_budget *budget);

#endif
