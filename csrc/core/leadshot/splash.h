/* Placing a burst among many targets. */
#ifndef LEADSHOT_SPLASH_H
#define LEADSHOT_SPLASH_H

#include "batch.h"

/* What a burst catches: every target whose position is within the radius. */
typedef struct ls_blast {
    double radius;         /* above zero */
    const double *weights; /* one for each target, below zero for friends; NULL for 1 each */
} ls_blast;

typedef struct ls_burst {
    ls_shot shot; /* it bursts at `point` after `time` */
    double total; /* of the weights of those that it catches */
    size_t count; /* of them */
} ls_burst;

/* The shot whose burst catches the most weight. `caught` has room for an index of every target: the
 * search works in it, and leaves those that are caught at its start, in order. With no total above
 * zero, the reason is that of the shot which got furthest. `options` may be NULL, and may not have
 * `hitbox` or `best_effort`. */
LS_API ls_status ls_splash(const ls_projectile *projectile, const ls_body *shooter,
                           ls_targets targets, ls_blast blast, const ls_aim_options *options,
                           ls_burst *burst, size_t *caught);

/* The same from a turret. */
LS_API ls_status ls_turret_splash(const ls_turret *turret, const ls_projectile *projectile,
                                  ls_targets targets, ls_blast blast, const ls_aim_options *options,
                                  ls_burst *burst, size_t *caught);

#endif
