/* A surface is one solid, but is swept as many. This judges a touch by all those that meet there,
 * so that nothing slips between them, catches on an edge that is flush, or gets a buried face's
 * normal. */
#ifndef LSI_SEAM_H
#define LSI_SEAM_H

#include "sweep.h"

typedef enum lsi_seam_verdict {
    LSI_CONTACT, /* the sweep's touch now has an exposed face */
    LSI_ALONE,   /* the edge has no neighbour, so its own solid can judge it */
    LSI_PASSES,  /* the sweep's `side` now says how */
    LSI_BURIED   /* the ball is inside the surface, and goes on through it */
} lsi_seam_verdict;

/* Judges the sweep's touch with this surface. */
lsi_seam_verdict lsi_judge_seam(lsi_sweep *sweep, const ls_surface *surface);

#endif
