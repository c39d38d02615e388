/* How a pool holds its shots.
 *
 * Each has an entry, and a course, which is exact and stays in one slot. Entries lie in arrays, in
 * order of adding, and are all that an update reads of a shot that is near nothing. */
#ifndef LSI_POOL_LAYOUT_H
#define LSI_POOL_LAYOUT_H

#include "../flight/bounce.h"
#include "../math/lane_widths.h"

/* An entry's kind is one of these, or else the place of its projectile in the pool's `kinds`. */
enum {
    LSI_GONE,       /* zero, so that lanes can tell it from the rest */
    LSI_UNSCREENED, /* it is flown exactly in every update */
    LSI_FIRST_KIND
};

/* How many arrays of doubles lsi_entries has. */
#define LSI_ENTRY_NUMBERS 8

/* As a share of the pool's clock, this is well over its rounding. */
#define LSI_CLOCK_SLACK 1e-9

typedef struct lsi_entries {
    double *position[3], *velocity[3]; /* on the path of smooth_path.h; a planar pool has no z */
    double *due; /* when on the pool's clock it must next be flown exactly; infinite once gone */
    double *id;
    int *slot, *kind;
} lsi_entries;

typedef struct lsi_course {
    const ls_projectile *projectile;
    double born;            /* on the pool's clock */
    unsigned owner, target; /* keys, as in ls_pool_shot */
    int kind;               /* that its entry has while it can be screened */
    int bounces, pierced;
    bool has_departure; /* its leg is not its first */

    /* Of its leg, before the piece that it is in. */
    int pieces;
    ls_state start;
    double time, prior_size;
} lsi_course;

/* The rest of a course. Most shots never touch it, so it is kept out of their way in the cache. */
typedef struct lsi_course_rest {
    ls_state state;      /* as of the pool's clock, while its entry is unscreened */
    ls_vec3 heading;     /* of its leg, unless that has a closed form */
    lsi_stepper stepper; /* of its leg, after the first piece */
    ls_vec3 spin;        /* these two, if it has a departure */
    lsi_departure departure;
} lsi_course_rest;

LSI_INLINE void load_leg(const lsi_course *course, const lsi_course_rest *rest, lsi_leg *leg) {
    leg->start = course->start;
    leg->heading = has_closed_form(course->projectile) ? zero_vector() : rest->heading;
    leg->time = course->time;
    leg->prior_size = course->prior_size;
    leg->pieces = course->pieces;
    if (leg->pieces > 0) {
        leg->stepper = rest->stepper;
    }
}

LSI_INLINE void store_leg(lsi_course *course, lsi_course_rest *rest, const lsi_leg *leg) {
    course->start = leg->start;
    course->time = leg->time;
    course->prior_size = leg->prior_size;
    course->pieces = leg->pieces;
    if (!has_closed_form(course->projectile)) {
        rest->heading = leg->heading;
    }
    if (leg->pieces > 0) {
        rest->stepper = leg->stepper;
    }
}

/* A hint that it will soon be read. */
LSI_INLINE void prefetch_course(const lsi_course *course) {
#if defined(__GNUC__)
    __builtin_prefetch(course);
    __builtin_prefetch(&course->start.position.y);
    __builtin_prefetch(&course->prior_size);
#else
    (void)course;
#endif
}

LSI_INLINE bool pool_slides(const ls_pool_def *def) {
    return def->bounce && def->bounce->slide;
}

/* Whether screening looks at the surface too: there is none, or it is a flat grid. */
LSI_INLINE bool is_surface_screened(const ls_pool_def *def) {
    const ls_surface *surface = def->surface;
    return !surface || (surface->kind == LS_SURFACE_GRID && surface->as.grid->def.layers == 0);
}

/* The time on the pool's clock at which a shot has this age, or a little before. */
LSI_INLINE double due_by(const lsi_course *course, double age) {
    return (course->born + age) * (1 - LSI_CLOCK_SLACK);
}

/* The shape that meets the surface. A bounce may have a radius of its own. */
LSI_INLINE lsi_shape surface_shape(const ls_pool_def *def, const ls_projectile *projectile) {
    return def->bounce && def->bounce->radius != LS_UNSET ? ball_shape(def->bounce->radius)
                                                          : shape_of(projectile);
}

/* A mark is the key of a target that a shot has pierced. Each shot has a ring of this many. */
LSI_INLINE int marks_each(const ls_pool_def *def) {
    return def->pierce < LS_POOL_MEMORY_OF_HITS ? def->pierce : LS_POOL_MEMORY_OF_HITS;
}

/* The arrays have room for a whole number of the widest lanes. */
LSI_INLINE size_t entry_room(int capacity) {
    return ((size_t)capacity + LSI_WIDEST - 1) / LSI_WIDEST * LSI_WIDEST;
}

/* The arrays, in the order in which they lie in the memory. These start at the entry `first`. */
LSI_INLINE lsi_entries entries_from(const ls_pool *pool, int first) {
    size_t room = entry_room(pool->capacity);
    double *at = (double *)pool->memory + first;
    int *counts = (int *)(void *)((double *)pool->memory + LSI_ENTRY_NUMBERS * room) + first;
    return (lsi_entries){{at, at + room, at + 2 * room},
                         {at + 3 * room, at + 4 * room, at + 5 * room},
                         at + 6 * room,
                         at + 7 * room,
                         counts,
                         counts + room};
}

LSI_INLINE lsi_course *courses_of(const ls_pool *pool) {
    return (lsi_course *)(void *)(entries_from(pool, 0).kind + entry_room(pool->capacity));
}

LSI_INLINE lsi_course_rest *rests_of(const ls_pool *pool) {
    return (lsi_course_rest *)(void *)(courses_of(pool) + pool->capacity);
}

/* One for each slot of a pool whose shots slide, in place of the course's leg. */
LSI_INLINE lsi_walk *walks_of(const ls_pool *pool) {
    return (lsi_walk *)(void *)(rests_of(pool) + pool->capacity);
}

LSI_INLINE int *free_slots_of(const ls_pool *pool) {
    return (int *)(void *)(walks_of(pool) + (pool_slides(&pool->def) ? pool->capacity : 0));
}

LSI_INLINE unsigned *marks_of_slot(const ls_pool *pool, int slot) {
    unsigned *marks = (unsigned *)(void *)(free_slots_of(pool) + pool->capacity);
    return marks + (size_t)slot * (size_t)marks_each(&pool->def);
}

/* How many of its marks a shot has filled. */
LSI_INLINE int marks_made(const ls_pool *pool, const lsi_course *course) {
    return course->pierced < marks_each(&pool->def) ? course->pierced : marks_each(&pool->def);
}

#endif
