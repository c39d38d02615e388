/* The targets that one of a pool's shots hits. */
#ifndef LSI_TARGET_HITS_H
#define LSI_TARGET_HITS_H

#include "pool_frame.h"

/* Reports those that it meets between two times of a piece, up to the one that ends it. `plain` is
 * that stretch, and may go on after it. */
void lsi_hit_targets(lsi_shot_update *shot, lsi_piece *piece, const lsi_plain_stretch *plain,
                     double from, double to);

#endif
