/* Calls each of the core's entry points on drawn input, and aborts at a broken promise. */
#ifndef SPEC_EXERCISE_H
#define SPEC_EXERCISE_H

#include "exercise_pool.h"

static void exercise_lead(scene *world, record *out) {
    ls_body ball = draw_body(world->in);
    ls_vec3 from = draw_vector(world->in, 50);
    double speed = draw_between(world->in, 0, 30);
    ls_lead_result lead = ls_lead(from, ball.position, ball.velocity, speed);
    ls_aim_ahead_result ahead = ls_aim_ahead(from, ball.position, ball.velocity, speed);
    REQUIRE(lead.status == ahead.status);
    if (note_status(out, lead.status)) {
        note_direction(out, lead.direction);
        note_rotation(out, ahead.rotation);
        note_vector(out, (ls_vec3){lead.time, ahead.lead_angle, 0});
    }
    ls_landing_result landing = ls_landing(ball, (ls_plane){from, draw_vector(world->in, 1)});
    if (note_status(out, landing.status)) {
        note_vector(out, landing.point);
        note(out, landing.time);
    }
    double angle;
    if (note_status(out, ls_offset_angle(from.x, speed, &angle))) {
        note(out, angle);
    }
}

/* These have no status to refuse with, so their input is kept within the stated limit. */
static double bounded(double number) {
    return fabs(number) <= LS_LARGEST ? number : 0;
}

static ls_quat bounded_quat(source *in) {
    ls_quat drawn = draw_quat(in);
    return (ls_quat){bounded(drawn.x), bounded(drawn.y), bounded(drawn.z), bounded(drawn.w)};
}

static void exercise_quat(scene *world, record *out) {
    ls_quat first = bounded_quat(world->in);
    ls_quat second = bounded_quat(world->in);
    ls_vec3 from = {first.x, first.y, first.z}, to = {second.x, second.y, second.z};
    note_rotation(out, ls_quat_angle_axis(first.w, to));
    note_rotation(out, ls_quat_look_rotation(from, to));
    note_rotation(out, ls_quat_from_to(from, to));
    note_rotation(out, ls_quat_euler(first.x, first.y, first.z));
    note_rotation(out, ls_quat_slerp(first, second, second.w));
    note_rotation(out, ls_quat_rotate_towards(first, second, fabs(second.w)));
    ls_quat unit = ls_quat_normalized(first);
    note_rotation(out, ls_quat_multiply(ls_quat_inverse(unit), ls_quat_normalized(second)));
    note(out, ls_quat_angle_to(first, second));
    note(out, ls_quat_to_angle_axis(first, &from));
    note_direction(out, from);
}

static void exercise_aim(scene *world, record *out) {
    const ls_projectile *projectile = scene_projectile(world);
    ls_body shooter = draw_body(world->in);
    ls_target target = scene_target(world);
    ls_aim_options options = scene_options(world);
    ls_state state;
    if (note_status(out, ls_target_at(&target, draw_between(world->in, 0, 10), &state))) {
        note_vector(out, state.position);
        note_vector(out, state.velocity);
    }
    ls_shots found = {0};
    if (projectile && draw_one_in(world->in, 4)) {
        note_solutions(out, ls_solutions(projectile, &shooter, &target, &options, &found), &found);
    } else if (projectile) {
        ls_status status = ls_aim(projectile, &shooter, &target, &options, found.shots);
        note_aim(out, status, found.shots);
        REQUIRE(status == LS_INVALID || ls_aim_check(projectile, &options) == NULL);
        REQUIRE(status != LS_OK || found.shots->bounces <= (options.bank ? options.bank->most : 0));
        REQUIRE(projectile->def.work_limit > 0 || !(found.shots->has & LS_SHOT_PARTIAL));
    }
}

