/* Shots as Lua tables, and sets of them. */
#ifndef LSL_SHOT_TABLE_H
#define LSL_SHOT_TABLE_H

#include "../support/call.h"

/* The userdata of aim_many's set. Its anchor is a table that holds the shots' memory. */
typedef struct lsl_shot_set {
    const ls_shot *shots;
    const ls_status *statuses;
    int count, dimension;
    bool best_effort;
} lsl_shot_set;

/* Raises unless the value is a table that a shot can be written to. */
void lsl_check_into(lsl_call *call, int index, const char *name);

/* The `when` of aim/problem/shot_fields.h. A shot's extras are those that its own `has` cannot
 * tell. */
enum {
    LSL_ALWAYS = 0,
    LSL_FROM_TURRET = 1,
    LSL_FROM_3D_TURRET = 2,
    LSL_WITH_MISS = LS_SHOT_MISS,
    LSL_WITH_LEEWAY = LS_SHOT_LEEWAY,
    LSL_WITH_BOUNCES = LS_SHOT_BOUNCES,
    LSL_WITH_PARTIAL = LS_SHOT_PARTIAL
};

/* Refills and pushes the table at `into`, or a new one if that is 0. */
void lsl_push_shot(lua_State *L, const ls_shot *shot, int dimension, unsigned extras, int into);

/* Pushes what `aim` returns for this status, and gives the count. LS_INVALID raises. */
int lsl_push_outcome(lsl_call *call, ls_status status, const ls_shot *shot, bool best_effort,
                     unsigned extras, int into);

#endif
