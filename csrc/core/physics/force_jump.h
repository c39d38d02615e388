/* Finding where a `force` jumps, as when a motor cuts out, so that steps need not creep up on it.
 */
#ifndef LSI_FORCE_JUMP_H
#define LSI_FORCE_JUMP_H

#include "integrator.h"

/* For a step that was rejected: one that ends just short of a jump in it, or that crosses a jump at
 * its very start within the tolerance. Zero if there is no jump. Looks at lane 0 alone. */
double lsi_step_to_jump(const lsi_bundle *bundle, double step);

#endif
