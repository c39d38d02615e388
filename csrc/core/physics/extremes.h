/* What a shot does on its way to the target: how high and how fast it gets, and when it stops. */
#ifndef LSI_EXTREMES_H
#define LSI_EXTREMES_H

#include "shooting.h"

typedef struct lsi_summit {
    double height;     /* the most above the launch, up to the given time */
    double first_rise; /* the upward slope at launch */
    double last_rise;  /* at the given time, or negative if it is known only to be falling */
} lsi_summit;

/* `launch` is in world space. */
lsi_summit lsi_summit_of(const lsi_airspace *air, lsi_launch launch, double time);

/* Whether it passes the engine's speed cap by then. */
bool lsi_is_too_fast(const lsi_airspace *air, lsi_launch launch, double time);

/* When a brake has stopped it, if that is before `time`; else `time`. */
double lsi_stop_time(const lsi_airspace *air, lsi_launch launch, double time);

/* Its speed at `time`. An engine's steps each have their own, so this passes quickly from the last
 * one's at the start of each: every speed in between is then had at some time. */
double lsi_arrival_speed(const lsi_airspace *air, lsi_launch launch, double time);

#endif
