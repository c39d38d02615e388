#include "forces.h"

ls_vec3 lsi_further_acceleration(const ls_projectile *projectile, ls_state state, double time) {
    const ls_projectile_def *def = &projectile->def;
    ls_vec3 sum = zero_vector();
    if (def->force) {
        sum = def->force(def->force_context, state.position, state.velocity, time);
    }
    return sum;
}

bool lsi_falls_for_good(const ls_projectile *projectile, ls_vec3 velocity) {
    ls_vec3 up = projectile->up;
    ls_vec3 pull = add_scaled(projectile->def.acceleration, projectile->def.gravity,
                              smaller(projectile->def.fall_gravity, 1));
    return promises(projectile, LSI_RESISTIVE) && dot(velocity, up) < 0 && dot(pull, up) <= 0 &&
           dot(projectile->def.wind, up) <= 0;
}
