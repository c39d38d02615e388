/* The conditions that pick a shot from the launch curve. */
#ifndef LSI_CONDITION_H
#define LSI_CONDITION_H

#include "../problem/curve_sample.h"

/* For a curve whose speed is free: fills the gap and its slope from the sample's aim point. Each
 * gap is scaled to a length and signed so that it is convex for a steady target, which is what the
 * scan leans on. */
void lsi_measure(const lsi_curve *curve, lsi_sample *sample);

/* The gap alone, which is cheaper. */
double lsi_gap(const lsi_curve *curve, const lsi_sample *sample);

/* A fixed speed: the reach that is needed, less the reach that the speed has. */
LSI_INLINE void measure_speed(const lsi_curve *curve, lsi_sample *sample, double speed,
                              double front) {
    const ls_projectile *projectile = curve->problem->projectile;
    sample->front_rate = speed * sample->coast_rate;
    if (has_air_drag(projectile)) {
        sample->front_rate /= slowing_of(projectile, sample->coast, speed);
    }
    sample->front_rate += sample->boost_rate;
    sample->gap = sample->pointing.reach - front;
    sample->slope = dot(sample->pointing.gradient, sample->aim_rate) - sample->front_rate;
}

#endif
