/* Aiming pair by pair. */
#ifndef LSI_AIM_MANY_H
#define LSI_AIM_MANY_H

#include "lane_choice.h"

/* ls_aim_many on given lanes, so that tests can run each width. */
ls_status lsi_aim_many(lsi_lanes lanes, lsi_watcher watcher, const ls_projectile *projectile,
                       ls_shooters shooters, ls_targets targets, const ls_aim_options *options,
                       ls_shot *shots, ls_status *statuses);

#endif
