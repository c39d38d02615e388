/* Draws the inputs that point to other memory: projectiles, targets, flights and options. */
#ifndef SPEC_SCENE_H
#define SPEC_SCENE_H

#include "surfaces.h"

static ls_drag_curve scene_drag_curve(scene *world) {
    source *in = world->in;
    if (draw_one_in(in, 2)) {
        return draw_standard_bullet(in);
    }
    int count = 1 + (int)(draw_byte(in) % 4);
    ls_drag_point *points = scene_memory(world, (size_t)count * sizeof *points);
    for (int i = 0; i < count; i++) {
        points[i].speed = (i > 0 ? points[i - 1].speed : 0) + draw_between(in, 0.1, 30);
        points[i].drag = draw_between(in, 0, 0.02);
    }
    return ls_drag_curve_of(points, count);
}

/* NULL if the definition is refused. */
static ls_projectile *scene_projectile(scene *world) {
    ls_projectile *projectile = scene_memory(world, sizeof *projectile);
    ls_projectile_def def = draw_projectile(world->in, scene_memory(world, sizeof(ls_vec3)));
    if (def.quadratic_drag > 0 && draw_one_in(world->in, 3)) {
        def.quadratic_drag = 0;
        def.drag_curve = scene_drag_curve(world);
    }
    bool is_made = ls_projectile_init(projectile, &def) == LS_OK;
    REQUIRE(is_made == (ls_projectile_check(&def) == NULL));
    return is_made ? projectile : NULL;
}

/* NULL if it is refused. */
static ls_flight *scene_flight(scene *world) {
    source *in = world->in;
    const ls_projectile *projectile = scene_projectile(world);
    ls_state start = {.position = draw_vector(in, 50)};
    start.velocity = draw_vector(in, 30);
    ls_bounce_def def;
    const ls_bounce_def *bounce = NULL;
    if (draw_one_in(in, 2)) {
        def = draw_bounce(in);
        def.surface = scene_surface(world);
        bounce = &def;
    }
    if (!projectile) {
        return NULL;
    }
    size_t size = ls_flight_memory(projectile, bounce);
    void *memory = scene_memory(world, size);
    ls_flight *flight = scene_memory(world, sizeof *flight);
    bool is_made = ls_flight_init(flight, projectile, start, bounce, memory, size) == LS_OK;
    REQUIRE(is_made == (ls_flight_check(projectile, start, bounce) == NULL));
    if (is_made && draw_one_in(in, 4)) {
        ls_flight_set_heading(flight, draw_vector(in, 1));
    }
    return is_made ? flight : NULL;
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

/* Has watched a weave, with some sightings missed, late or far off. NULL if it is refused. */
static ls_tracker *scene_tracker(scene *world, ls_body *swing) {
    source *in = world->in;
    ls_tracker_def def = ls_tracker_defaults();
    def.horizon = draw_sometimes(in, 0.1, 3, def.horizon);
    def.noise = draw_sometimes(in, 0, 1, def.noise);
    ls_tracker *tracker = scene_memory(world, sizeof *tracker);
    if (ls_tracker_init(tracker, &def) != LS_OK) {
        return NULL;
    }
    double time = draw_sometimes(in, -100, 100, 0);
    for (unsigned run = draw_byte(in) % 5; run > 0; run--) {
        double interval = draw_between(in, -0.05, 0.5);
        for (unsigned count = 1 + draw_byte(in) % 60; count > 0; count--) {
            time += interval;
            ls_vec3 seen = weave(swing, time);
            ls_tracker_observe(tracker, time, &seen);
        }
        ls_vec3 stray = draw_vector(in, 50);
        time += draw_sometimes(in, -1, 5, 0);
        ls_tracker_observe(tracker, time, draw_one_in(in, 4) ? &stray : NULL);
        ls_tracker_set_horizon(tracker, draw_sometimes(in, 0.1, 3, def.horizon));
    }
    return tracker;
}

static ls_target scene_target(scene *world) {
    unsigned kind = draw_byte(world->in) % 8;
    ls_body *body = scene_memory(world, sizeof *body);
    *body = draw_body(world->in);
    ls_flight *flight = kind == 4 ? scene_flight(world) : NULL;
    ls_tracker *tracker = kind == 5 ? scene_tracker(world, body) : NULL;
    if (tracker) {
        return ls_target_tracker(tracker);
    }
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

static const ls_bank *scene_bank(scene *world) {
    ls_bank *bank = scene_memory(world, sizeof *bank);
    *bank = ls_bank_defaults();
    bank->surface = scene_surface(world);
    bank->most = draw_one_in(world->in, 2) ? (int)(draw_byte(world->in) % 11) - 1 : bank->most;
    bank->restitution = draw_sometimes(world->in, 0, 1, bank->restitution);
    bank->friction = draw_sometimes(world->in, 0, 1, bank->friction);
    return bank;
}

static ls_aim_options scene_options(scene *world) {
    ls_aim_options options = draw_options(world->in);
    if (draw_one_in(world->in, 5)) {
        options.avoid = scene_surface(world);
        options.clearance = draw_sometimes(world->in, 0, 2, 0);
    }
    if (draw_one_in(world->in, 4)) {
        options.hitbox = scene_hitbox(world);
    }
    if (draw_one_in(world->in, 5)) {
        options.bank = scene_bank(world);
    }
    return options;
}

/* Mostly bodies. */
static ls_targets scene_targets(scene *world) {
    size_t count = draw_byte(world->in) % 10;
    ls_target *each = scene_memory(world, count * sizeof *each);
    for (size_t i = 0; i < count; i++) {
        each[i] = i == 5 ? scene_target(world) : ls_target_body(draw_body(world->in));
    }
    return (ls_targets){each, count};
}

#endif
