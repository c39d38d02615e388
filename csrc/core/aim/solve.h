/* The entry points of aiming: check the input, pick a search, and name the outcome. */
#ifndef LSI_SOLVE_H
#define LSI_SOLVE_H

#include "../base/budget.h"
#include "../math/vector.h"

/* What a caller asks. */
typedef struct lsi_request {
    const ls_projectile *projectile;
    const ls_body *shooter;
    const ls_turret *turret;
    const ls_target *target;
    const ls_aim_options *options;
} lsi_request;

/* A turret was checked as it was made, and only it can slew. */
LSI_INLINE bool has_sound_launcher(const lsi_request *asked) {
    return asked->turret ||
           (!asked->options->slew && asked->shooter && is_sane_body(asked->shooter));
}

/* ls_aim for input that is known to be sound. `options` is not NULL. */
ls_status lsi_aim_checked(const ls_projectile *projectile, const ls_body *shooter,
                          const ls_target *target, const ls_aim_options *options, ls_shot *shot);

/* The same from a shooter or a turret, as one of many solves that share a budget. */
ls_status lsi_aim_within(const lsi_request *asked, lsi_budget *budget, ls_shot *shot);

#endif
