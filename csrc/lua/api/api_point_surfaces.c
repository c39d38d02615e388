/* The surfaces that are given by their points: segments, capsules, polygons and meshes. */
#include "../objects/surface_object.h"
#include "../read/read_keys.h"
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/types.h"
#include "areas.h"

#define MOST_VERTICES (3 * LS_MAX_TRIANGLES)

static int new_segment(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.surface.segment", 3);
    lsl_agree(&call, 2, "a segment");
    ls_vec3 a = lsl_vector(&call, 1, "a");
    ls_vec3 b = lsl_vector(&call, 2, "b");
    ls_surface segment = lua_toboolean(L, 3)
                             ? ls_surface_one_way(a, b, lsl_vector(&call, 3, "normal"))
                             : ls_surface_segment(a, b);
    if (ls_surface_check(&segment, zero_vector())) {
        lsl_reject(&call, 3, "normal", "a vector that points to one side of the segment");
    }
    lsl_new_surface(&call, 0)->core = segment;
    return 1;
}

static void push_segment_field(lua_State *L, const void *object) {
    static const char *const names[] = {"a", "b", "normal", NULL};
    const ls_surface *segment = &((const lsl_surface *)object)->core;
    int key = lsl_find_key(L, names);
    ls_vec3 a = segment->as.segment.a;
    ls_vec3 b = segment->as.segment.b;
    if (key == 0 || key == 1) {
        lsl_push_vector(L, key == 0 ? a : b, 2);
    } else if (key == 2 && segment->as.segment.is_one_way) {
        ls_vec3 normal = scaled(perpendicular(sub(b, a)), segment->as.segment.front);
        lsl_push_vector(L, add(normal, zero_vector()), 2);
    }
}

static int new_capsule(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.surface.capsule", 3);
    ls_vec3 a = lsl_vector(&call, 1, "a");
    ls_vec3 b = lsl_vector(&call, 2, "b");
    double radius = lsl_number(&call, 3, "radius", LSI_NOT_NEGATIVE);
    lsl_new_surface(&call, 0)->core = ls_surface_capsule(a, b, radius);
    return 1;
}

static void push_capsule_field(lua_State *L, const void *object) {
    static const char *const names[] = {"a", "b", "radius", NULL};
    const lsl_surface *self = object;
    int key = lsl_find_key(L, names);
    if (key == 0 || key == 1) {
        lsl_push_vector(L, key == 0 ? self->core.as.capsule.a : self->core.as.capsule.b,
                        self->dimension);
    } else if (key == 2) {
        lua_pushnumber(L, self->core.as.capsule.radius);
    }
}

/* After the userdata of a polygon or a mesh: its points, the core's memory, and its indices. */
typedef struct point_store {
    int count, index_count;
    int *indices;
    ls_vec3 points[];
} point_store;

static const point_store *store_of(const lsl_surface *surface) {
    return (const point_store *)(const void *)(surface + 1);
}

/* Pushes a surface with a store, and reads the points into it. */
static point_store *push_store(lsl_call *call, int list, const char *name, int count, size_t memory,
                               int index_count) {
    lsl_surface *surface =
        lsl_new_surface(call, sizeof(point_store) + (size_t)count * sizeof(ls_vec3) + memory +
                                  (size_t)index_count * sizeof(int));
    point_store *store = (point_store *)(void *)(surface + 1);
    store->count = count;
    store->index_count = index_count;
    store->indices = (int *)(void *)((char *)(store->points + count) + memory);
    lsl_read_vector_list(call, list, name, count, store->points);
    return store;
}

static void push_stored_points(lua_State *L, const lsl_surface *self) {
    const point_store *store = store_of(self);
    lsl_push_vector_list(L, store->points, store->count, self->dimension);
}

static int new_polygon(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.surface.polygon", 1);
    lsl_agree(&call, 2, "a polygon");
    int count = lsl_list(&call, 1, "points", LS_MAX_POLYGON_POINTS);
    if (count < 3) {
        lsl_fail(&call, "points must hold at least 3 points, got %d", count);
    }
    size_t size = ls_polygon_memory(count);
    point_store *store = push_store(&call, 1, "points[%d]", count, size, 0);
    lsl_surface *surface = lua_touserdata(L, -1);
    int edges[2];
    if (ls_surface_polygon(&surface->core, store->points, count, store->points + count, size,
                           edges) == LS_OK) {
        return 1;
    }
    if (edges[0] < 0) {
        lsl_fail(&call, "points must enclose some area; a line is an ls.surface.segment");
    }
    lsl_fail(&call,
             "the polygon crosses itself, at the edges from points[%d] to points[%d] and from "
             "points[%d] to points[%d]",
             edges[0] + 1, edges[0] + 2, edges[1] + 1, (edges[1] + 1) % count + 1);
}

static void push_polygon_field(lua_State *L, const void *object) {
    if (lsl_key_is(L, "points")) {
        push_stored_points(L, object);
    }
}

enum {
    MESH_VERTICES,
    MESH_TRIANGLES
};

static const char *const mesh_keys[] = {"vertices", "triangles", NULL};

static int new_mesh(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.surface.mesh", 1);
    lsl_agree(&call, 3, "a mesh");
    lsl_keys keys = LSL_KEYS_OF(mesh_keys);
    lsl_read_keys(&call, 1, "the definition", &keys);
    int vertices = lsl_required(&call, &keys, MESH_VERTICES);
    int triangles = lsl_required(&call, &keys, MESH_TRIANGLES);
    ls_mesh_def def = ls_mesh_defaults();
    def.vertex_count = lsl_list(&call, vertices, "vertices", MOST_VERTICES);
    int index_count = lsl_list(&call, triangles, "triangles", 3 * LS_MAX_TRIANGLES);
    if (index_count % 3 != 0) {
        lsl_fail(&call, "triangles must be a flat list with 3 indices for each, got %d items",
                 index_count);
    }
    def.triangle_count = index_count / 3;
    size_t size = ls_mesh_memory(def.triangle_count);
    point_store *store =
        push_store(&call, vertices, "vertices[%d]", def.vertex_count, size, index_count);
    lsl_surface *surface = lua_touserdata(L, -1);
    for (int i = 0; i < index_count; i++) {
        call.items[0] = i + 1;
        lua_rawgeti(L, triangles, i + 1);
        store->indices[i] = lsl_integer(&call, lua_gettop(L), "triangles[%d]", 1, store->count) - 1;
        lua_pop(L, 1);
    }
    def.vertices = store->points;
    def.triangles = store->indices;
    ls_status status = ls_surface_mesh(&surface->core, &def, store->points + store->count, size);
    return status == LS_OK ? 1 : lsl_refuse(&call, status);
}

static void push_mesh_field(lua_State *L, const void *object) {
    const point_store *store = store_of(object);
    int key = lsl_find_key(L, mesh_keys);
    if (key == MESH_VERTICES) {
        push_stored_points(L, object);
    } else if (key == MESH_TRIANGLES) {
        lua_createtable(L, store->index_count, 0);
        for (int i = 0; i < store->index_count; i++) {
            lua_pushinteger(L, store->indices[i] + 1);
            lua_rawseti(L, -2, i + 1);
        }
    }
}

const lsl_kind lsl_segment_kind = {"segment", new_segment, push_segment_field, NULL};
const lsl_kind lsl_capsule_kind = {"capsule", new_capsule, push_capsule_field, NULL};
const lsl_kind lsl_polygon_kind = {"polygon", new_polygon, push_polygon_field, NULL};
const lsl_kind lsl_mesh_kind = {"mesh", new_mesh, push_mesh_field, NULL};
