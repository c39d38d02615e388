#include "pool_def.h"

#include "pool_layout.h"

ls_pool_def ls_pool_defaults(void) {
    return (ls_pool_def){.projectile = NULL};
}

const char *lsi_flown_fault(const ls_pool_def *def, const ls_projectile *projectile) {
    if (projectile->def.speed == LSI_INFINITY) {
        return "a pool cannot fly a projectile whose speed is inf: a beam hits as it is aimed";
    }
    return def->surface ? ls_surface_check(def->surface, gravity_of(projectile)) : NULL;
}

const char *ls_pool_check(const ls_pool_def *def) {
    if (!def->projectile) {
        return "the projectile is missing";
    }
    if (def->pierce < 0) {
        return "pierce must not be negative";
    }
    if (def->bounce && !def->surface) {
        return "bounce needs surface, the thing to bounce on";
    }
    if (pool_slides(def) && def->homing) {
        return "homing cannot steer a shot that has slide";
    }
    const char *fault = lsi_flown_fault(def, def->projectile);
    if (!fault && def->bounce) {
        ls_bounce_def bounce = *def->bounce;
        bounce.surface = def->surface;
        fault = ls_flight_check(def->projectile, (ls_state){zero_vector(), zero_vector()}, &bounce);
    }
    return fault || !def->homing ? fault : ls_homing_check(def->homing);
}

const char *ls_pool_shot_check(const ls_pool *pool, const ls_pool_shot *shot) {
    const ls_projectile *projectile = shot->projectile ? shot->projectile : pool->def.projectile;
    if (!is_sane_vector(shot->origin) || !is_sane_vector(shot->velocity) ||
        !is_sane_vector(shot->direction) || !is_sane_size(shot->delay)) {
        return "origin, velocity and direction must be finite, and delay not negative";
    }
    if (pool->def.planar && (shot->origin.z != 0 || shot->velocity.z != 0)) {
        return "a planar pool's shots can have no z";
    }
    const char *fault =
        projectile == pool->def.projectile ? NULL : lsi_flown_fault(&pool->def, projectile);
    return fault || has_closed_form(projectile) ? fault
                                                : ls_launch_check(projectile, shot->velocity);
}
