/* Draws surfaces of every kind. */
#ifndef SPEC_SURFACES_H
#define SPEC_SURFACES_H

#include "draw.h"

/* A floor at the context's height. */
static bool cast_floor(void *context, ls_vec3 from, ls_vec3 to, double radius, ls_cast_hit *hit) {
    double level = *(const double *)context + radius;
    if (!(from.y >= level && to.y < level)) {
        return false;
    }
    *hit = (ls_cast_hit){(from.y - level) / (from.y - to.y), {0, 1, 0}};
    return true;
}

static ls_surface scene_heightmap(scene *world) {
    source *in = world->in;
    ls_heightmap_def def = ls_heightmap_defaults();
    def.columns = 1 + (int)(draw_byte(in) % 6);
    def.rows = in->planar ? 1 : 1 + (int)(draw_byte(in) % 5);
    def.spacing = draw_between(in, 5, 40);
    def.origin = draw_vector(in, 60);
    def.z_up = !in->planar && draw_one_in(in, 8);
    size_t count = (size_t)def.columns * (size_t)def.rows;
    def.heights = scene_memory(world, count * sizeof(double));
    for (size_t i = 0; i < count; i++) {
        def.heights[i] = draw_between(in, -20, 20);
    }
    ls_heightmap *map = scene_memory(world, sizeof *map);
    if (ls_heightmap_init(map, &def) != LS_OK) {
        return ls_surface_ground(0);
    }
    int column = (int)(draw_byte(in) % 8) - 1;
    ls_heightmap_set(map, column, column / 2, draw_between(in, -30, 30));
    ls_vec3 ground;
    if (ls_heightmap_ground(map, draw_vector(in, 60), &ground) == LS_OK) {
        REQUIRE(isfinite(ground.x + ground.y + ground.z));
    }
    return ls_surface_heightmap(map);
}

/* Half are on a lattice, where edges line up and corners meet. */
static ls_vec3 *scene_points(scene *world, int count, double size) {
    bool is_round = draw_one_in(world->in, 2);
    double grain = size / 3;
    ls_vec3 *points = scene_memory(world, (size_t)count * sizeof *points);
    for (int i = 0; i < count; i++) {
        ls_vec3 point = draw_vector(world->in, size);
        points[i] = is_round
                        ? (ls_vec3){round(point.x / grain) * grain, round(point.y / grain) * grain,
                                    round(point.z / grain) * grain}
                        : point;
    }
    return points;
}

static int by_bearing(const void *first, const void *second) {
    const ls_vec3 *a = first, *b = second;
    double difference = atan2(a->y, a->x) - atan2(b->y, b->x);
    return (difference > 0) - (difference < 0);
}

static ls_surface scene_polygon(scene *world, double size) {
    int count = 2 + (int)(draw_byte(world->in) % 7);
    ls_vec3 *points = scene_points(world, count, size);
    /* In order of bearing, they seldom cross. An insertion sort is the same in every libc. */
    for (int i = draw_one_in(world->in, 8) ? count : 1; i < count; i++) {
        for (int j = i; j > 0 && by_bearing(&points[j - 1], &points[j]) > 0; j--) {
            ls_vec3 earlier = points[j - 1];
            points[j - 1] = points[j];
            points[j] = earlier;
        }
    }
    size_t bytes = ls_polygon_memory(count);
    ls_surface polygon;
    int crossing[2] = {-1, -1};
    if (ls_surface_polygon(&polygon, points, count, scene_memory(world, bytes), bytes, crossing)) {
        REQUIRE(crossing[0] < count && crossing[1] < count);
        return ls_surface_segment(points[0], points[1]);
    }
    return polygon;
}

static ls_surface scene_mesh(scene *world, double size) {
    ls_mesh_def def = ls_mesh_defaults();
    def.vertex_count = 3 + (int)(draw_byte(world->in) % 4);
    def.vertices = scene_points(world, def.vertex_count, size);
    def.triangle_count = (int)(draw_byte(world->in) % 8);
    int *corners = scene_memory(world, 3 * (size_t)def.triangle_count * sizeof *corners);
    for (int i = 0; i < 3 * def.triangle_count; i++) {
        unsigned choice = draw_byte(world->in);
        corners[i] = choice == 255 ? def.vertex_count : (int)choice % def.vertex_count;
    }
    def.triangles = corners;
    size_t bytes = ls_mesh_memory(def.triangle_count);
    ls_surface mesh;
    bool is_made = ls_surface_mesh(&mesh, &def, scene_memory(world, bytes), bytes) == LS_OK;
    return is_made ? mesh : ls_surface_sphere(def.vertices[0], 1);
}

