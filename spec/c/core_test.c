/* The core as a game sees it: through leadshot.h alone. This is C99, and also compiles as C++. */
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "leadshot.h"

#define PI 3.14159265358979323846

static int faults;

static void expect(bool holds, const char *claim, int line) {
    if (!holds) {
        printf("core_test.c:%d: %s\n", line, claim);
        faults++;
    }
}

#define EXPECT(claim) expect(claim, #claim, __LINE__)

static bool is_near(double got, double wanted) {
    return fabs(got - wanted) <= 1e-9 * (1 + fabs(wanted));
}

static ls_vec3 vec(double x, double y, double z) {
    ls_vec3 vector = {x, y, z};
    return vector;
}

static bool is_at(ls_vec3 got, ls_vec3 wanted) {
    return is_near(got.x, wanted.x) && is_near(got.y, wanted.y) && is_near(got.z, wanted.z);
}

static ls_body body(ls_vec3 position, ls_vec3 velocity) {
    ls_body made = {position, velocity, {0, 0, 0}};
    return made;
}

static ls_target still(double x, double y, double z) {
    return ls_target_body(body(vec(x, y, z), vec(0, 0, 0)));
}

static const ls_vec3 ZERO = {0, 0, 0};
static const ls_body AT_ORIGIN = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}};

static ls_projectile_def thrown(double speed, double gravity) {
    ls_projectile_def def = ls_projectile_defaults();
    def.speed = speed;
    def.gravity.y = -gravity;
    return def;
}

static ls_projectile made_from(ls_projectile_def def) {
    ls_projectile projectile;
    EXPECT(ls_projectile_init(&projectile, &def) == LS_OK);
    return projectile;
}

static void leads_a_crossing_target(void) {
    ls_lead_result lead = ls_lead(ZERO, vec(40, 0, 0), vec(0, 3, 0), 5);
    EXPECT(lead.status == LS_OK && is_near(lead.time, 10));
    EXPECT(is_at(lead.direction, vec(0.8, 0.6, 0)));
    ls_aim_ahead_result ahead = ls_aim_ahead(ZERO, vec(40, 0, 0), vec(0, 3, 0), 5);
    EXPECT(is_near(ahead.lead_angle, asin(0.6)));
    EXPECT(is_at(ls_quat_rotate(ahead.rotation, vec(0, 0, 1)), lead.direction));
    EXPECT(ls_lead(ZERO, vec(40, 0, 0), vec(6, 0, 0), 5).status == LS_OUT_OF_RANGE);
}

static void predicts_a_landing(void) {
    ls_body ball = {{0, 15, 0}, {2, 10, 0}, {0, -10, 0}};
    ls_plane ground;
    EXPECT(ls_ground_plane(ball.acceleration, 0, &ground));
    ls_landing_result landing = ls_landing(ball, ground);
    EXPECT(is_near(landing.time, 3) && is_at(landing.point, vec(6, 0, 0)));
    EXPECT(!ls_ground_plane(vec(1, 1, 0), 0, &ground));
}

static void finds_both_arcs(void) {
    ls_projectile shell = made_from(thrown(20, 10));
    ls_target reachable = still(20, 0, 0), too_far = still(41, 0, 0);
    ls_shots found;
    EXPECT(ls_solutions(&shell, &AT_ORIGIN, &reachable, NULL, &found) == LS_OK);
    EXPECT(found.count == 2);
    EXPECT(is_near(found.shots[0].direction.y, sin(PI / 12)));
    EXPECT(is_near(found.shots[1].direction.y, sin(5 * PI / 12)));

    ls_shot shot = found.shots[1];
    EXPECT(ls_aim(&shell, &AT_ORIGIN, &too_far, NULL, &shot) == LS_OUT_OF_RANGE);
    EXPECT(shot.time == found.shots[1].time);
}

