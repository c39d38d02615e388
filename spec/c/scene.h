/* Draws the inputs that point to other memory: targets, surfaces and flights. */
#ifndef SPEC_SCENE_H
#define SPEC_SCENE_H

#include <stdlib.h>

#include "draw.h"

/* Owns that memory. Each block is of exactly its size, so that a sanitizer sees any overrun. */
typedef struct scene {
    source *in;
    void *blocks[128];
    size_t count;
} scene;

static void *scene_memory(scene *world, size_t size) {
    void *block = malloc(size + (size == 0));
    if (!block || world->count == sizeof world->blocks / sizeof *world->blocks) {
        abort();
    }
    world->blocks[world->count++] = block;
    return block;
}

static void scene_free(scene *world) {
    while (world->count > 0) {
        free(world->blocks[--world->count]);
    }
}

/* NULL if the definition is refused. */
static ls_projectile *scene_projectile(scene *world) {
    ls_projectile *projectile = scene_memory(world, sizeof *projectile);
    ls_projectile_def def = draw_projectile(world->in, scene_memory(world, sizeof(ls_vec3)));
    return ls_projectile_init(projectile, &def) == LS_OK ? projectile : NULL;
}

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
    return ls_surface_heightmap(map);
}

static ls_surface scene_solid(scene *world) {
    source *in = world->in;
    unsigned kind = draw_byte(in) % 6;
    ls_vec3 place = draw_vector(in, 50);
    ls_vec3 size = draw_vector(in, 40);
    switch (kind) {
    case 0:
        return ls_surface_ground(place.y);
    case 1:
        return ls_surface_plane(place, size);
    case 2:
        return ls_surface_sphere(place, fabs(size.x));
    case 3:
        return ls_surface_box(place, (ls_vec3){place.x + fabs(size.x), place.y + fabs(size.y),
                                               place.z + fabs(size.z)});
    case 4:
        return scene_heightmap(world);
    default: {
        double *level = scene_memory(world, sizeof *level);
        *level = place.y;
        return ls_surface_cast(cast_floor, level);
    }
    }
}

static const ls_surface *scene_surface(scene *world) {
    int count = 1 + (int)(draw_byte(world->in) % 3);
    ls_surface *parts = scene_memory(world, (size_t)count * sizeof *parts);
    for (int i = 0; i < count; i++) {
        parts[i] = scene_solid(world);
    }
    if (count == 1) {
        return parts;
    }
    ls_surface *list = scene_memory(world, sizeof *list);
    *list = ls_surface_list(parts, count);
    return list;
}

/* NULL if it is refused. */
static ls_flight *scene_flight(scene *world) {
    source *in = world->in;
    const ls_projectile *projectile = scene_projectile(world);
    ls_state start = {.position = draw_vector(in, 50)};
    start.velocity = draw_vector(in, 30);
    ls_bounce_def def = ls_bounce_defaults();
    const ls_bounce_def *bounce = NULL;
    if (draw_one_in(in, 2)) {
        def.surface = scene_surface(world);
        def.restitution = draw_sometimes(in, 0, 1, 1);
        def.friction = draw_sometimes(in, 0, 1, 0);
        def.radius = draw_sometimes(in, 0, 2, 0);
        def.rest_speed = draw_sometimes(in, 0, 2, 0);
        def.max_bounces = (int)(draw_byte(in) % 20) - 1;
        def.slide = draw_one_in(in, 2);
        def.inertia = draw_sometimes(in, 0, 1, 0);
        def.angular_damping = def.inertia > 0 ? draw_sometimes(in, 0, 2, 0) : 0;
        bounce = &def;
    }
    if (!projectile) {
        return NULL;
    }
    size_t size = ls_flight_memory(projectile, bounce);
    void *memory = scene_memory(world, size);
    ls_flight *flight = scene_memory(world, sizeof *flight);
    return ls_flight_init(flight, projectile, start, bounce, memory, size) == LS_OK ? flight : NULL;
}

static ls_target scene_path(scene *world) {
    source *in = world->in;
    size_t count = draw_byte(in) % 7;
    ls_vec3 *points = scene_memory(world, count * sizeof *points);
    for (size_t i = 0; i < count; i++) {
        points[i] = i > 0 && draw_one_in(in, 8) ? points[i - 1] : draw_vector(in, 50);
    }
    ls_path *path = scene_memory(world, sizeof *path);
    double *distances = scene_memory(world, (count + 1) * sizeof *distances);
    if (ls_path_init(path, points, (int)count, draw_one_in(in, 2), distances) != LS_OK) {
        return ls_target_body(draw_body(in));
    }
    double speed = draw_between(in, 0, 15);
    return ls_target_path(path, speed, draw_between(in, 0, 200));
}

/* Swings about the context's position, as far as its velocity says. */
static ls_vec3 weave(void *context, double time) {
    const ls_body *body = context;
    return (ls_vec3){body->position.x + body->velocity.x * sin(time),
                     body->position.y + body->velocity.y * cos(time), body->position.z};
}

static ls_target scene_target(scene *world) {
    unsigned kind = draw_byte(world->in) % 8;
    ls_body *body = scene_memory(world, sizeof *body);
    *body = draw_body(world->in);
    ls_flight *flight = kind == 4 ? scene_flight(world) : NULL;
    switch (kind) {
    case 1:
        return scene_path(world);
    case 2:
        return ls_target_turning(body->position, body->velocity, draw_spin(world->in, 2));
    case 3:
        return ls_target_function(weave, body);
    default:
        return flight ? ls_target_flight(flight) : ls_target_body(*body);
    }
}

static ls_aim_options scene_options(scene *world) {
    ls_aim_options options = draw_options(world->in);
    if (draw_one_in(world->in, 5)) {
        options.avoid = scene_surface(world);
        options.clearance = draw_sometimes(world->in, 0, 2, 0);
    }
    return options;
}

#endif
