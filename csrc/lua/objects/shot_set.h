/* The userdata of aim_many's set of shots. Its anchor is a table that holds their memory. */
#ifndef LSL_SHOT_SET_H
#define LSL_SHOT_SET_H

#include "../support/call.h"

typedef struct lsl_shot_set {
    const ls_shot *shots;
    const ls_status *statuses;
    int count, dimension;
    bool best_effort;
} lsl_shot_set;

#endif
