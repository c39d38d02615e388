/* A list of bodies and targets, packed for the core into borrowed memory. A pack that is being read
 * counts its `users`, and is not written while it has any. */
#ifndef LSL_BODY_PACK_H
#define LSL_BODY_PACK_H

#include "../support/scratch.h"
#include "target_argument.h"

/* A userdata. Its anchor is a table with two slots for each entry. */
typedef struct lsl_pack {
    int count, room;
    int dimension;   /* 0 if nothing in it has one */
    int first_mover; /* the first entry that is no body, from 1; or 0 */
    int users;
    bool has_entries, is_shooters;
    bool has_unbound; /* some entry needs binding */
    ls_target targets[];
} lsl_pack;

enum {
    LSL_ENTRY_SLOT = 1, /* the entry as it was given, if the pack belongs to a set */
    LSL_REFERENT_SLOT,  /* what it refers to, if it is no body */
    LSL_SLOTS_PER_ENTRY = LSL_REFERENT_SLOT
};

LSI_INLINE int entry_slot(int number) {
    return LSL_SLOTS_PER_ENTRY * (number - 1) + LSL_ENTRY_SLOT;
}

LSI_INLINE int referent_slot(int number) {
    return LSL_SLOTS_PER_ENTRY * (number - 1) + LSL_REFERENT_SLOT;
}

enum {
    LSL_CURRENT_PACK = 1,
    LSL_SPARE_PACK
};

/* The userdata of ls.bodies. Its anchor is a table with those two packs. */
typedef struct lsl_bodies {
    lsl_pack *pack;
    int widest; /* lanes to solve these targets on */
} lsl_bodies;

/* The slot of LSL_SCRATCH_HOLDER that has ffi/fast_batch.lua's packer, if that is loaded. */
enum {
    LSL_COMPILED_PACKER = LSL_SCRATCH_RESULTS + 1
};

/* A function or a flight may call back, so each call that uses it must bind it afresh. */
LSI_INLINE bool needs_binding(const ls_target *target) {
    return target->kind == LS_TARGET_FUNCTION || target->kind == LS_TARGET_FLIGHT;
}

/* Pushes an empty pack with room for `count`. */
lsl_pack *lsl_borrow_pack(lua_State *L, int holder, int slot, int count);

/* Whether the value is one body, and no list of them. */
bool lsl_is_one_body(lsl_call *call, int index);

int lsl_list_length(lsl_call *call, int index, const char *name);

/* Fills the pack, which is on top of the stack. `name` has a %d for the index. */
void lsl_pack_list(lsl_call *call, int list, const char *name, lsl_pack *pack);

/* Lets go of the game's values that the pack at `index` holds. */
void lsl_forget_values(lua_State *L, int index);

#endif
