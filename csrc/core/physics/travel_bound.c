#include "travel_bound.h"

/* Relative to the wind, only the pull and the damping of the wind's own velocity add speed. The
 * Magnus effect does no work, except under a stepped engine, where each step lengthens the velocity
 * by a factor of at most sqrt(1 + (step * spin)^2). Drag alone would leave u / (1 + drag * u * t)
 * of an airspeed u, and a stable step leaves less. A step may move at the speed of either of its
 * ends, which is worth one more step of flight. */
static double travel_through_air(const ls_projectile *projectile, double speed, double time) {
    const ls_projectile_def *def = &projectile->def;
    bool stepped = def->engine.order != LS_EXACT;
    double step = stepped ? def->step : 0, span = time + step;
    double damping = stepped ? (1 - projectile->rule.keep) / step : def->damping;
    double wind = length(def->wind), airspeed = speed + wind;
    double gain = length(projectile->pull) + damping * wind;
    double growth = step * dot(def->magnus, def->magnus) * span / 2;

    double coast = airspeed * time;
    if (growth == 0 && def->quadratic_drag * coast > 1e-3) {
        coast = smaller(coast,
                        log1p(def->quadratic_drag * coast) / def->quadratic_drag + airspeed * step);
    }
    double through_air = coast + gain * span * span / 2;
    return wind * time + (growth > 0 ? through_air * exp(growth) : through_air);
}

double lsi_travel_bound(const ls_projectile *projectile, double speed, double time) {
    double reach = LSI_INFINITY;
    if (has_closed_form(projectile)) {
        lsi_linear linear = lsi_linear_at(projectile, time);
        reach = linear.coast * speed + linear.fall * length(projectile->pull);
    } else if (!projectile->def.force) {
        reach = travel_through_air(projectile, speed, time);
    }
    /* An infinite speed may have made a NaN. */
    return smaller(reach, LSI_INFINITY);
}

void lsi_height_bound_init(lsi_height_bound *heights, const ls_projectile *projectile,
                           double speed) {
    heights->is_ready = true;
    heights->pull = length(projectile->pull);
    heights->up = scaled(projectile->pull, -1 / heights->pull);
    double time = 0, first = speed / heights->pull / 8;
    for (int i = 0; i < LSI_HEIGHT_BOUND_POINTS; i++) {
        heights->time[i] = smaller(time, projectile->def.lifetime);
        heights->linear[i] = lsi_linear_at(projectile, heights->time[i]);
        time = i == 0 ? first : time * 1.25;
    }
}

/* The highest shot's lead over the line is concave in time, so it stays under each tangent. */
int lsi_height_bound_last_meeting(const lsi_height_bound *heights, double speed, double height,
                                  double climb) {
    for (int i = LSI_HEIGHT_BOUND_POINTS - 1; i >= 0; i--) {
        const lsi_linear *linear = &heights->linear[i];
        double time = heights->time[i];
        double lead =
            linear->coast * speed - linear->fall * heights->pull - (height + climb * time);
        double gain = linear->coast_rate * speed - linear->fall_rate * heights->pull - climb;
        if (lead < 0 && gain <= 0) {
            continue;
        }
        bool peaks_below = i + 1 < LSI_HEIGHT_BOUND_POINTS && lead < 0 &&
                           lead + gain * (heights->time[i + 1] - time) < 0;
        return peaks_below ? -1 : i + 1;
    }
    return -1;
}
