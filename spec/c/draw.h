/* Turns a string of bytes into the core's inputs. Every draw is a statement of its own, since
 * compilers evaluate arguments and initialisers in different orders. */
#ifndef SPEC_DRAW_H
#define SPEC_DRAW_H

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "leadshot.h"

static void require(bool holds, const char *claim, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: not so: %s\n", file, line, claim);
        abort();
    }
}

#define REQUIRE(claim) require(claim, #claim, __FILE__, __LINE__)

typedef struct source {
    const uint8_t *bytes;
    size_t size, used;
    uint64_t filler;   /* seeds the bytes that follow those; with 0 they are zeros */
    unsigned wildness; /* in 256: how many numbers are extreme */
    bool planar;
} source;

/* Owns the memory that drawn inputs point to. Each block is of exactly its size, so that a
 * sanitizer sees any overrun. */
typedef struct scene {
    source *in;
    void *blocks[2048];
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

static unsigned draw_byte(source *in) {
    if (in->used < in->size) {
        return in->bytes[in->used++];
    }
    in->filler = in->filler ? in->filler * 6364136223846793005U + 1442695040888963407U : 0;
    return (unsigned)(in->filler >> 56);
}

static bool draw_one_in(source *in, unsigned count) {
    return draw_byte(in) % count == 1;
}

static double draw_extreme(source *in) {
    static const double EXTREMES[] = {
        0,   -0.0, 1,    5e-324, 1e-308, 1e-160, 1e-50, 1e-17,   1e-9,     3.141592653589793,
        1e6, 1e9,  1e17, 1e30,   1e49,   1e50,   1e51,  1.7e308, INFINITY, 1.5707963267948966,
        NAN};
    unsigned choice = draw_byte(in);
    double sign = choice % 8 == 7 ? -1 : 1;
    if (choice < 160) {
        return sign * EXTREMES[draw_byte(in) % (sizeof EXTREMES / sizeof *EXTREMES)];
    }
    double mantissa = 1 + draw_byte(in) / 256.0;
    return sign * ldexp(mantissa, (int)draw_byte(in) - 128);
}

static double draw_between(source *in, double low, double high) {
    if (in->wildness > 0 && 255 - draw_byte(in) < in->wildness) {
        return draw_extreme(in);
    }
    return low + (high - low) * (draw_byte(in) / 256.0);
}

static double draw_sometimes(source *in, double low, double high, double otherwise) {
    return draw_one_in(in, 3) ? draw_between(in, low, high) : otherwise;
}

static ls_vec3 draw_vector(source *in, double size) {
    ls_vec3 vector = {0, 0, 0};
    vector.x = draw_between(in, -size, size);
    vector.y = draw_between(in, -size, size);
    vector.z = in->planar ? 0 : draw_between(in, -size, size);
    return vector;
}

static ls_vec3 draw_spin(source *in, double size) {
    return in->planar ? (ls_vec3){0, 0, draw_between(in, -size, size)} : draw_vector(in, size);
}

static ls_quat draw_quat(source *in) {
    ls_vec3 part = draw_spin(in, 1);
    return (ls_quat){part.x, part.y, part.z, draw_between(in, -1, 1)};
}

static ls_body draw_body(source *in) {
    ls_body body = {.position = draw_vector(in, 50)};
    if (draw_one_in(in, 2)) {
        body.velocity = draw_vector(in, 10);
    }
    if (draw_one_in(in, 4)) {
        body.acceleration = draw_vector(in, 2);
    }
    return body;
}

/* A spring toward the context's point. */
static ls_vec3 spring(void *context, ls_vec3 position, ls_vec3 velocity, double time) {
    const ls_vec3 *anchor = context;
    double stiffness = 0.02 / (1 + time);
    return (ls_vec3){(anchor->x - position.x) * stiffness, (anchor->y - position.y) * stiffness,
                     -0.1 * velocity.z};
}

static ls_vec3 draw_size(source *in, double most) {
    ls_vec3 size = draw_vector(in, most);
    return (ls_vec3){fabs(size.x), fabs(size.y), fabs(size.z)};
}

static ls_drag_curve draw_standard_bullet(source *in) {
    ls_air air = ls_air_defaults();
    air.density = draw_sometimes(in, 0.5, 2, air.density);
    air.sound = draw_sometimes(in, 20, 400, air.sound);
    air.metre = draw_sometimes(in, 0.1, 2, air.metre);
    double coefficient = draw_between(in, 0.05, 1);
    return draw_one_in(in, 2) ? ls_drag_g1(coefficient, air) : ls_drag_g7(coefficient, air);
}

/* The forces that start and stop in flight. */
static void draw_phases(source *in, ls_projectile_def *def) {
    if (draw_one_in(in, 2)) {
        def->thrust = draw_between(in, 0, 40);
        def->burn = draw_one_in(in, 2) ? draw_between(in, 0, 4) : LS_UNSET;
        def->thrust_along = draw_one_in(in, 3) ? LS_ALONG_VELOCITY : LS_ALONG_HEADING;
        def->speed = draw_one_in(in, 4) ? 0 : def->speed;
    }
    def->braking = draw_sometimes(in, 0, 8, 0);
    def->speed_clamp = draw_sometimes(in, 20, 120, LS_UNSET);
    if (def->gravity.y != 0) {
        def->fall_clamp = draw_sometimes(in, 5, 60, LS_UNSET);
        def->fall_gravity = draw_sometimes(in, 0.2, 3, 1);
    }
}

static ls_projectile_def draw_projectile(source *in, ls_vec3 *anchor) {
    ls_projectile_def def = ls_projectile_defaults();
    def.speed = draw_one_in(in, 16) ? LS_UNSET : draw_between(in, 10, 80);
    def.gravity.y = draw_one_in(in, 8) ? 0 : -draw_between(in, 1, 20);
    def.acceleration.x = draw_sometimes(in, -3, 3, 0);
    def.damping = draw_sometimes(in, 0, 0.5, 0);
    def.inherit = draw_sometimes(in, 0, 1, 1);
    def.lifetime = draw_one_in(in, 8) ? LS_UNSET : draw_between(in, 1, 20);
    if (draw_one_in(in, 3)) {
        def.engine.order = (ls_order)(draw_byte(in) % 8);
        def.engine.damping = (ls_damping_rule)(draw_byte(in) % 5);
        def.step = draw_between(in, 0.01, 0.1);
        def.max_speed = draw_sometimes(in, 50, 120, LS_UNSET);
    }
    if (draw_one_in(in, 5)) {
        def.quadratic_drag = draw_between(in, 0, 0.02);
        def.wind = draw_vector(in, 10);
        def.magnus = draw_one_in(in, 3) ? draw_spin(in, 0.2) : def.magnus;
    }
    if (draw_one_in(in, 16)) {
        *anchor = draw_vector(in, 50);
        def.force = spring;
        def.force_context = anchor;
    }
    if (draw_one_in(in, 4)) {
        draw_phases(in, &def);
    }
    if (draw_one_in(in, 4)) {
        def.radius = draw_between(in, 0, 3);
    } else if (draw_one_in(in, 4)) {
        def.size = draw_size(in, 4);
    }
    /* Never more than the default, which is what bounds the fuzzer's time. */
    if (draw_one_in(in, 4)) {
        double limit = draw_one_in(in, 2) ? draw_between(in, 1, 30) : draw_between(in, 1, 2000);
        def.work_limit = limit > 2000 && limit <= LS_LARGEST ? 2000 : limit;
    }
    return def;
}

static ls_aim_options draw_options(source *in) {
    static const double LARGEST_VALUE[] = {0, 8, 1.5, 60, 40, 0, 0, 80};
    ls_aim_options options = ls_aim_defaults();
    options.planar = in->planar;
    if (draw_one_in(in, 2)) {
        options.mode = (ls_aim_mode)(draw_byte(in) % 8);
        options.value = draw_between(in, 0, LARGEST_VALUE[options.mode]);
        if (draw_one_in(in, 4)) {
            options.max_ground_speed = draw_sometimes(in, 0, 40, LS_UNSET);
            options.max_up_speed = draw_sometimes(in, 0, 40, LS_UNSET);
        }
    } else {
        options.arc = (ls_arc)(draw_byte(in) % 3);
    }
    options.speed = draw_sometimes(in, 10, 80, LS_UNSET);
    options.delay = draw_sometimes(in, 0, 2, 0);
    options.resolution = draw_sometimes(in, 0.02, 0.2, options.resolution);
    options.best_effort = draw_one_in(in, 4);
    options.wait = draw_one_in(in, 8) ? draw_between(in, 0, 6) : LS_UNSET;
    return options;
}

/* Without its surface. */
static ls_bounce_def draw_bounce(source *in) {
    ls_bounce_def def = ls_bounce_defaults();
    def.restitution = draw_sometimes(in, 0, 1, 1);
    def.friction = draw_sometimes(in, 0, 1, 0);
    def.radius = draw_sometimes(in, 0, 2, LS_UNSET);
    def.rest_speed = draw_sometimes(in, 0, 2, 0);
    def.max_bounces = (int)(draw_byte(in) % 20) - 1;
    def.slide = draw_one_in(in, 2);
    def.inertia = draw_sometimes(in, 0, 1, 0);
    def.angular_damping = def.inertia > 0 ? draw_sometimes(in, 0, 2, 0) : 0;
    return def;
}

static ls_homing draw_homing(source *in) {
    ls_homing homing = ls_homing_defaults();
    homing.turn_rate = draw_between(in, 0, 6);
    homing.law = (ls_homing_law)(draw_byte(in) % 7 / 2);
    homing.gain = draw_sometimes(in, 0, 6, homing.gain);
    homing.cone = draw_sometimes(in, 0, 3.2, homing.cone);
    return homing;
}

static ls_joint draw_joint(source *in, ls_joint joint) {
    if (draw_one_in(in, 2)) {
        joint.min = draw_between(in, -3, 0);
        joint.max = draw_between(in, 0, 3);
    }
    joint.speed = draw_sometimes(in, 0.5, 5, joint.speed);
    return joint;
}

static ls_turret_def draw_turret(source *in) {
    ls_turret_def def = ls_turret_defaults(in->planar);
    def.pivot = draw_vector(in, 2);
    def.muzzle = draw_vector(in, 4);
    def.forward.x = draw_one_in(in, 8) ? draw_between(in, -1, 1) : def.forward.x;
    def.yaw = draw_joint(in, def.yaw);
    def.pitch = draw_joint(in, def.pitch);
    return def;
}

#endif