static void exercise_turret(scene *world, record *out) {
    source *in = world->in;
    ls_turret_def def = draw_turret(in);
    ls_turret turret;
    if (!note_status(out, ls_turret_init(&turret, &def))) {
        REQUIRE(ls_turret_check(&def) != NULL);
        return;
    }
    ls_body mount = draw_body(in);
    ls_turret_base base = {mount.position, draw_quat(in), mount.velocity, {0, 0, 0}};
    base.angular_velocity = draw_one_in(in, 3) ? draw_spin(in, 1) : base.angular_velocity;
    note_status(out, ls_turret_place(&turret, &base));
    ls_vec3 numbers = draw_vector(in, 7);
    note_status(out, ls_turret_set_angles(&turret, (ls_angles){numbers.x, numbers.z}));
    ls_turret_turn(&turret, draw_between(in, 0, 1), (ls_angles){numbers.y, numbers.x});
    ls_angles angles = turret.angles;
    note_status(out, ls_turret_point_at(&turret, draw_vector(in, 50), &angles));
    ls_muzzle muzzle = ls_turret_muzzle(&turret, angles, 1);
    note_vector(out, muzzle.position);
    note_direction(out, muzzle.direction);
    ls_quat yaw, pitch;
    ls_turret_rotations(&turret, angles, &yaw, &pitch);
    note_rotation(out, ls_quat_multiply(yaw, pitch));

    const ls_projectile *shell = scene_projectile(world);
    ls_target target = scene_target(world);
    ls_aim_options options = scene_options(world);
    options.slew = draw_one_in(in, 4);
    ls_shots found = {0};
    if (shell && draw_one_in(in, 4)) {
        note_solutions(out, ls_turret_solutions(&turret, shell, &target, &options, &found), &found);
    } else if (shell && draw_one_in(in, 4)) {
        note_status(out,
                    ls_turret_soonest(&turret, shell, (ls_targets){&target, 1}, &options).status);
    } else if (shell) {
        note_aim(out, ls_turret_aim(&turret, shell, &target, &options, found.shots), found.shots);
    }
}

static void exercise_flight(scene *world, record *out) {
    source *in = world->in;
    ls_flight *flight = scene_flight(world);
    if (!flight) {
        return;
    }
    ls_vec3 points[5];
    if (note_status(out, ls_flight_points(flight, draw_between(in, 0, 3), 1, 5, points))) {
        note_vector(out, points[4]);
    }
    ls_state state;
    if (note_status(out, ls_flight_at(flight, draw_between(in, 0, 20), &state))) {
        note_vector(out, state.position);
        note_vector(out, state.velocity);
    }
    int count = 0;
    double duration = draw_between(in, 0, 9);
    if (note_status(
            out, ls_flight_outline(flight, duration, draw_between(in, 0, 2), points, 5, &count))) {
        note_vector(out, points[count < 5 ? count - 1 : 4]);
    }
    ls_contact contact;
    const ls_surface *surface = scene_surface(world);
    note_contact(out, ls_flight_hit(flight, surface, draw_sometimes(in, 0, 2, LS_UNSET), &contact),
                 &contact);
    note_contact(out, ls_flight_bounce(flight, (int)(draw_byte(in) % 8) - 1, &contact), &contact);

    ls_moment moment;
    if (note_status(out, ls_flight_apex(flight, &moment))) {
        note_vector(out, moment.point);
    }
    ls_catcher catcher = {.position = draw_vector(in, 50)};
    catcher.speed = draw_between(in, 0, 30);
    catcher.reaction = draw_sometimes(in, 0, 1, 0);
    catcher.reach = draw_sometimes(in, 0, 3, 0);
    catcher.high = draw_sometimes(in, 0, 5, 0);
    if (note_status(out, ls_flight_catch(flight, &catcher, &moment))) {
        note_vector(out, moment.point);
    }
    ls_target target = scene_target(world);
    ls_approach approach;
    if (note_status(out, ls_flight_closest_approach(flight, &target, &approach))) {
        note_vector(out, (ls_vec3){approach.distance, approach.time, 0});
    }
}

