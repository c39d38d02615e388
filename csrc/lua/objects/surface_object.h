/* A surface's userdata, and reading whatever a game passes as a surface: those, numbers, casting
 * functions and lists. */
#ifndef LSL_SURFACE_OBJECT_H
#define LSL_SURFACE_OBJECT_H

#include "../support/callback.h"

/* A plain list within these limits is read without making garbage. */
#define LSL_ROOM_PARTS 256
#define LSL_ROOM_CASTS 8

/* The running call, as casting functions see it. */
typedef struct lsl_cast_host {
    lsl_callback callback; /* its function is the stack index of a list's table of parts */
    int shooter, target;   /* stack indices of what they get after the radius, or 0 */
} lsl_cast_host;

/* The core's context for one casting function. */
typedef struct lsl_caster {
    void **host;
    int item;     /* its place in the table of parts, or 0... */
    int function; /* ...if this is its stack index */
} lsl_caster;

/* The userdata. What the core's surface points to follows it. A list's anchor is its table of
 * parts. What `tagged` makes is a copy, whose anchor is the holder of its tag. */
typedef struct lsl_surface {
    ls_surface core;
    int dimension; /* 0 for a list of nothing but numbers and functions */
    bool casts;
    bool has_storage; /* `core` points into this userdata, so a copy of it needs this one alive */
    bool is_copy;
    void *host;
} lsl_surface;

/* The item of a copy's holder that is the original. */
#define LSL_TAG_ORIGINAL (-1)

/* Pushes the object at `index`, or if that is a copy, the one that has its storage and anchor. */
lsl_surface *lsl_push_original(lua_State *L, int index);

/* Whether a call of this dimension can use it without running Lua. */
LSI_INLINE bool lsl_is_plain_surface(const lsl_surface *surface, int dimension) {
    return !surface->casts && (!surface->dimension || surface->dimension == dimension);
}

typedef struct lsl_surface_room {
    lsl_cast_host host;
    void *host_address;
    ls_surface whole;
    lsl_caster casters[LSL_ROOM_CASTS];
    ls_surface parts[LSL_ROOM_PARTS];
} lsl_surface_room;

/* Good for as long as the call and `room` last, and `room` need not be cleared. What it refers to
 * stays on the stack. Call lsl_rebind before the core. Afterwards `room->host.shooter` and
 * `room->host.target` may be set. */
const ls_surface *lsl_read_surface(lsl_call *call, int index, const char *name,
                                   lsl_surface_room *room);

/* Raises if the surface has a ground number that this gravity gives no meaning to. */
void lsl_check_surface(lsl_call *call, const char *name, const ls_surface *surface,
                       ls_vec3 gravity);

/* Pushes an object that holds any surface for good: the value itself, if it is one already. */
lsl_surface *lsl_keep_surface(lsl_call *call, int index, const char *name);

/* Pushes a list object with the parts of a table and of every list in it, side by side. */
void lsl_push_flat_list(lsl_call *call, int index, const char *name);

/* Readies the casting functions of the object at `index`, whose parts stay on the stack. */
void lsl_host_casts(lsl_call *call, int index, lsl_cast_host *host);

/* Pushes a cleared object with room for `extra` bytes after it. */
lsl_surface *lsl_new_surface(lsl_call *call, size_t extra);

#endif
