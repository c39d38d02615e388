/* Which of a tracker's models has lately been best.
 *
 * Several times a horizon comes a review, at which every model says where the target will be one
 * horizon later. That is a trial, and it is settled when a sighting shows the truth. A model's loss
 * is the logarithm of its miss, so one that often hits beats one that is always fairly close. */
#ifndef LSI_TRACKER_SCORES_H
#define LSI_TRACKER_SCORES_H

#include "../math/vector.h"

/* After a sighting that is later than the one before: settles the trials that are due, and holds a
 * review if it is time. That picks the leader, and renews the tracker's replay if it needs one. */
void lsi_score_models(ls_tracker *tracker);

#endif