static void hits_under_an_engine(void) {
    ls_projectile_def def = thrown(30, 10);
    def.damping = 0.2;
    def.step = 0.125;
    EXPECT(ls_engine_named("love", &def.engine));
    ls_projectile shell = made_from(def);
    ls_aim_options options = ls_aim_defaults();
    options.mode = LS_AIM_TIME;
    options.value = 2;
    ls_target target = still(25, 3, 0);
    ls_shot shot;
    EXPECT(ls_aim(&shell, &AT_ORIGIN, &target, &options, &shot) == LS_OK);

    ls_vec3 position = shot.origin, velocity = shot.velocity;
    for (int step = 0; step < 16; step++) {
        double keep = 1 / (1 + def.step * def.damping);
        velocity = vec(velocity.x * keep, (velocity.y - 10 * def.step) * keep, 0);
        position = vec(position.x + def.step * velocity.x, position.y + def.step * velocity.y, 0);
    }
    EXPECT(is_at(position, vec(25, 3, 0)));
}

static void slows_in_air(void) {
    ls_projectile_def def = thrown(100, 0);
    def.quadratic_drag = ls_drag_from_terminal_speed(10, 1);
    ls_projectile pellet = made_from(def);
    ls_target target = still(0, 0, 100);
    ls_shot shot;
    EXPECT(ls_aim(&pellet, &AT_ORIGIN, &target, NULL, &shot) == LS_OK);
    EXPECT(fabs(shot.time - expm1(1)) < 1e-5);
}

static void follows_a_path(void) {
    const ls_vec3 corners[] = {{0, 8, 0}, {3, 8, 0}, {3, 0, 0}};
    double distances[4];
    ls_path path;
    EXPECT(ls_path_init(&path, corners, 3, false, distances) == LS_OK);
    EXPECT(is_near(ls_path_length(&path), 11));
    ls_projectile bolt = made_from(thrown(5, 0));
    ls_target creep = ls_target_path(&path, 7, 0);
    ls_shot shot;
    EXPECT(ls_aim(&bolt, &AT_ORIGIN, &creep, NULL, &shot) == LS_OK);
    EXPECT(is_near(shot.time, 1) && is_at(shot.point, vec(3, 4, 0)));
}

static void corrects_for_an_offset_barrel(void) {
    ls_turret_def def = ls_turret_defaults(false);
    def.muzzle = vec(0, 1, 0.5);
    ls_turret turret;
    EXPECT(ls_turret_init(&turret, &def) == LS_OK);
    ls_projectile bolt = made_from(thrown(10, 0));
    ls_target target = still(2, 0, 0), inside = still(0.5, 0, 0);
    ls_shot shot;
    EXPECT(ls_turret_aim(&turret, &bolt, &target, NULL, &shot) == LS_OK);
    EXPECT(is_near(shot.yaw, PI / 2) && is_near(shot.pitch, -PI / 6));
    EXPECT(ls_turret_aim(&turret, &bolt, &inside, NULL, &shot) == LS_TOO_CLOSE);
}

static void bounces_in_the_callers_memory(void) {
    ls_projectile ball = made_from(thrown(LS_UNSET, 10));
    ls_surface ground = ls_surface_ground(0), wall = ls_surface_box(vec(5, 0, -1), vec(5, 9, 1));
    ls_bounce_def bounce = ls_bounce_defaults();
    bounce.surface = &ground;
    bounce.restitution = 0.5;
    ls_state start = {{0, 20, 0}, {2, 0, 0}};
    size_t size = ls_flight_memory(&ball, &bounce);
    void *memory = malloc(size);
    ls_flight flight;
    EXPECT(ls_flight_init(&flight, &ball, start, &bounce, memory, size - 1) == LS_INVALID);
    EXPECT(ls_flight_init(&flight, &ball, start, &bounce, memory, size) == LS_OK);
    ls_contact contact;
    EXPECT(ls_flight_bounce(&flight, 1, &contact) == LS_OK && is_near(contact.time, 4));
    EXPECT(ls_flight_hit(&flight, &wall, 0, &contact) == LS_OK);
    EXPECT(is_at(contact.point, vec(5, 3.75, 0)) && is_at(contact.normal, vec(-1, 0, 0)));
    free(memory);
}

