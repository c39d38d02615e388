/* A polygon, as a tree of trapezoids. */
#include "polytope.h"
#include "surface_kind.h"
#include "trapezoids.h"
#include "tree.h"

/* The trapezoids are followed by the tree's nodes, whose room is first used for the cutting. */
typedef struct lsi_polygon {
    lsi_ring ring;
    lsi_tree tree;
    lsi_trapezoid trapezoids[];
} lsi_polygon;

size_t ls_polygon_memory(int count) {
    if (count < 3 || count > LS_MAX_POLYGON_POINTS) {
        return 0;
    }
    int most = most_trapezoids(count);
    LSI_ASSERT(lsi_cutting_memory(count) <= tree_memory(most));
    return sizeof(lsi_polygon) + (size_t)most * sizeof(lsi_trapezoid) + tree_memory(most);
}

static void trapezoid_corners(const lsi_ring *ring, const lsi_trapezoid *cut, ls_vec3 *corners) {
    corners[0] = vec3(cut->left, edge_y(ring, cut->lower, cut->left), 0);
    corners[1] = vec3(cut->right, edge_y(ring, cut->lower, cut->right), 0);
    corners[2] = vec3(cut->right, edge_y(ring, cut->upper, cut->right), 0);
    corners[3] = vec3(cut->left, edge_y(ring, cut->upper, cut->left), 0);
}

ls_status ls_surface_polygon(ls_surface *polygon, const ls_vec3 *points, int count, void *memory,
                             size_t size, int *crossing) {
    int unwanted[2];
    crossing = crossing ? crossing : unwanted;
    crossing[0] = crossing[1] = -1;
    bool is_sound = polygon && points && has_room(memory, size, ls_polygon_memory(count));
    for (int i = 0; i < count && is_sound; i++) {
        is_sound = is_sane_vector(points[i]);
    }
    if (!is_sound) {
        return LS_INVALID;
    }
    lsi_polygon *made = memory;
    made->ring = (lsi_ring){points, count};
    lsi_node *nodes = (lsi_node *)(void *)(made->trapezoids + most_trapezoids(count));
    int edges[2];
    int cut_count = lsi_cut_trapezoids(&made->ring, nodes, made->trapezoids, edges);
    if (cut_count < 0) {
        crossing[0] = (int)smaller(edges[0], edges[1]);
        crossing[1] = (int)larger(edges[0], edges[1]);
    }
    if (cut_count <= 0) {
        return LS_INVALID;
    }
    for (int i = 0; i < cut_count; i++) {
        ls_vec3 corners[4];
        trapezoid_corners(&made->ring, &made->trapezoids[i], corners);
        nodes[i] = (lsi_node){at_every_z(bounds_of(corners, 4, 0)), i};
    }
    made->tree = lsi_tree_build(nodes, cut_count);
    *polygon = (ls_surface){.kind = LS_SURFACE_POLYGON, .as.polygon = made};
    return LS_OK;
}

static const char *polygon_surface_fault(const ls_surface *surface, lsi_surface_check *check) {
    (void)check;
    return surface->as.polygon ? NULL : "a polygon is missing";
}

static bool polygon_surface_extent(const ls_surface *surface, lsi_extent *extent) {
    *extent = surface->as.polygon->tree.extent;
    return true;
}

/* Square to the whole edge, which is more exact than a short cut of it, and toward greater y. */
static ls_vec3 upward_normal(const lsi_ring *ring, int edge) {
    ls_vec3 along = sub(edge_end(ring, edge), ring->points[edge]);
    return along.x > 0 ? vec3(-along.y, along.x, 0) : vec3(along.y, -along.x, 0);
}

/* A cut's corners have the rounding of the ends of their edge. */
static double edge_skin(const lsi_ring *ring, int edge) {
    return LSI_PLACE_SKIN * larger(fabs(ring->points[edge].y), fabs(edge_end(ring, edge).y));
}

static void survey_trapezoid(lsi_survey *survey, const void *owner, int item) {
    const lsi_polygon *polygon = owner;
    const lsi_ring *ring = &polygon->ring;
    const lsi_trapezoid *cut = &polygon->trapezoids[item];
    lsi_solid solid;
    begin_solid(survey, &solid);
    trapezoid_corners(ring, cut, solid.points);
    for (int i = 0; i < 4; i++) {
        solid.points[i] = sub(solid.points[i], survey->view.origin);
    }
    solid.is_flat = true;
    solid.skin += larger(edge_skin(ring, cut->lower), edge_skin(ring, cut->upper));
    lsi_place_trapezoid(&solid, scaled(upward_normal(ring, cut->lower), -1),
                        upward_normal(ring, cut->upper));
    hand_over(survey, &solid, cut);
}

static void polygon_surface_survey(lsi_survey *survey, const ls_surface *surface) {
    lsi_tree_survey(&surface->as.polygon->tree, survey, survey_trapezoid, surface->as.polygon);
}
