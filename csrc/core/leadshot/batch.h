/* Many shooters and targets at once. Every answer is the one that ls_aim gives, bit for bit. */
#ifndef LEADSHOT_BATCH_H
#define LEADSHOT_BATCH_H

#include "turret.h"

/* In place of an index. */
#define LS_NO_TARGET ((size_t)-1)

/* A view of the caller's bodies, which may be members of larger structs. */
typedef struct ls_shooters {
    const ls_body *first;
    size_t count;
    size_t stride; /* bytes from one to the next; 0 means sizeof(ls_body) */
} ls_shooters;

typedef struct ls_targets {
    const ls_target *first;
    size_t count;
} ls_targets;

/* Shooter i against target i, or a single one of either against all of the other. `shots` and
 * `statuses` get what ls_aim gives for each pair. LS_INVALID, with nothing written, for unsound
 * options or counts that do not pair up; else LS_OK, even if a pair's own status is LS_INVALID. */
LS_API ls_status ls_aim_many(const ls_projectile *projectile, ls_shooters shooters,
                             ls_targets targets, const ls_aim_options *options, ls_shot *shots,
                             ls_status *statuses);

typedef struct ls_pick {
    ls_status status; /* with no hit, the reason of the target that got furthest */
    size_t index; /* the lowest on a tie; with LS_INVALID, the target at fault; or LS_NO_TARGET */
    double time;  /* of flight, plus what `slew` or `wait` adds to the delay */
} ls_pick;

/* For each shooter, the target that it can hit first. Pairs that cannot beat the best so far are
 * never solved. `best_effort` has no bearing. LS_INVALID, with `picks` undefined, for unsound
 * options, shooters or targets; else LS_OK. */
LS_API ls_status ls_soonest(const ls_projectile *projectile, ls_shooters shooters,
                            ls_targets targets, const ls_aim_options *options, ls_pick *picks);

/* The same for one turret. */
LS_API ls_pick ls_turret_soonest(const ls_turret *turret, const ls_projectile *projectile,
                                 ls_targets targets, const ls_aim_options *options);

#endif
