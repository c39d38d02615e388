/* Sound reasons for not solving a pair.
 *
 * A target can beat the best time so far only if, by then, its own travel and the shot's together
 * cover the distance between them. */
#ifndef LSI_SOONEST_BOUNDS_H
#define LSI_SOONEST_BOUNDS_H

#include "../physics/height_bound.h"
#include "lane_work.h"

typedef struct lsi_soonest_call {
    lsi_lanes lanes;
    lsi_watcher watcher;
    lsi_height_bound *heights;
    const ls_projectile *projectile;
    ls_aim_options options;
    ls_targets targets;
    size_t offset;
    double speed;   /* the limit at the muzzle, or infinity */
    bool same_time; /* every hit takes equally long, so the first in the list wins */
    bool is_quick;  /* the vacuum kernel takes bodies */
} lsi_soonest_call;

/* A body or a turret, as the bounds see it. */
typedef struct lsi_launcher {
    size_t index;
    lsi_budget *budget; /* what is left of a `work_limit` */
    const ls_body *body;
    const ls_turret *turret;
    ls_vec3 centre;
    double radius;    /* about the centre, in which the shot starts */
    double inherited; /* the most speed that a shot inherits */
    double travel;    /* the speed of the centre while the launch is put off */
} lsi_launcher;

#define LSI_STAGES 5

/* What a target must beat: by `time`, it must come within `range` of the launcher's centre. */
typedef struct lsi_cutoff {
    double time, range;
    bool is_staged; /* the ranges at some earlier times are filled in, for lsi_stays_away */
    double stage_range[LSI_STAGES];
} lsi_cutoff;

lsi_launcher lsi_body_launcher(const lsi_soonest_call *call, const ls_body *body);

lsi_launcher lsi_turret_launcher(const lsi_soonest_call *call, const ls_turret *turret);

/* Returns false if a target is unsound. */
bool lsi_gather_block(const lsi_soonest_call *call, size_t first, int count,
                      lsi_target_block *block);

void lsi_set_cutoff(const lsi_soonest_call *call, const lsi_launcher *from, const ls_pick *pick,
                    lsi_cutoff *best);

/* A closer look, for pairs that are slow to solve. Sifting has to assume that a target heads
 * straight for the launcher. This asks where it really is at the cutoff's time. From so far off,
 * its top speed may show that it was out of the shot's range in every stage before that. */
bool lsi_stays_away(const lsi_soonest_call *call, const lsi_launcher *from, const ls_target *target,
                    lsi_cutoff *best);

/* For a shooter that has no hit yet, and so only the lifetime to go by: whether gravity brings
 * every shot down before the target can meet it. */
bool lsi_is_never_reached(const lsi_soonest_call *call, const lsi_launcher *from,
                          const ls_target *target);

#endif
