/* The fast paths for the commonest problems: a body, a fixed speed, and a parabola, a closed form
 * or plain air. */
#ifndef LSI_SHORTCUT_KERNELS_H
#define LSI_SHORTCUT_KERNELS_H

#include "../../physics/promises.h"
#include "../problem/options.h"

LSI_INLINE bool vacuum_suits(const ls_projectile *projectile, const ls_aim_options *options,
                             double speed) {
    return promises(projectile, LSI_PARABOLIC | LSI_UNCAPPED) && suits_shortcuts(options) &&
           speed > 1e-40 && speed < 1e40;
}

LSI_INLINE bool linear_suits(const ls_projectile *projectile, const ls_aim_options *options,
                             double speed) {
    return promises(projectile, LSI_CLOSED_FORM | LSI_RESISTIVE) && suits_shortcuts(options) &&
           options->arc != LS_ARC_HIGH && speed > 1e-40 && speed < 1e40;
}

/* LS_OK, with the whole shot filled, only if it is proved to be the earliest hit of its arc, to
 * about 1e-13, or 1e-8 in air. LS_OUT_OF_RANGE only if that is proved and no best effort is wanted.
 * LS_NO_CONVERGENCE leaves the problem to the general solver, as it does any that does not suit.
 * The input must be sane. */
ls_status lsi_shortcut_kernels(const ls_projectile *projectile, const ls_body *shooter,
                               const ls_target *target, const ls_aim_options *options, double speed,
                               ls_shot *shot);

#endif