static void banks_round_a_screen(void) {
    const ls_projectile bullet = made_from(thrown(100, 0));
    const ls_target target = still(100, 0, 0);
    const ls_surface parts[] = {ls_surface_box(vec(45, -100, -100), vec(55, 20, 100)),
                                ls_surface_plane(vec(0, 50, 0), vec(0, -1, 0))};
    const ls_surface room = ls_surface_list(parts, 2);
    ls_bank bank = ls_bank_defaults();
    ls_aim_options options = ls_aim_defaults();
    options.bank = &bank;
    ls_shot shot;
    EXPECT(ls_aim(&bullet, &AT_ORIGIN, &target, &options, &shot) == LS_INVALID);
    bank.surface = &room;
    EXPECT(ls_aim(&bullet, &AT_ORIGIN, &target, &options, &shot) == LS_OK);
    EXPECT(shot.bounces == 1 && is_at(shot.direction, vec(sqrt(0.5), sqrt(0.5), 0)));
    bank.most = 0;
    EXPECT(ls_aim(&bullet, &AT_ORIGIN, &target, &options, &shot) == LS_BLOCKED);
}

static void aims_many_at_once(void) {
    struct tower {
        int health;
        ls_body body;
    } towers[] = {{100, AT_ORIGIN}, {50, body(vec(60, 0, 0), ZERO)}};
    const ls_target creeps[] = {still(50, 0, 0), still(0, 30, 0)};
    ls_shooters shooters = {&towers[0].body, 2, sizeof *towers};
    ls_targets targets = {creeps, 2};
    ls_projectile bolt = made_from(thrown(10, 0));
    ls_pick picks[2];
    EXPECT(ls_soonest(&bolt, shooters, targets, NULL, picks) == LS_OK);
    EXPECT(picks[0].index == 1 && is_near(picks[0].time, 3));
    EXPECT(picks[1].index == 0 && is_near(picks[1].time, 1));

    ls_shot shots[2];
    ls_status statuses[2];
    EXPECT(ls_aim_many(&bolt, shooters, targets, NULL, shots, statuses) == LS_OK);
    EXPECT(statuses[1] == LS_OK && is_near(shots[1].time, hypot(6, 3)));
}

static void refuses_misuse(void) {
    ls_projectile_def def = thrown(10, NAN);
    ls_projectile shell;
    EXPECT(ls_projectile_init(&shell, &def) == LS_INVALID);
    const char *complaint = ls_projectile_check(&def);
    EXPECT(complaint && strstr(complaint, "gravity"));
    EXPECT(!ls_engine_named("no such engine", &def.engine));

    shell = made_from(thrown(10, 10));
    ls_target target = still(2 * LS_LARGEST, 0, 0);
    ls_shot shot;
    EXPECT(ls_aim(&shell, &AT_ORIGIN, &target, NULL, &shot) == LS_INVALID);
    EXPECT(ls_lead(ZERO, vec(1, 0, 0), ZERO, -1).status == LS_INVALID);
    EXPECT(strcmp(ls_status_name(LS_OUT_OF_RANGE), "out_of_range") == 0);
}

static jmp_buf escape;

static ls_vec3 leaves_once(void *context, double time) {
    int *calls_left = (int *)context;
    if (--*calls_left == 0) {
        longjmp(escape, 1);
    }
    return vec(40, 3 * time, 0);
}

static void survives_a_longjmp(void) {
    static int calls_left = 5;
    const ls_projectile bolt = made_from(thrown(5, 0));
    const ls_target target = ls_target_function(leaves_once, &calls_left);
    ls_shot shot;
    (void)setjmp(escape);
    EXPECT(ls_aim(&bolt, &AT_ORIGIN, &target, NULL, &shot) == LS_OK);
    EXPECT(calls_left < 0 && is_near(shot.time, 10));
}

int main(void) {
    void (*const tests[])(void) = {
        leads_a_crossing_target,
        predicts_a_landing,
        finds_both_arcs,
        hits_under_an_engine,
        slows_in_air,
        follows_a_path,
        corrects_for_an_offset_barrel,
        bounces_in_the_callers_memory,
        banks_round_a_screen,
        aims_many_at_once,
        refuses_misuse,
        survives_a_longjmp,
    };
    int passed = 0, failed = 0;
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        faults = 0;
        tests[i]();
        passed += faults == 0;
        failed += faults != 0;
    }
    printf("%d passed, %d failed\n", passed, failed);
    return failed != 0;
}
