/* The highest and the fastest that a shot gets on its way to the target. */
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

#endif
