/* A mesh of triangles, in a tree. */
#include "polytope.h"
#include "surface_kind.h"
#include "tree.h"

typedef struct lsi_mesh {
    ls_mesh_def def;
    lsi_tree tree;
    lsi_node nodes[];
} lsi_mesh;

ls_mesh_def ls_mesh_defaults(void) {
    return (ls_mesh_def){0};
}

size_t ls_mesh_memory(int triangle_count) {
    bool is_allowed = triangle_count >= 0 && triangle_count <= LS_MAX_TRIANGLES;
    return is_allowed ? sizeof(lsi_mesh) + tree_memory(triangle_count) : 0;
}

ls_status ls_surface_mesh(ls_surface *mesh, const ls_mesh_def *def, void *memory, size_t size) {
    if (!(mesh && def && has_room(memory, size, ls_mesh_memory(def->triangle_count))) ||
        (def->triangle_count > 0 && !(def->vertices && def->triangles))) {
        return LS_INVALID;
    }
    lsi_mesh *made = memory;
    for (int triangle = 0; triangle < def->triangle_count; triangle++) {
        ls_vec3 corners[3];
        for (int i = 0; i < 3; i++) {
            int vertex = def->triangles[3 * triangle + i];
            if (!(vertex >= 0 && vertex < def->vertex_count &&
                  is_sane_vector(def->vertices[vertex]))) {
                return LS_INVALID;
            }
            corners[i] = def->vertices[vertex];
        }
        made->nodes[triangle] = (lsi_node){bounds_of(corners, 3, 0), 3 * triangle};
    }
    made->def = *def;
    made->tree = lsi_tree_build(made->nodes, def->triangle_count);
    *mesh = (ls_surface){.kind = LS_SURFACE_MESH, .as.mesh = made};
    return LS_OK;
}

static const char *mesh_surface_fault(const ls_surface *surface, lsi_surface_check *check) {
    (void)check;
    return surface->as.mesh ? NULL : "a mesh is missing";
}

static bool mesh_surface_extent(const ls_surface *surface, lsi_extent *extent) {
    *extent = surface->as.mesh->tree.extent;
    return true;
}

static void survey_triangle(lsi_survey *survey, const void *owner, int first_index) {
    const lsi_mesh *mesh = owner;
    const int *vertices = &mesh->def.triangles[first_index];
    lsi_solid solid;
    begin_solid(survey, &solid);
    for (int i = 0; i < 3; i++) {
        solid.points[i] = sub(mesh->def.vertices[vertices[i]], survey->view.origin);
    }
    lsi_place_triangle(&solid);
    /* One with no area has no face for a point to strike, and leaves no gap. */
    if (solid.corners == 3 || !is_point(&survey->view.shape)) {
        hand_over(survey, &solid, vertices);
    }
}

static void mesh_surface_survey(lsi_survey *survey, const ls_surface *surface) {
    lsi_tree_survey(&surface->as.mesh->tree, survey, survey_triangle, surface->as.mesh);
}
