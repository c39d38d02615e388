/* Flying a game's live projectiles, and saying what they hit. Each follows the path of its flight,
 * whatever the frame rate, so a shot from ls_aim hits when it said it would. */
#ifndef LEADSHOT_POOL_H
#define LEADSHOT_POOL_H

#include "flight.h"
#include "homing.h"

/* The most shots in a pool, and the most targets in an update. */
#define LS_MAX_POOL_COUNT 1000000

/* A shot remembers this many of the targets that it has passed through. */
#define LS_POOL_MEMORY_OF_HITS 256

/* What a pool flies, and through what. Whatever it points to must outlive the pool. */
typedef struct ls_pool_def {
    const ls_projectile *projectile; /* of shots that have none of their own; not a beam */
    const ls_surface *surface;       /* what stops them, or NULL */
    const ls_bounce_def *bounce;     /* NULL, or how they bounce; its own surface is not read */
    const ls_homing *homing;         /* or NULL */
    int pierce;                      /* how many targets each passes through */
    bool planar;                     /* every z is zero */
} ls_pool_def;

/* Private: projectiles with a closed form, whose shots are screened in bulk. */
#define LSI_POOL_KINDS 32

/* The live shots, in memory that the caller gives. The fields are private. */
typedef struct ls_pool {
    ls_pool_def def;
    void *memory;
    int capacity, count;
    int entries;           /* live shots, and gone ones whose gaps are not yet closed */
    int slots, free_slots; /* that have ever been used, and that are free again */
    int lanes;             /* the most that an update may screen at once */
    double clock, last_id;
    double top_speed;       /* half the widest move of the last update, over its time */
    unsigned long revision; /* of the surface, in the last update */
    const ls_projectile *kinds[LSI_POOL_KINDS];
    int kind_users[LSI_POOL_KINDS];
} ls_pool;

/* 3D, with no surface, homing or piercing. The projectile has to be set. */
LS_API ls_pool_def ls_pool_defaults(void);

/* NULL if the definition is sound, else a static sentence that names the keys at fault. */
LS_API const char *ls_pool_check(const ls_pool_def *def);

/* The bytes that this many shots need. Adding is quickest while an eighth of them is spare. */
LS_API size_t ls_pool_memory(const ls_pool_def *def, int capacity);

/* Makes an empty pool. It keeps `memory`, which has that many bytes and is aligned for a double and
 * a pointer. LS_INVALID for an unsound definition, or a capacity outside 1 to LS_MAX_POOL_COUNT. */
LS_API ls_status ls_pool_init(ls_pool *pool, const ls_pool_def *def, void *memory, int capacity);

/* Copies the shots to other memory, of at least the same capacity, and keeps that instead. Done to
 * a copy of the struct, it makes a second pool. */
LS_API ls_status ls_pool_move(ls_pool *pool, void *memory, int capacity);

/* A shot to add. Every field but the first two may be left zero. */
typedef struct ls_pool_shot {
    ls_vec3 origin, velocity;
    ls_vec3 direction;               /* that a motor pushes along; zero for the velocity's */
    double delay;                    /* from the start of the next update */
    const ls_projectile *projectile; /* kept by reference; NULL for the pool's */
    unsigned owner, target;          /* the keys of what it never hits, and homes on; or 0 */
} ls_pool_shot;

/* Names a shot that has been added. */
typedef struct ls_pool_ticket {
    double id; /* a whole number from 1, never reused */
    int slot;  /* under the capacity, and its own while it lives: a place for the game's data */
} ls_pool_ticket;

/* NULL if the pool can fly the shot, else a static sentence that says why not. */
LS_API const char *ls_pool_shot_check(const ls_pool *pool, const ls_pool_shot *shot);

/* Adds a shot and fills its ticket. LS_INVALID if ls_pool_shot_check refuses it, and
 * LS_OUT_OF_RANGE if the pool is full. */
LS_API ls_status ls_pool_add(ls_pool *pool, const ls_pool_shot *shot, ls_pool_ticket *ticket);

/* Ends a shot with no event. Gives the slot that it had, or -1 if it was already gone. */
LS_API int ls_pool_remove(ls_pool *pool, double id);

/* Ends every shot, with no events. Their ids are still not reused. */
LS_API void ls_pool_clear(ls_pool *pool);

/* How many shots are live, with those that wait out a delay. */
LS_API int ls_pool_count(const ls_pool *pool);

/* Fills the state that a shot has now. False once it is gone. */
LS_API bool ls_pool_get(const ls_pool *pool, double id, ls_state *state);

/* Fills up to `room` states, in the order of adding, and gives their number. `cursor` starts at 0,
 * and is moved on for the next call. */
LS_API int ls_pool_states(const ls_pool *pool, int *cursor, ls_state *states, int room);

/* What the shots can hit, as it is at the start of an update. */
typedef struct ls_pool_targets {
    const ls_target *first; /* of an array of `count` */
    int count;
    const ls_surface *hitboxes; /* as in ls_aim_options: one for each, or one for all */
    bool share_hitbox;          /* there is one for all */
    const unsigned *keys; /* tell them apart between updates, or 0; NULL for their places from 1 */
    void *scratch;        /* of ls_pool_scratch(count) bytes, aligned as the pool's memory is */
} ls_pool_targets;

/* The bytes that an update works in, for this many targets. Nothing in them outlasts it. */
LS_API size_t ls_pool_scratch(int target_count);

typedef enum ls_event_kind {
    LS_EVENT_TARGET,  /* it touches a hitbox, or starts inside one */
    LS_EVENT_SURFACE, /* it ends on the surface */
    LS_EVENT_BOUNCE,  /* it bounces, and goes on */
    LS_EVENT_EXPIRED  /* at the lifetime, or where one update's flight passed the `work_limit` */
} ls_event_kind;

/* Something that happened to a shot during an update. */
typedef struct ls_event {
    ls_contact contact; /* its time is into the update; an expiry has no normal */
    ls_pool_ticket shot;
    ls_event_kind kind;
    int index; /* of the target, from 0; -1 for the other kinds */
    bool gone; /* this was the shot's end */
    int link;  /* private */
} ls_event;

/* The caller's list, with room for `room` items, of which an update fills `count`. */
typedef struct ls_events ls_events;
struct ls_events {
    ls_event *items;
    int count, room;

    /* Called when the list is full, to give it more room and keep its items. May be NULL. */
    void (*grow)(ls_events *events);
    void *context; /* for `grow` */
};

/* Flies every shot for `dt`, and refills `events` in order of time. `targets` may be NULL.
 * LS_INVALID, with nothing changed, for an unsound `dt` or target. LS_OUT_OF_RANGE if the list ran
 * out of room: the shots have moved on, but some events are lost, and a shot whose hit on a target
 * was lost has flown through it. A callback must not change the pool; one that may leave by longjmp
 * should be given a second pool, from ls_pool_move. */
LS_API ls_status ls_pool_update(ls_pool *pool, double dt, const ls_pool_targets *targets,
                                ls_events *events);

#endif
