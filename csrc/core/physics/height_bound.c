#include "height_bound.h"

/* The first time is this share of a climb in a vacuum, and each is this many times the last. */
#define FIRST_TIME_SHARE 0.125
#define TIME_RATIO 1.25

void lsi_height_bound_init(lsi_height_bound *heights, const ls_projectile *projectile,
                           double speed) {
    heights->is_ready = true;
    heights->pull = length(projectile->pull);
    heights->up = scaled(projectile->pull, -1 / heights->pull);
    double time = 0, first = speed / heights->pull * FIRST_TIME_SHARE;
    for (int i = 0; i < LSI_HEIGHT_BOUND_POINTS; i++) {
        heights->time[i] = smaller(time, projectile->def.lifetime);
        heights->linear[i] = lsi_linear_at(projectile, heights->time[i]);
        time = i == 0 ? first : time * TIME_RATIO;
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
