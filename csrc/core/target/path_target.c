/* A target that walks along waypoints. */
#include "target_parts.h"

typedef struct path_place {
    ls_vec3 position; /* from the origin that was asked for */
    ls_vec3 heading;  /* unit, or zero once the path has ended */
    double to_corner; /* a distance; infinite once the path has ended */
} path_place;

ls_status ls_path_init(ls_path *path, const ls_vec3 *points, int count, bool loop,
                       double *distances) {
    if (count < 1) {
        return LS_INVALID;
    }
    ls_vec3 low = points[0];
    ls_vec3 high = points[0];
    distances[0] = 0;
    for (int i = 0; i < count; i++) {
        ls_vec3 point = points[i];
        if (!is_sane_vector(point)) {
            return LS_INVALID;
        }
        ls_vec3 next = i + 1 < count ? points[i + 1] : points[loop ? 0 : i];
        distances[i + 1] = distances[i] + distance(point, next);
        low = least_of(low, point);
        high = most_of(high, point);
    }
    ls_vec3 centre = midway(low, high);
    double radius = 0;
    for (int i = 0; i < count; i++) {
        radius = larger(radius, distance(points[i], centre));
    }
    *path = (ls_path){points, distances, count, loop, centre, radius};
    return LS_OK;
}

double ls_path_length(const ls_path *path) {
    return path->distances[path->count];
}

/* The last point at or before `along`, by bisection. The way on from it always has a length. */
static int waypoint_before(const ls_path *path, double along) {
    int first = 0;
    for (int count = path->count; count > 1; count -= count / 2) {
        int middle = first + count / 2;
        first = path->distances[middle] <= along ? middle : first;
    }
    return first;
}

/* Before the start of an open path, a walker waits at the first point. */
static path_place place_on_path(const ls_target *target, double time, ls_vec3 origin) {
    const ls_path *path = target->as.path.path;
    double along = target->as.path.distance + target->as.path.speed * time;
    double total = ls_path_length(path);
    if (path->loop && total > 0 && !(along >= 0 && along < total)) {
        along = fmod(along, total);
        along += along < 0 ? total : 0;
        along = along < total ? along : 0;
    }
    if (!(along < total && total > 0)) {
        return (path_place){sub(path->points[path->count - 1], origin), zero_vector(),
                            LSI_INFINITY};
    }
    if (along < 0) {
        return (path_place){sub(path->points[0], origin), zero_vector(), -along};
    }
    int point = waypoint_before(path, along);
    ls_vec3 start = path->points[point];
    ls_vec3 end = path->points[point + 1 < path->count ? point + 1 : 0];
    ls_vec3 heading = unit_or(sub(end, start), zero_vector());
    return (path_place){add_scaled(sub(start, origin), heading, along - path->distances[point]),
                        heading, path->distances[point + 1] - along};
}

ls_target ls_target_path(const ls_path *path, double speed, double distance) {
    return (ls_target){.kind = LS_TARGET_PATH, .as.path = {path, speed, distance}};
}

static bool path_target_is_sane(const ls_target *target) {
    return target->as.path.path && is_sane_size(target->as.path.speed) &&
           is_sane(target->as.path.distance);
}

static ls_state path_target_state(const ls_target *target, double time, ls_vec3 origin,
                                  lsi_budget *budget) {
    (void)budget;
    path_place place = place_on_path(target, time, origin);
    return (ls_state){place.position, scaled(place.heading, target->as.path.speed)};
}

static double path_target_smooth_until(const ls_target *target, double time, double resolution,
                                       lsi_budget *budget) {
    (void)resolution, (void)budget;
    double speed = target->as.path.speed;
    if (speed == 0) {
        return LSI_INFINITY;
    }
    double corner = time + place_on_path(target, time, zero_vector()).to_corner / speed;
    double covered = fabs(target->as.path.distance) + ls_path_length(target->as.path.path);
    return beside_corner(time, corner, 16 * DBL_EPSILON * (corner + covered / speed));
}

static double path_target_top_speed(const ls_target *target, double from, double to,
                                    ls_vec3 frame) {
    (void)from, (void)to;
    return target->as.path.speed + length(frame);
}

/* Over many laps, the sphere that holds the path is a better bound than the speed gives. */
static double path_target_floor(const ls_target *target, double from, double to, ls_vec3 origin,
                                ls_vec3 axis) {
    const ls_path *path = target->as.path.path;
    return larger(dot(sub(path->centre, origin), axis) - path->radius,
                  floor_by_speed(target, from, to, origin, axis));
}