static void exercise_batch(scene *world, record *out) {
    const ls_projectile *projectile = scene_projectile(world);
    ls_aim_options options = draw_one_in(world->in, 2) ? scene_options(world) : ls_aim_defaults();
    ls_body shooter = draw_body(world->in);
    ls_targets targets = scene_targets(world);
    size_t count = targets.count;
    ls_shot *shots = scene_memory(world, count * sizeof *shots);
    ls_status *statuses = scene_memory(world, count * sizeof *statuses);
    ls_shooters shooters = {&shooter, 1, 0};
    if (!projectile || ls_aim_many(projectile, shooters, targets, &options, shots, statuses)) {
        return;
    }
    size_t soonest = LS_NO_TARGET;
    double least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        /* A flight remembers the work that was done on it, so a second call gets further. */
        bool is_spent = statuses[i] == LS_OK ? shots[i].has & LS_SHOT_PARTIAL
                                             : statuses[i] == LS_NO_CONVERGENCE;
        if (is_spent && targets.first[i].kind == LS_TARGET_FLIGHT) {
            return;
        }
        ls_shot alone;
        REQUIRE(ls_aim(projectile, &shooter, &targets.first[i], &options, &alone) == statuses[i]);
        if (note_status(out, statuses[i])) {
            note_shot(out, &shots[i]);
            REQUIRE(alone.time == shots[i].time && alone.velocity.x == shots[i].velocity.x);
            double until_hit = alone.delay - options.delay + alone.time;
            soonest = until_hit < least ? i : soonest;
            least = fmin(until_hit, least);
        }
    }
    ls_pick pick;
    if (note_status(out, ls_soonest(projectile, shooters, targets, &options, &pick))) {
        /* The targets share a `work_limit`, so the soonest may go untried. */
        bool is_best_tried = projectile->def.work_limit > 0 &&
                             (pick.status == LS_OK ? statuses[pick.index] == LS_OK
                                                   : pick.status == LS_NO_CONVERGENCE);
        REQUIRE(pick.index == soonest || pick.status == LS_INVALID || is_best_tried);
    }
}

static void exercise_splash(scene *world, record *out) {
    source *in = world->in;
    const ls_projectile *projectile = scene_projectile(world);
    ls_aim_options options = draw_one_in(in, 3) ? scene_options(world) : ls_aim_defaults();
    options.planar = in->planar;
    ls_body shooter = draw_body(in);
    ls_targets targets = scene_targets(world);
    double *weights = scene_memory(world, targets.count * sizeof *weights);
    for (size_t i = 0; i < targets.count; i++) {
        weights[i] = draw_between(in, -1, 3);
    }
    ls_blast blast = {.radius = draw_between(in, 1, 40)};
    blast.weights = draw_one_in(in, 2) ? weights : NULL;
    size_t *caught = scene_memory(world, targets.count * sizeof *caught);
    ls_turret_def def = draw_turret(in);
    ls_turret turret;
    bool has_turret = draw_one_in(in, 3) && ls_turret_init(&turret, &def) == LS_OK;
    if (!projectile) {
        return;
    }
    ls_burst burst;
    ls_status status =
        has_turret ? ls_turret_splash(&turret, projectile, targets, blast, &options, &burst, caught)
                   : ls_splash(projectile, &shooter, targets, blast, &options, &burst, caught);
    if (note_status(out, status)) {
        note_shot(out, &burst.shot);
        note(out, burst.total);
        REQUIRE(burst.total > 0 && burst.count > 0 && burst.count <= targets.count);
        for (size_t i = 0; i < burst.count; i++) {
            REQUIRE(caught[i] < targets.count && (i == 0 || caught[i - 1] < caught[i]));
        }
    }
}

static double length_of(ls_vec3 vector) {
    return hypot(hypot(vector.x, vector.y), vector.z);
}

