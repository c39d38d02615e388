/* Things to aim at. Time 0 is now. */
#ifndef LEADSHOT_TARGET_H
#define LEADSHOT_TARGET_H

#include "base.h"

/* Waypoints that any number of targets may share. The fields are private. */
typedef struct ls_path {
    const ls_vec3 *points;
    const double *distances; /* along the path to each point, then to the path's end */
    int count;
    bool loop;
    ls_vec3 centre; /* of a sphere that holds every point */
    double radius;
} ls_path;

/* Keeps `points`, and fills and keeps `distances`, which has room for count + 1 numbers.
 * A loop closes back to the first point; any other path stops at its last. */
LS_API ls_status ls_path_init(ls_path *path, const ls_vec3 *points, int count, bool loop,
                              double *distances);

LS_API double ls_path_length(const ls_path *path);

typedef ls_vec3 ls_position_fn(void *context, double time);

typedef enum ls_target_kind {
    LS_TARGET_BODY,
    LS_TARGET_PATH,
    LS_TARGET_TURNING,
    LS_TARGET_FUNCTION,
    LS_TARGET_FLIGHT,
    LS_TARGET_TRACKER
} ls_target_kind;

typedef struct ls_target {
    ls_target_kind kind;
    union {
        ls_body body;
        struct {
            const ls_path *path;
            double speed, distance;
        } path;
        struct {
            ls_vec3 position, velocity, rate; /* the rate is an angular velocity */
        } turning;
        struct {
            ls_position_fn *position;
            void *context;
        } function;
        ls_flight *flight;
        const struct ls_tracker *tracker;
    } as;
} ls_target;

LS_API ls_target ls_target_body(ls_body body);
LS_API ls_target ls_target_path(const ls_path *path, double speed, double distance);
LS_API ls_target ls_target_turning(ls_vec3 position, ls_vec3 velocity, ls_vec3 rate);
LS_API ls_target ls_target_function(ls_position_fn *position, void *context);
LS_API ls_target ls_target_flight(ls_flight *flight);

/* The position and velocity at a time that is not negative. */
LS_API ls_status ls_target_at(const ls_target *target, double time, ls_state *state);

#endif
