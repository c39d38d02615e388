/* A fast flight along a drag curve, which has a corner every few percent of its speed. */
#ifndef LSI_CURVE_FLIGHT_H
#define LSI_CURVE_FLIGHT_H

#include "../base/budget.h"
#include "stepper_state.h"

/* At this tolerance or above, the curve is only sketched by long chords, with no bound on the
 * error. */
#define LSI_SKETCHED_CURVE 1e-3

/* Moves the stepper's time, offset and velocity toward `time`, for as long as that is easy: not
 * through calm air, nor over a jump in the curve. Needs the promise LSI_ONLY_DRAG, and no engine.
 * `tolerance` is each step's, as a share of the airspeed. */
void lsi_follow_drag_curve(const ls_projectile *projectile, lsi_stepper *stepper, double time,
                           double tolerance, lsi_budget *budget);

#endif
