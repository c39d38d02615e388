/* The middle of the widest allowed part of a window of shots, which has one axis or two. */
#ifndef LSI_WIDEST_PART_H
#define LSI_WIDEST_PART_H

#include "../problem/validate_shot.h"

typedef struct lsi_spot {
    double at[2];
} lsi_spot;

/* `shot` need be filled only if the verdict is LS_OK. */
typedef lsi_verdict lsi_spot_fn(void *context, lsi_spot spot, ls_shot *shot);

typedef struct lsi_window {
    const lsi_problem *problem;
    lsi_spot_fn *judge;
    void *context;
    double half[2]; /* it reaches this far from zero, either way; the second may be 0 */
    int cells;      /* that each half of a line is looked through in */
} lsi_window;

/* With no allowed shot, the refusal that got furthest. */
ls_status lsi_widest_part(const lsi_window *area, ls_shot *shot);

#endif
