/* Continuous physics for a bundle: adaptive steps by Dormand and Prince's 5(4) pair. */
#ifndef LSI_BUNDLE_EXACT_H
#define LSI_BUNDLE_EXACT_H

#include "bundle.h"

/* Fills the acceleration and the first step from the other fields. */
void lsi_bundle_exact_start(lsi_bundle *bundle);

/* Takes one step of at most `longest`, and returns its length, or 0 on failure. */
double lsi_bundle_exact_step(lsi_bundle *bundle, double longest);

/* False if the state stopped being finite, or the budget is spent. */
bool lsi_bundle_exact_fly(lsi_bundle *bundle, double time);

#endif
