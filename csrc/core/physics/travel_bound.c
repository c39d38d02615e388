#include "travel_bound.h"

#include "phased_bound.h"

/* Drag that takes less than this share of the speed is not worth a logarithm. */
#define SLIGHT_LOSS 1e-3

/* Relative to the wind, only the pull and the damping of the wind's own velocity add speed. The
 * Magnus effect does no work, except under a stepped engine, where each step lengthens the velocity
 * by a factor of at most sqrt(1 + (step * spin)^2). Drag alone would leave u / (1 + drag * u * t)
 * of an airspeed u, and a stable step leaves less. A step may move at the speed of either of its
 * ends, which is worth one more step of flight. */
static double travel_through_air(const ls_projectile *projectile, double speed, double time) {
    const ls_projectile_def *def = &projectile->def;
    double step = step_of(projectile), span = time + step;
    double damping = is_stepped(projectile) ? (1 - projectile->rule.keep) / step : def->damping;
    double wind = length(def->wind), airspeed = speed + wind;
    double gain = projectile->strongest_pull + damping * wind;
    double growth = step * dot(def->magnus, def->magnus) * span / 2;

    double coast = airspeed * time;
    if (growth == 0 && projectile->least_drag * coast > SLIGHT_LOSS) {
        coast = smaller(coast, log1p(projectile->least_drag * coast) / projectile->least_drag +
                                   airspeed * step);
    }
    double burn = smaller(projectile->burn + step, span);
    double through_air = coast + gain * span * span / 2 + def->thrust * burn * (span - burn / 2);
    return wind * time + (growth > 0 ? through_air * exp(growth) : through_air);
}

double lsi_travel_bound(const ls_projectile *projectile, double speed, double time) {
    double travel = LSI_INFINITY;
    if (has_closed_form(projectile)) {
        lsi_linear linear = lsi_linear_at(projectile, time);
        travel = linear.coast * speed + linear.fall * length(projectile->pull);
    } else if (promises(projectile, LSI_BOUNDED)) {
        travel = travel_through_air(projectile, speed, time);
        travel =
            projectile->has_phases ? lsi_phased_travel(projectile, speed, time, travel) : travel;
    }
    /* An infinite speed may have made a NaN. */
    return smaller(travel, LSI_INFINITY);
}
