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
    const lsi_outline *outline;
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
static void sort_by_x(const lsi_outline *outline, int *order) {
    for (int i = 0; i < outline->count; i++) {
        order[i] = i;
    }
    for (int gap = outline->count; gap > 1;) {
        gap = gap < 5 ? 1 : gap * 5 / 11;
        for (int i = gap; i < outline->count; i++) {
            int moved = order[i];
            int j = i;
            for (; j >= gap && outline->points[order[j - gap]].x > outline->points[moved].x;
                 j -= gap) {
                order[j] = order[j - gap];
            }
            order[j] = moved;
        }
    }
}

/* Adds those of a point's two edges that go on to its right. */
static void begin_edges(cutting *cut, int point) {
    const lsi_outline *outline = cut->outline;
    ls_vec3 here = outline->points[point];
    int before = point > 0 ? point - 1 : outline->count - 1;
    double ends[2] = {outline->points[before].x, edge_end(outline, point).x};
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
            moved.right_y = edge_y(cut->outline, moved.edge, right);
            int j = count++;
            for (; j > 0 && strip_height(&cut->edges[j - 1], &moved) < -cut->blur; j--) {
                cut->edges[j] = cut->edges[j - 1];
            }
            cut->edges[j] = moved;
        }
    }
    cut->edge_count = count;
}

/* Begins or lengthens the strip's trapezoids. False if the outline crosses itself. */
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
        if (winding != cut->winding || cut->count == most_trapezoids(cut->outline->count)) {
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

static double side_of_edge(const lsi_outline *outline, int edge, ls_vec3 point) {
    ls_vec3 start = outline->points[edge];
    return cross(sub(edge_end(outline, edge), start), sub(point, start)).z;
}

/* Whether an edge's ends lie on opposite sides of another's line. */
static bool straddles(const lsi_outline *outline, int edge, int other) {
    double first = side_of_edge(outline, other, outline->points[edge]);
    double last = side_of_edge(outline, other, edge_end(outline, edge));
    return (first < 0 && last > 0) || (first > 0 && last < 0);
}

/* The sweep notices a crossing with an upright edge only by its effect. This names the edges. */
static void find_crossing(const lsi_outline *outline, double x, int *crossing) {
    for (int i = 0; i < outline->count; i++) {
        double first = outline->points[i].x;
        double last = edge_end(outline, i).x;
        for (int j = 0; j < outline->count && first == x && last == x; j++) {
            if (straddles(outline, i, j) && straddles(outline, j, i)) {
                crossing[0] = i;
                crossing[1] = j;
                return;
            }
        }
    }
}

int lsi_cut_trapezoids(const lsi_outline *outline, void *memory, lsi_trapezoid *trapezoids,
                       int *crossing) {
    cutting cut = {.outline = outline, .edges = memory, .trapezoids = trapezoids};
    cut.crossing = crossing;
    int *order = (int *)(void *)(cut.edges + outline->count);
    sort_by_x(outline, order);
    for (int i = 0; i < outline->count; i++) {
        cut.blur = larger(cut.blur, 8 * DBL_EPSILON * fabs(outline->points[i].y));
    }
    for (int i = 0; i + 1 < outline->count; i++) {
        begin_edges(&cut, order[i]);
        double left = outline->points[order[i]].x;
        double right = outline->points[order[i + 1]].x;
        if (right > left) {
            enter_strip(&cut, left, right);
            if (!cut_strip(&cut, left, right)) {
                find_crossing(outline, left, crossing);
                return -1;
            }
        }
    }
    return cut.count;
}
