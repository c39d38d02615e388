#include "path.h"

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
        low = vec3(smaller(low.x, point.x), smaller(low.y, point.y), smaller(low.z, point.z));
        high = vec3(larger(high.x, point.x), larger(high.y, point.y), larger(high.z, point.z));
    }
    ls_vec3 centre = scaled(add(low, high), 0.5);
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

/* The last leg that starts at or before `along`, which is never one of no length. */
static int leg_holding(const ls_path *path, double along) {
    int first = 0;
    for (int count = path->count; count > 1; count -= count / 2) {
        int middle = first + count / 2;
        first = path->distances[middle] <= along ? middle : first;
    }
    return first;
}

lsi_path_place lsi_path_at(const ls_path *path, double along, ls_vec3 origin) {
    double total = ls_path_length(path);
    if (path->loop && total > 0 && !(along >= 0 && along < total)) {
        along = fmod(along, total);
        along += along < 0 ? total : 0;
        along = along < total ? along : 0;
    }
    if (!(along < total && total > 0)) {
        return (lsi_path_place){sub(path->points[path->count - 1], origin), zero_vector(),
                                LSI_INFINITY};
    }
    if (along < 0) {
        return (lsi_path_place){sub(path->points[0], origin), zero_vector(), -along};
    }
    int leg = leg_holding(path, along);
    ls_vec3 start = path->points[leg];
    ls_vec3 end = path->points[leg + 1 < path->count ? leg + 1 : 0];
    ls_vec3 heading = unit_or(sub(end, start), zero_vector());
    return (lsi_path_place){add_scaled(sub(start, origin), heading, along - path->distances[leg]),
                            heading, path->distances[leg + 1] - along};
}
