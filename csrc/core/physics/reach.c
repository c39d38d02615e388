#include "reach.h"

#include "forces.h"
#include "projectile_def.h"

double lsi_fastest_useful(const ls_projectile *projectile, ls_vec3 inherited) {
    if (!lsi_can_be_unstable(projectile)) {
        return LSI_INFINITY;
    }
    double stable = 0.45 / (projectile->def.step * projectile->def.quadratic_drag);
    return larger(stable - airspeed_at(projectile, inherited), stable / 4);
}

/* The flat-fire approximation of the drop, eased into terminal velocity. The constants are fitted.
 */
ls_vec3 lsi_estimated_drift(const ls_projectile *projectile, const lsi_linear *linear,
                            ls_vec3 inherited, double speed) {
    double drag = projectile->def.quadratic_drag;
    double loss = drag * speed * linear->coast;
    double flat_fire = (2 + 1.25 * loss) / (2 + 0.625 * loss);
    double sinking = drag * length(projectile->pull) * linear->fall / 1.65;
    double fall = linear->fall / sqrt(square(flat_fire) + sinking);
    double coast = linear->coast / sqrt(1 + loss);
    ls_vec3 drift = add_scaled(scaled(projectile->pull, fall), inherited, coast);
    return add_scaled(drift, projectile->def.wind, linear->coast - coast);
}
