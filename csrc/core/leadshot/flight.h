/* One projectile in the air: where it goes, what it meets, how it bounces and who can catch it.
 *
 * A flight is worked out as far as it is asked about, and remembers what it found. So its queries
 * write to its memory, and one flight belongs to one thread at a time. Answers never depend on what
 * was asked before, provided that callbacks answer the same each time. After ls_heightmap_set or
 * ls_grid_set, a flight that bounces on that surface starts afresh.
 *
 * Each query may do the projectile's `work_limit` of work, and is LS_NO_CONVERGENCE if that is too
 * little. What the flight remembers is not paid for again, so a later query may get further.
 *
 * Searches cover the projectile's lifetime. Sound input is LS_INVALID only if a callback returns
 * rubbish, or the flight stops being finite. */
#ifndef LEADSHOT_FLIGHT_H
#define LEADSHOT_FLIGHT_H

#include "projectile.h"
#include "surface.h"
#include "target.h"

#define LS_MAX_BOUNCES 100000
#define LS_MAX_OUTLINE_POINTS 1000000

/* Bounces are instant, with Coulomb friction. The ball's hops end at its last allowed contact, or
 * once it rebounds too slowly to leave the surface. It then stays where it is, unless it slides. */
typedef struct ls_bounce_def {
    const ls_surface *surface; /* kept by reference */
    double restitution, friction;
    double radius;     /* LS_UNSET: the projectile's radius or size */
    double rest_speed; /* the hops end once it rebounds no faster than this */
    int max_bounces;
    bool slide;             /* it goes on along the surface, and may leave it and bounce again */
    double inertia;         /* its moment of inertia over mass * radius^2; with 0 it cannot spin */
    double angular_damping; /* -angular_damping * spin */
} ls_bounce_def;

/* Plain data: copies share the memory, and may point to copies of the projectile and surface that
 * differ in their callbacks' contexts. */
struct ls_flight {
    const ls_projectile *projectile; /* kept by reference */
    ls_state start;
    ls_bounce_def bounce; /* its surface is NULL if the flight does not bounce */

    /* Private. */
    struct lsi_flight_cache *cache;
    ls_vec3 heading;
    ls_vec3 half_size; /* of the box that flies, beside `bounce.radius`, which is filled in */
};

typedef struct ls_moment {
    ls_vec3 point;
    double time;
} ls_moment;

typedef struct ls_approach {
    double distance, time;
} ls_approach;

typedef struct ls_catcher {
    ls_vec3 position;
    double speed;     /* over level ground */
    double reaction;  /* the time before it starts to run */
    double reach;     /* from the spot beneath the ball */
    double low, high; /* for the ball's underside, above `position` */
} ls_catcher;

LS_API ls_bounce_def ls_bounce_defaults(void);

/* The bytes that such a flight needs: none for one with a closed form that does not bounce.
 * `bounce` may be NULL, here and below. */
LS_API size_t ls_flight_memory(const ls_projectile *projectile, const ls_bounce_def *bounce);

/* NULL if the flight is sound, else a static sentence that names what is at fault. */
LS_API const char *ls_flight_check(const ls_projectile *projectile, ls_state start,
                                   const ls_bounce_def *bounce);

/* Keeps `memory`, which is aligned for a double and a pointer, and has `size` bytes. */
LS_API ls_status ls_flight_init(ls_flight *flight, const ls_projectile *projectile, ls_state start,
                                const ls_bounce_def *bounce, void *memory, size_t size);

/* A flight's motor pushes along the velocity that it starts with. This gives it another heading,
 * such as a shot's `direction`, and forgets what the flight has worked out. */
LS_API ls_status ls_flight_set_heading(ls_flight *flight, ls_vec3 heading);

/* Goes on past the lifetime. A flight without a closed form is followed for LS_MAX_STEPS steps,
 * and is LS_OUT_OF_RANGE after that. */
LS_API ls_status ls_flight_at(ls_flight *flight, double time, ls_state *state);

/* Fills `points` with `count` positions, at the times first * interval, (first + 1) * interval and
 * so on. They agree with ls_flight_at to within rounding. */
LS_API ls_status ls_flight_points(ls_flight *flight, double interval, int first, int count,
                                  ls_vec3 *points);

/* A line that stays within `tolerance` of the flight until `duration`, with both ends and every
 * bounce among its points. Sets `count` to their number, and fills as many as there is `room` for.
 * LS_OUT_OF_RANGE if that would be more than LS_MAX_OUTLINE_POINTS. */
LS_API ls_status ls_flight_outline(ls_flight *flight, double duration, double tolerance,
                                   ls_vec3 *points, int room, int *count);

/* The first contact from outside by a ball of this radius, or LS_NEVER. With LS_UNSET it has the
 * flight's own radius or size. */
LS_API ls_status ls_flight_hit(ls_flight *flight, const ls_surface *surface, double radius,
                               ls_contact *contact);

/* The highest point: the start, if it never gets higher. */
LS_API ls_status ls_flight_apex(ls_flight *flight, ls_moment *apex);

/* A bounce, counted from 0, or LS_NEVER past the last. */
LS_API ls_status ls_flight_bounce(ls_flight *flight, int index, ls_contact *contact);

LS_API ls_status ls_flight_closest_approach(ls_flight *flight, const ls_target *target,
                                            ls_approach *approach);

/* The earliest moment at which the catcher can have the ball, or LS_NEVER. Without gravity the
 * game is seen from above: `low` and `high` are not used, and it has to get within `reach`. */
LS_API ls_status ls_flight_catch(ls_flight *flight, const ls_catcher *catcher, ls_moment *caught);

typedef struct ls_range {
    double distance;  /* over level ground */
    double elevation; /* of the barrel */
} ls_range;

/* The longest throw in still air, to ground that is `height` above the launch; LS_OUT_OF_RANGE if
 * no shot comes down on that within the lifetime. Needs gravity and a finite speed. */
LS_API ls_status ls_max_range(const ls_projectile *projectile, double height, ls_range *range);

#endif
