/* A projectile's userdata, and readying it for a call. */
#ifndef LSL_PROJECTILE_OBJECT_H
#define LSL_PROJECTILE_OBJECT_H

#include "../support/callback.h"

#define LSL_PROJECTILE_KEY(name, ...) LSL_PROJECTILE_KEY_##name,
enum {
    LSI_PROJECTILE_KEYS(LSL_PROJECTILE_KEY) LSL_PROJECTILE_KEY_COUNT
};

/* The userdata. With a `force`, that function is its anchor, and the core's context for it is an
 * lsl_callback. The points of its drag curve, if any, follow it. */
typedef struct lsl_projectile {
    ls_projectile core;
    int dimension; /* 0 if it has no vectors */
    bool given[LSL_PROJECTILE_KEY_COUNT];
    const char *engine; /* its name, or NULL for a custom one */
} lsl_projectile;

typedef struct lsl_projectile_room {
    ls_projectile copy;
    lsl_callback force;
} lsl_projectile_room;

/* Ready to fly for as long as the call and `room` last. Its `force`, if any, stays on the stack. */
const ls_projectile *lsl_read_projectile(lsl_call *call, int index, const char *name,
                                         lsl_projectile_room *room);

#endif
