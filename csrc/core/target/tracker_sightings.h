/* A tracker's life: taking sightings, and keeping its forecast up to date. */
#ifndef LSI_TRACKER_SIGHTINGS_H
#define LSI_TRACKER_SIGHTINGS_H

#include "../math/vector.h"

/* For a tracker whose fields, all finite, were read from a saved game: checks that they belong
 * together, and works out its forecast again. */
bool lsi_tracker_resume(ls_tracker *tracker);

#endif
