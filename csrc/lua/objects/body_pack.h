/* Lists of bodies and targets, packed into memory that Lua owns.
 *
 * Reading a list or solving it can run a game's code, which may call the library again or raise.
 * So memory that is being written is first taken out of the table that holds it, and put back on
 * success: a nested call finds the slot empty and makes its own, and after an error the collector
 * has it. Memory that is being read counts its `users`, and is not written while it has any. */
#ifndef LSL_BODY_PACK_H
#define LSL_BODY_PACK_H

#include "target_argument.h"

/* A userdata. Its anchor is a table with two slots for each entry. */
typedef struct lsl_pack {
    int count, room;
    int dimension;   /* 0 if nothing in it has one */
    int first_mover; /* the first entry that is no body, from 1; or 0 */
    int users;
    bool has_entries, is_shooters;
    bool has_callers; /* functions or flights, which must be read afresh by each call */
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

/* Memory that calls on plain lists reuse. */
typedef enum lsl_scratch {
    LSL_SCRATCH_SHOOTERS = 1,
    LSL_SCRATCH_TARGETS,
    LSL_SCRATCH_PICKS
} lsl_scratch;

/* The metatable of ls.bodies holds that memory, and after it ffi/fast_batch.lua's packer. */
enum {
    LSL_COMPILED_PACKER = LSL_SCRATCH_PICKS + 1
};

/* Takes the userdata out of a table's slot, or makes one if that is too small, and pushes it. */
void *lsl_borrow(lua_State *L, int holder, int slot, size_t size);

void *lsl_borrow_scratch(lua_State *L, lsl_scratch slot, size_t size);
void lsl_return_scratch(lua_State *L, lsl_scratch slot, int index);

/* Pushes an empty pack with room for `count`. */
lsl_pack *lsl_borrow_pack(lua_State *L, int holder, int slot, int count);

int lsl_list_length(lsl_call *call, int index, const char *name);

/* Fills the pack, which is on top of the stack. `name` has a %d for the index. */
void lsl_pack_list(lsl_call *call, int list, const char *name, lsl_pack *pack);

/* Lets go of the game's values that the pack at `index` holds. */
void lsl_forget_values(lua_State *L, int index);

/* The shooters or the targets of a call. */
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

/* Pushes an entry as it was given. */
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
