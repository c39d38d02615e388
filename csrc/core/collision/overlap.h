/* A ball that starts partly inside a solid ignores it until it is out. So that a tiled floor does
 * as one box would, it must also ignore whatever just carries that solid on. */
#ifndef LSI_OVERLAP_H
#define LSI_OVERLAP_H

#include "sweep.h"

/* Within this many skins of the ball, solids and their faces meet at it. */
#define LSI_SEAM_SKINS 32

/* Whether the ball, at the sweep's touch, is inside a solid that is this far from it. */
LSI_INLINE bool is_inside_at(const lsi_sweep *sweep, double gap, double skin) {
    return gap < -larger(sweep_inside_depth(sweep), 5) * skin;
}

/* Whether a solid of the surface that the ball is touching is flush with one that it is inside. */
bool lsi_carries_on_overlap(const lsi_sweep *sweep, const ls_surface *surface,
                            const lsi_solid *touched);

#endif
