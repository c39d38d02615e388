#include "nelder_mead.h"

#define MOST_MOVES 300

/* It stops once the corners agree to this share of the cost, or of the first strides. */
#define COST_TOLERANCE 1e-10
#define SIZE_TOLERANCE 1e-6

typedef struct corner {
    ls_vec3 point;
    double cost;
} corner;

typedef struct simplex {
    lsi_cost_fn *cost;
    void *context;
    corner corners[4]; /* the best first */
} simplex;

static corner corner_at(const simplex *shape, ls_vec3 point) {
    return (corner){point, smaller(shape->cost(shape->context, point), LSI_INFINITY)};
}

static corner corner_along(const simplex *shape, ls_vec3 from, ls_vec3 to, double share) {
    return corner_at(shape, part_way(from, to, share));
}

static void sort(corner *corners) {
    for (int i = 1; i < 4; i++) {
        for (int j = i; j > 0 && corners[j].cost < corners[j - 1].cost; j--) {
            corner moved = corners[j];
            corners[j] = corners[j - 1];
            corners[j - 1] = moved;
        }
    }
}

/* Replaces the worst corner by a point on its line through the others, or shrinks. */
static void improve(simplex *shape) {
    corner *corners = shape->corners;
    ls_vec3 centre =
        scaled(add(add(corners[0].point, corners[1].point), corners[2].point), 1.0 / 3);
    corner worst = corners[3];
    corner mirrored = corner_along(shape, centre, worst.point, -1);
    if (mirrored.cost < corners[0].cost) {
        corner further = corner_along(shape, centre, worst.point, -2);
        corners[3] = further.cost < mirrored.cost ? further : mirrored;
    } else if (mirrored.cost < corners[2].cost) {
        corners[3] = mirrored;
    } else {
        corner nearer =
            corner_along(shape, centre, worst.point, mirrored.cost < worst.cost ? -0.5 : 0.5);
        if (nearer.cost < smaller(mirrored.cost, worst.cost)) {
            corners[3] = nearer;
        } else {
            for (int i = 1; i < 4; i++) {
                corners[i] = corner_along(shape, corners[0].point, corners[i].point, 0.5);
            }
        }
    }
}

ls_vec3 lsi_nelder_mead(lsi_cost_fn *cost, void *context, ls_vec3 start, ls_vec3 strides) {
    simplex shape = {.cost = cost, .context = context};
    corner *corners = shape.corners;
    corners[0] = corner_at(&shape, start);
    corners[1] = corner_at(&shape, add(start, vec3(strides.x, 0, 0)));
    corners[2] = corner_at(&shape, add(start, vec3(0, strides.y, 0)));
    corners[3] = corner_at(&shape, add(start, vec3(0, 0, strides.z)));
    sort(corners);
    for (int i = 0; i < MOST_MOVES; i++) {
        double spread = corners[3].cost - corners[0].cost;
        double size = distance(corners[3].point, corners[0].point);
        if (spread <= COST_TOLERANCE * corners[0].cost ||
            size <= SIZE_TOLERANCE * length(strides)) {
            break;
        }
        improve(&shape);
        sort(corners);
    }
    return corners[0].point;
}
