/* Picking the target that can be hit first. */
#ifndef LSI_SOONEST_H
#define LSI_SOONEST_H

#include "lane_choice.h"

/* ls_soonest on given lanes, or ls_turret_soonest if there is a turret and `shooters.count` is 1.
 * A list may come in parts, in order: `offset` is the number of targets before this part, and
 * unless it is 0 the search carries on from `picks`. `work_spent` has a count for each shooter, at
 * first 0; it may be NULL if there is no `work_limit`. */
ls_status lsi_soonest(lsi_lanes lanes, lsi_watcher watcher, const ls_projectile *projectile,
                      ls_shooters shooters, const ls_turret *turret, ls_targets targets,
                      size_t offset, const ls_aim_options *options, ls_pick *picks,
                      double *work_spent);

#endif
