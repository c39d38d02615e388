/* The searches that answer a problem. */
#ifndef LSI_SEARCH_H
#define LSI_SEARCH_H

#include "problem.h"

typedef struct lsi_hits {
    ls_shot *shots;
    int count, capacity;
    bool near_first; /* after the first hit, look only about as long again as a lob takes */
} lsi_hits;

/* Adds the allowed hits, earliest first, until there is no room. With none, returns the reason. */
ls_status lsi_find_hits(lsi_problem *problem, lsi_hits *hits);

/* The parts of that: hits under a condition; the one best shot when several are allowed; beams. */
ls_status lsi_find_fixed_condition(lsi_problem *problem, lsi_hits *hits);
ls_status lsi_find_free_speed(lsi_problem *problem, ls_shot *shot);
ls_status lsi_find_beam(lsi_problem *problem, ls_shot *shot);

/* True only with the earliest hit, if that is allowed. False leaves it to lsi_find_fixed_condition.
 */
bool lsi_shortcut_direct(lsi_problem *problem, ls_shot *shot);

/* Moves the launch to the earliest at which the joints can be on a hit, and adds those hits. */
ls_status lsi_find_after_slew(lsi_problem *problem, lsi_hits *hits);

/* The full-speed shot that misses least. */
ls_shot lsi_best_effort(const lsi_problem *refused);

#endif
