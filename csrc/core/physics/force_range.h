/* How strong a definition's forces can get, which both checking it and making it have to know. */
#ifndef LSI_FORCE_RANGE_H
#define LSI_FORCE_RANGE_H

#include "../math/quadratic.h"
#include "../math/vector.h"

typedef struct lsi_drag_range {
    double least, most;
} lsi_drag_range;

LSI_INLINE lsi_drag_range drag_range_of(const ls_projectile_def *def) {
    const ls_drag_curve *curve = &def->drag_curve;
    lsi_drag_range range = {curve->count > 0 ? LSI_INFINITY : def->quadratic_drag,
                            def->quadratic_drag};
    for (int i = 0; i < curve->count; i++) {
        range.least = smaller(range.least, curve->points[i].drag * curve->drag_unit);
        range.most = larger(range.most, curve->points[i].drag * curve->drag_unit);
    }
    return range;
}

/* Rising or falling, with a further constant acceleration. */
LSI_INLINE double strongest_pull_of(const ls_projectile_def *def, ls_vec3 further) {
    ls_vec3 rest = add(def->acceleration, further);
    return larger(length(add(rest, def->gravity)),
                  length(add_scaled(rest, def->gravity, def->fall_gravity)));
}

/* The airspeed at which drag and damping balance a pull of this strength. */
LSI_INLINE double settled_airspeed(double drag, double damping, double pull) {
    return pull > 0 ? falling_root(pull, -damping, -drag) : 0;
}

#endif
