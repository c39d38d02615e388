/* The shooters or the targets of a call that takes many: a plain list, or a set from ls.bodies. */
#ifndef LSL_BATCH_SIDE_H
#define LSL_BATCH_SIDE_H

#include "body_pack.h"

typedef struct lsl_side {
    lsl_pack *pack;
    int index;           /* of the pack on the stack */
    lsl_scratch scratch; /* where it goes back to, or 0 if it is a set's */
    int widest;
    int argument;   /* its stack index */
    bool is_single; /* one body in place of a list */
} lsl_side;

/* Each pushes the pack, which is good until lsl_release. */
lsl_side lsl_read_shooters(lsl_call *call, int index);
lsl_side lsl_read_targets(lsl_call *call, int index);
void lsl_release(lua_State *L, const lsl_side *side);

/* Pushes a table of the entries as they were given, and gives how far apart they are in it. */
int lsl_push_entries(lua_State *L, const lsl_side *side);

/* Pushes one of those. */
void lsl_push_entry(lua_State *L, const lsl_side *side, int number);

/* The targets from `first` that the core can take in one go: a run of packed ones, or one function
 * or flight, which is bound into `room` and left on the stack. */
ls_targets lsl_next_targets(lsl_call *call, const lsl_side *side, int first, lsl_target *room);

/* Every target at once. Functions and flights are bound into memory that stays on the stack. */
ls_targets lsl_all_targets(lsl_call *call, const lsl_side *side);

/* The same, into the caller's memory of that size. */
size_t lsl_binding_size(const lsl_side *side);
ls_targets lsl_bind_targets(lsl_call *call, const lsl_side *side, void *memory);

#endif
