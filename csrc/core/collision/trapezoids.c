/* A plane sweep along x. In the strip between two neighbouring points' x, the edges lie one above
 * another, and the polygon is what they wind round. It crosses itself if two change places, or if
 * they wind round some place twice, or the other way from the rest. */
#include "trapezoids.h"

/* An edge that spans the strip. */
typedef struct spanning_edge {
    double left_y, right_y;
    double last_x;
    int edge;
    int turn; /* 1 if it runs to the right, else -1 */
    int open; /* the last trapezoid that it was the lower edge of, or -1 */
} spanning_edge;

typedef struct cutting {
    const lsi_ring *ring;
    spanning_edge *edges;
    int edge_count;
    lsi_trapezoid *trapezoids;
    int count;
    int winding; /* of the inside, once that is known */
    double blur; /* of a y */
    int *crossing;
} cutting;

size_t lsi_cutting_memory(int point_count) {
    return (size_t)point_count * (sizeof(spanning_edge) + sizeof(int));
}

/* Shell's sort. */
static void sort_by_x(const lsi_ring *ring, int *order) {
    for (int i = 0; i < ring->count; i++) {
        order[i] = i;
    }
    for (int gap = ring->count; gap > 1;) {
        gap = gap < 5 ? 1 : gap * 5 / 11;
        for (int i = gap; i < ring->count; i++) {
            int moved = order[i];
            int j = i;
            for (; j >= gap && ring->points[order[j - gap]].x > ring->points[moved].x; j -= gap) {
                order[j] = order[j - gap];
            }
            order[j] = moved;
        }
    }
}

/* Adds those of a point's two edges that go on to its right. */
static void begin_edges(cutting *cut, int point) {
    const lsi_ring *ring = cut->ring;
    ls_vec3 here = ring->points[point];
    int before = point > 0 ? point - 1 : ring->count - 1;
    double ends[2] = {ring->points[before].x, edge_end(ring, point).x};
    for (int i = 0; i < 2; i++) {
        if (ends[i] > here.x) {
            cut->edges[cut->edge_count++] =
                (spanning_edge){here.y, here.y, ends[i], i ? point : before, i ? 1 : -1, -1};
        }
    }
}

static double strip_height(const spanning_edge *lower, const spanning_edge *upper) {
    return (upper->left_y - lower->left_y) + (upper->right_y - lower->right_y);
}

/* Drops the edges that end at `left`. The rest are nearly in order, so insertion sorts them. */
static void enter_strip(cutting *cut, double left, double right) {
    int count = 0;
    for (int i = 0; i < cut->edge_count; i++) {
        spanning_edge moved = cut->edges[i];
        if (moved.last_x > left) {
            moved.left_y = moved.right_y;
            moved.right_y = edge_y(cut->ring, moved.edge, right);
            int j = count++;
            for (; j > 0 && strip_height(&cut->edges[j - 1], &moved) < -cut->blur; j--) {
                cut->edges[j] = cut->edges[j - 1];
            }
            cut->edges[j] = moved;
        }
    }
    cut->edge_count = count;
}

/* Begins or lengthens the strip's trapezoids. False if the ring crosses itself. */
static bool cut_strip(cutting *cut, double left, double right) {
    int winding = 0;
    for (int i = 0; i + 1 < cut->edge_count; i++) {
        spanning_edge *lower = &cut->edges[i];
        const spanning_edge *upper = lower + 1;
        cut->crossing[0] = lower->edge;
        cut->crossing[1] = upper->edge;
        winding += lower->turn;
        if (smaller(upper->left_y - lower->left_y, upper->right_y - lower->right_y) < -cut->blur) {
            return false;
        }
        if (winding == 0 || strip_height(lower, upper) <= cut->blur) {
            continue;
        }
        cut->winding = cut->winding ? cut->winding : winding > 0 ? 1 : -1;
        if (winding != cut->winding || cut->count == most_trapezoids(cut->ring->count)) {
            return false;
        }
        if (lower->open < 0 || cut->trapezoids[lower->open].upper != upper->edge ||
            cut->trapezoids[lower->open].right != left) {
            lower->open = cut->count++;
            cut->trapezoids[lower->open] = (lsi_trapezoid){left, right, lower->edge, upper->edge};
        }
        cut->trapezoids[lower->open].right = right;
    }
    return true;
}

static double side_of_edge(const lsi_ring *ring, int edge, ls_vec3 point) {
    ls_vec3 start = ring->points[edge];
    return cross(sub(edge_end(ring, edge), start), sub(point, start)).z;
}

/* Whether an edge's ends lie on opposite sides of another's line. */
static bool straddles(const lsi_ring *ring, int edge, int other) {
    double first = side_of_edge(ring, other, ring->points[edge]);
    double last = side_of_edge(ring, other, edge_end(ring, edge));
    return (first < 0 && last > 0) || (first > 0 && last < 0);
}

/* The sweep notices a crossing with an upright edge only by its effect. This names the edges. */
static void find_crossing(const lsi_ring *ring, double x, int *crossing) {
    for (int i = 0; i < ring->count; i++) {
        double first = ring->points[i].x;
        double last = edge_end(ring, i).x;
        for (int j = 0; j < ring->count && first == x && last == x; j++) {
            if (straddles(ring, i, j) && straddles(ring, j, i)) {
                crossing[0] = i;
                crossing[1] = j;
                return;
            }
        }
    }
}

int lsi_cut_trapezoids(const lsi_ring *ring, void *memory, lsi_trapezoid *trapezoids,
                       int *crossing) {
    cutting cut = {.ring = ring, .edges = memory, .trapezoids = trapezoids};
    cut.crossing = crossing;
    int *order = (int *)(void *)(cut.edges + ring->count);
    sort_by_x(ring, order);
    for (int i = 0; i < ring->count; i++) {
        cut.blur = larger(cut.blur, 8 * DBL_EPSILON * fabs(ring->points[i].y));
    }
    for (int i = 0; i + 1 < ring->count; i++) {
        begin_edges(&cut, order[i]);
        double left = ring->points[order[i]].x;
        double right = ring->points[order[i + 1]].x;
        if (right > left) {
            enter_strip(&cut, left, right);
            if (!cut_strip(&cut, left, right)) {
                find_crossing(ring, left, crossing);
                return -1;
            }
        }
    }
    return cut.count;
}
