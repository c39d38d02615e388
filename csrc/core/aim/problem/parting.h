/* Showing that the shots of one speed have parted from the target for good, which spares the rest
 * of the lifetime.
 *
 * With no pull and no wind, those shots are all one flight, turned. It goes straight, or spin and
 * drag wind it into a spiral. Either may leave the target behind, and a spiral may fall short. */
#ifndef LSI_PARTING_H
#define LSI_PARTING_H

#include "problem.h"

/* Whether they are shown to stay `margin` clear of the target from `time` on. Each asking may cost
 * a flight, so it is for times that double: `last_asked` keeps count, and starts at 0. */
bool lsi_has_parted(lsi_problem *problem, double margin, double speed, double time,
                    double *last_asked);

#endif