/* One with ends, within about `size` of the origin. */
static ls_surface scene_shape(scene *world, double size) {
    source *in = world->in;
    unsigned kind = draw_byte(in) % 8;
    if (kind >= 6) {
        return in->planar ? scene_polygon(world, size) : scene_mesh(world, size);
    }
    const ls_vec3 *ends = scene_points(world, 2, size);
    ls_vec3 a = ends[0], b = ends[1];
    switch (kind) {
    case 0:
        return ls_surface_sphere(a, fabs(b.x));
    case 1:
        return ls_surface_capsule(a, b, draw_sometimes(in, 0, size / 2, size / 8));
    case 2:
        return ls_surface_segment(a, b);
    case 3:
        return ls_surface_one_way(a, b, draw_vector(in, 1));
    default:
        return ls_surface_box(a, (ls_vec3){a.x + fabs(b.x), a.y + fabs(b.y), a.z + fabs(b.z)});
    }
}

static ls_surface scene_grid(scene *world) {
    source *in = world->in;
    ls_grid_def def = ls_grid_defaults();
    def.columns = 1 + (int)(draw_byte(in) % 6);
    def.rows = 1 + (int)(draw_byte(in) % 6);
    def.layers = in->planar ? 0 : (int)(draw_byte(in) % 4);
    def.size.x = def.size.z = draw_between(in, 10, 30);
    def.size.y = draw_sometimes(in, 5, 30, def.size.x);
    def.origin = draw_vector(in, 20);
    def.origin = (ls_vec3){def.origin.x - 50, def.origin.y - 50, def.layers ? def.origin.z : 0};
    ls_surface *shape = scene_memory(world, sizeof *shape);
    *shape = scene_shape(world, 15);
    def.shapes = shape;
    def.shape_count = ls_tile_shape_check(shape) == NULL;
    int count = def.columns * def.rows * (def.layers > 0 ? def.layers : 1);
    def.tiles = scene_memory(world, (size_t)count * sizeof *def.tiles);
    for (unsigned i = 0, bits = 0; i < (unsigned)count; i++) {
        bits = i % 4 == 0 ? draw_byte(in) : bits / 4;
        def.tiles[i] = (int)(bits % 4) - 1;
    }
    ls_grid *grid = scene_memory(world, sizeof *grid);
    if (ls_grid_init(grid, &def) != LS_OK) {
        return *shape;
    }
    int column = (int)(draw_byte(in) % 8) - 1;
    ls_grid_set(grid, column, column / 2, column / 4, (int)(draw_byte(in) % 4));
    return ls_surface_grid(grid);
}

static ls_surface scene_solid(scene *world) {
    source *in = world->in;
    switch (draw_byte(in) % 10) {
    case 0:
        return ls_surface_ground(draw_between(in, -50, 50));
    case 1: {
        ls_vec3 point = draw_vector(in, 50);
        return ls_surface_plane(point, draw_vector(in, 40));
    }
    case 2:
        return scene_heightmap(world);
    case 3: {
        double *level = scene_memory(world, sizeof *level);
        *level = draw_between(in, -50, 50);
        return ls_surface_cast(cast_floor, level);
    }
    case 4:
    case 5:
        return scene_grid(world);
    default:
        return scene_shape(world, 50);
    }
}

/* The one part, or a list of them that may be indexed. */
static const ls_surface *scene_joined(scene *world, const ls_surface *parts, int count) {
    if (count == 1) {
        return parts;
    }
    ls_surface *list = scene_memory(world, sizeof *list);
    size_t bytes = draw_one_in(world->in, 2) ? ls_indexed_memory(parts, count) : 0;
    if (bytes == 0 || ls_surface_indexed(list, parts, count, scene_memory(world, bytes), bytes)) {
        *list = ls_surface_list(parts, count);
    }
    return list;
}

static const ls_surface *scene_surface(scene *world) {
    int count = 1 + (int)(draw_byte(world->in) % 4);
    ls_surface *parts = scene_memory(world, (size_t)count * sizeof *parts);
    for (int i = 0; i < count; i++) {
        parts[i] = scene_solid(world);
        parts[i].tag = (size_t)i;
    }
    return scene_joined(world, parts, count);
}

static const ls_surface *scene_hitbox(scene *world) {
    int count = 1 + draw_one_in(world->in, 4);
    ls_surface *parts = scene_memory(world, (size_t)count * sizeof *parts);
    for (int i = 0; i < count; i++) {
        parts[i] = draw_one_in(world->in, 16) ? scene_solid(world) : scene_shape(world, 6);
    }
    return scene_joined(world, parts, count);
}

#endif
