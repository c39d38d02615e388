/* The last resort: Newton's method from a fan of launches spread over every setting.
 *
 * The other searches follow one launch for each flight time. There can be several: beside the yaw
 * axis of a turret whose pose changes the flight, and under a force that is not smooth. And steps
 * through the delay can pass over a moment at which a shot hits. This search assumes nothing, but
 * proves nothing either, so it only ever improves on theirs. */
#ifndef LSI_FAN_H
#define LSI_FAN_H

#include "../problem/problem.h"

/* `hits` and `status` are what has been found so far. Returns the status with what this adds.
 * With `slew`, the options must have a `wait` too. */
ls_status lsi_fan_out(lsi_problem *problem, lsi_hits *hits, ls_status status);

#endif
