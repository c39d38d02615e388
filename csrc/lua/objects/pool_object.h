/* A pool's userdata, and the Lua values that it keeps for its shots. */
#ifndef LSL_POOL_OBJECT_H
#define LSL_POOL_OBJECT_H

#include "../support/callback.h"

#define LSL_EVENT_KINDS (LS_EVENT_EXPIRED + 1)

typedef enum lsl_pool_phase {
    LSL_POOL_IDLE,
    LSL_POOL_FLYING,   /* nothing may change it */
    LSL_POOL_REPORTING /* its handlers may change its shots, but not start another update */
} lsl_pool_phase;

typedef struct lsl_pool {
    ls_pool core;
    ls_bounce_def bounce;
    ls_surface hitbox; /* of every target, unless the pool has a field's name instead */
    int dimension;     /* 0 until the definition or a shot settles it */
    lsl_pool_phase phase;
    bool has_hitbox, casts;
    bool holds_values; /* some shot has had data or a projectile of its own */
    bool has_forces;   /* some shot, since the pool was last empty, has had a `force` */
    unsigned last_key;
    int last_force;
    /* During an update: the callback that each force uses in turn, and the stack index of
     * LSL_POOL_FORCES. */
    lsl_callback *force_host;
    int forces;
    ls_events events; /* of the last update */
    int tables_used[LSL_EVENT_KINDS], tables_made[LSL_EVENT_KINDS];
} lsl_pool;

/* The items of its anchor. */
enum {
    LSL_POOL_HELD = 1, /* see data_item; both items are nil while a slot is free */
    LSL_POOL_KEYS,     /* the core's key for each target or owner, weakly */
    LSL_POOL_FORCES,   /* each lsl_forced, weakly, by its number and by its projectile */
    LSL_POOL_PROJECTILE,
    LSL_POOL_FLOWN, /* what lsl_push_flown gives for that */
    LSL_POOL_SURFACE,
    LSL_POOL_HOMING,
    LSL_POOL_HITBOX, /* a field's name, or what `hitbox` refers to */
    LSL_POOL_REPORTER,
    LSL_POOL_MEMORY,
    LSL_POOL_SPARE_MEMORY,
    LSL_POOL_SCRATCH,
    LSL_POOL_EVENT_MEMORY,
    LSL_POOL_EVENT_LIST,
    LSL_POOL_EVENT_TABLES, /* and after it: a list of tables for each kind of event */
    LSL_POOL_ITEMS = LSL_POOL_EVENT_TABLES + LSL_EVENT_KINDS - 1
};

/* The items of its metatable, through which the module's Lua files take part. */
enum {
    LSL_POOL_REPORTER_MAKER = 1, /* from pools.lua */
    LSL_POOL_EVENT_FILLER,       /* from ffi/fast_pool.lua, if that is loaded */
    LSL_POOL_ANCHORS,            /* each pool's anchor, weakly */
    LSL_POOL_STATES,             /* function(pool, into): as `positions`, with velocities */
    LSL_POOL_KEY_MAKER           /* function(pool, value): as lsl_pool_key, making one */
};

LSI_INLINE int data_item(int slot) {
    return 2 * slot + 1;
}

/* What lsl_push_flown gave, unless the shot has the pool's projectile. */
LSI_INLINE int flown_item(int slot) {
    return 2 * slot + 2;
}

/* A pool's copy of a projectile that has a `force`. Its anchor is the projectile. */
typedef struct lsl_forced {
    ls_projectile core;
    ls_force_fn *force;
    const lsl_pool *pool;
    int number;
} lsl_forced;

/* The pool at 1, whose dimension the call takes. */
lsl_pool *lsl_read_pool(lsl_call *call);

/* Raises if an update is flying its shots. */
void lsl_check_pool_is_still(lsl_call *call, const lsl_pool *pool);

/* Pushes an item of the anchor of the pool at 1, and gives its stack index. */
int lsl_push_pool_item(lua_State *L, int item);

/* Pops a value into such an item. */
void lsl_set_pool_item(lua_State *L, int item);

/* Pushes what has to be kept while the pool at 1 flies the projectile at `index`. */
const ls_projectile *lsl_push_flown(lsl_call *call, lsl_pool *pool, int index, const char *name);

/* Pops a target or an owner, and gives its key: a view has its object's. It is 0 for what cannot be
 * a target, and for one that has no key yet unless `makes`. */
unsigned lsl_pool_key(lua_State *L, lsl_pool *pool, int keys, bool makes);

/* For this many shots, and some to spare. */
int lsl_pool_capacity(int count);

/* Pushes the core's memory, and an empty table of held values. */
void *lsl_push_pool_memory(lua_State *L, const ls_pool_def *def, int capacity);

/* Sees to it that the pool at 1 has such a capacity. */
void lsl_reserve_shots(lsl_call *call, lsl_pool *pool, int count);

LSI_INLINE void lsl_set_pool_dimension(lsl_pool *pool, int dimension) {
    pool->dimension = dimension;
    pool->core.def.planar = dimension == 2;
}

/* Lets go of what the table of held values has for a slot. */
void lsl_release_slot(lua_State *L, int held, int slot);

#endif
