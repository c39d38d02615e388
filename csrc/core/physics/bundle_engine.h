/* An engine's steps for a bundle: one by one, or many at once by leap.h and linear_leap.h. */
#ifndef LSI_BUNDLE_ENGINE_H
#define LSI_BUNDLE_ENGINE_H

#include "bundle.h"

/* Each of these is false if the state stopped being finite, or the budget is spent. */

bool lsi_bundle_engine_step(lsi_bundle *bundle);

/* Takes `left` whole steps. */
bool lsi_bundle_take_steps(lsi_bundle *bundle, double left);

/* From launch to `time`. The velocities are then the slopes of the step under way. */
bool lsi_bundle_engine_fly(lsi_bundle *bundle, double time);

#endif
