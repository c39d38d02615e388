#include "aim_many.h"

#include "../aim/shortcut/shortcut_kernels.h"

ls_status lsi_aim_many(lsi_lanes lanes, lsi_watcher watcher, const ls_projectile *projectile,
                       ls_shooters shooters, ls_targets targets, const ls_aim_options *options,
                       ls_shot *shots, ls_status *statuses) {
    ls_aim_options given = options ? *options : ls_aim_defaults();
    bool pairs_up = shooters.count == targets.count || shooters.count == 1 || targets.count == 1;
    if (!pairs_up || given.slew || ls_aim_check(projectile, &given)) {
        return LS_INVALID;
    }

    lsi_pairs pairs = {.projectile = projectile,
                       .options = &given,
                       .speed = speed_of_call(projectile, &given),
                       .shooters = (const char *)shooters.first,
                       .targets = (const char *)targets.first,
                       .shooter_stride = shooters.count == 1 ? 0 : shooter_stride(shooters),
                       .target_stride = targets.count == 1 ? 0 : sizeof(ls_target),
                       .count = shooters.count == 1 ? targets.count : shooters.count,
                       .shots = shots,
                       .statuses = statuses,
                       .watcher = watcher};
    pairs.is_vacuum = vacuum_suits(projectile, &given, pairs.speed);
    if (pairs.is_vacuum || linear_suits(projectile, &given, pairs.speed)) {
        lanes.aim(&pairs);
    } else {
        for (size_t i = 0; i < pairs.count; i++) {
            aim_pair(&pairs, i);
        }
    }
    return LS_OK;
}

ls_status ls_aim_many(const ls_projectile *projectile, ls_shooters shooters, ls_targets targets,
                      const ls_aim_options *options, ls_shot *shots, ls_status *statuses) {
    return lsi_aim_many(lsi_lanes_up_to(LSI_WIDEST), (lsi_watcher){0}, projectile, shooters,
                        targets, options, shots, statuses);
}