static void exercise_homing(scene *world, record *out) {
    source *in = world->in;
    ls_homing homing = draw_homing(in);
    ls_state missile = {.position = draw_vector(in, 50)};
    missile.velocity = draw_vector(in, 30);
    ls_target target = scene_target(world);
    ls_vec3 velocity;
    double dt = draw_between(in, 0, 0.5);
    if (note_status(out, ls_homing_steer(&homing, missile, &target, dt, &velocity))) {
        note_vector(out, velocity);
        double speed = length_of(missile.velocity);
        REQUIRE(ls_homing_check(&homing) == NULL);
        REQUIRE(fabs(length_of(velocity) - speed) <= 1e-9 * speed + 1e-300);
    }
}

static void exercise_tracker(scene *world, record *out) {
    ls_body swing = draw_body(world->in);
    const ls_tracker *tracker = scene_tracker(world, &swing);
    if (!tracker) {
        return;
    }
    double time = fabs(bounded(draw_between(world->in, 0, 10)));
    ls_target target = ls_target_tracker(tracker);
    ls_state state;
    if (note_status(out, ls_target_at(&target, time, &state))) {
        note_vector(out, state.position);
        note_vector(out, state.velocity);
    }
    note(out, ls_tracker_error(tracker, time));
    note(out, ls_tracker_noise(tracker));
    REQUIRE(ls_tracker_error(tracker, time) >= 0 && ls_tracker_noise(tracker) >= 0);
}

static void exercise_air(scene *world, record *out) {
    ls_drag_curve curve = scene_drag_curve(world);
    if (ls_drag_curve_check(&curve) == NULL) {
        note(out, ls_drag_curve_at(&curve, fabs(bounded(draw_between(world->in, 0, 900)))));
    }
    const ls_projectile *projectile = scene_projectile(world);
    double height = draw_sometimes(world->in, -50, 50, 0);
    ls_range range;
    if (projectile && note_status(out, ls_max_range(projectile, height, &range))) {
        note_vector(out, (ls_vec3){range.distance, range.elevation, 0});
        REQUIRE(fabs(range.elevation) < 1.5708);
    }
}

/* The small functions that the rest are set up with. */
static void exercise_helpers(scene *world, record *out) {
    source *in = world->in;
    ls_engine engine;
    const char *name = ls_engine_name((int)(draw_byte(in) % 16) - 1);
    REQUIRE(!name || ls_engine_named(name, &engine));
    REQUIRE(ls_status_name((ls_status)(draw_byte(in) % 12)) != NULL);
    ls_vec3 gravity = draw_one_in(in, 2) ? draw_vector(in, 10) : (ls_vec3){0, -10, 0};
    ls_plane ground;
    if (ls_ground_plane(gravity, bounded(draw_between(in, -50, 50)), &ground)) {
        note_direction(out, ground.normal);
    }
    note(out, ls_surface_check(scene_surface(world), gravity) == NULL);
    const ls_projectile *projectile = scene_projectile(world);
    note(out, projectile && ls_launch_check(projectile, draw_vector(in, 500)) == NULL);
}

static const struct {
    const char *name;
    void (*run)(scene *world, record *out);
} EXERCISES[] = {
    {"lead", exercise_lead},     {"quat", exercise_quat},       {"aim", exercise_aim},
    {"turret", exercise_turret}, {"flight", exercise_flight},   {"batch", exercise_batch},
    {"splash", exercise_splash}, {"homing", exercise_homing},   {"tracker", exercise_tracker},
    {"air", exercise_air},       {"helpers", exercise_helpers}, {"pool", exercise_pool}};

#define EXERCISE_COUNT (sizeof EXERCISES / sizeof *EXERCISES)

static void exercise(size_t kind, source *in, record *out) {
    scene world = {.in = in};
    EXERCISES[kind].run(&world, out);
    scene_free(&world);
}

#endif
