/* Runs a pool for some frames, adding, removing and moving its shots in between. */
#ifndef SPEC_EXERCISE_POOL_H
#define SPEC_EXERCISE_POOL_H

#include "record.h"
#include "scene.h"

/* False if it is refused. */
static bool scene_pool(scene *world, ls_pool *pool, int capacity) {
    source *in = world->in;
    ls_pool_def def = ls_pool_defaults();
    def.projectile = scene_projectile(world);
    def.planar = in->planar;
    def.pierce = (int)(draw_byte(in) % 3);
    def.surface = draw_one_in(in, 3) ? NULL : scene_surface(world);
    if (def.surface && draw_one_in(in, 2)) {
        ls_bounce_def *bounce = scene_memory(world, sizeof *bounce);
        *bounce = draw_bounce(in);
        def.bounce = bounce;
    } else if (draw_one_in(in, 3)) {
        ls_homing *homing = scene_memory(world, sizeof *homing);
        *homing = draw_homing(in);
        def.homing = homing;
    }
    if (!def.projectile || ls_pool_check(&def)) {
        return false;
    }
    void *memory = scene_memory(world, ls_pool_memory(&def, capacity));
    REQUIRE(ls_pool_init(pool, &def, memory, capacity) == LS_OK);
    return true;
}

/* Half of them head for a target, so that some hit. */
static void add_shot(source *in, ls_pool *pool, const ls_projectile *other, ls_targets targets) {
    ls_pool_shot shot = {.origin = draw_vector(in, 50)};
    shot.velocity = draw_vector(in, 60);
    shot.target = draw_byte(in) % (2 * (unsigned)targets.count + 1);
    ls_state aimed_at;
    if (shot.target > 0 && shot.target <= targets.count &&
        ls_target_at(&targets.first[shot.target - 1], 0, &aimed_at) == LS_OK) {
        ls_vec3 to = aimed_at.position, way = shot.velocity;
        shot.origin = (ls_vec3){to.x - way.x / 8, to.y - way.y / 8, to.z - way.z / 8};
    }
    shot.direction = draw_one_in(in, 4) ? draw_vector(in, 1) : shot.direction;
    shot.delay = draw_sometimes(in, 0, 1, 0);
    shot.projectile = draw_one_in(in, 4) ? other : NULL;
    shot.owner = draw_byte(in) % 16;
    int before = ls_pool_count(pool);
    ls_pool_ticket ticket;
    ls_status status = ls_pool_add(pool, &shot, &ticket);
    REQUIRE(ls_pool_count(pool) == before + (status == LS_OK));
    REQUIRE(status != LS_INVALID || ls_pool_shot_check(pool, &shot) != NULL);
    REQUIRE(status != LS_OK || (ticket.slot >= 0 && ticket.slot < pool->capacity));
}

static void update_pool(ls_pool *pool, double dt, const ls_pool_targets *targets, ls_events *events,
                        record *out) {
    int left = ls_pool_count(pool);
    ls_status status = ls_pool_update(pool, dt, targets, events);
    if (!note_status(out, status)) {
        REQUIRE(status != LS_INVALID || ls_pool_count(pool) == left);
        return;
    }
    double latest = 0;
    for (const ls_event *event = events->items; event < events->items + events->count; event++) {
        REQUIRE(event->contact.time >= latest && event->contact.time <= dt);
        REQUIRE(event->kind != LS_EVENT_TARGET || event->index < targets->count);
        if (event->kind != LS_EVENT_EXPIRED) {
            note_contact(out, LS_OK, &event->contact);
        }
        note_vector(out, event->contact.point);
        latest = event->contact.time;
        left -= event->gone;
    }
    REQUIRE(ls_pool_count(pool) == left);
}

static void note_pool(const ls_pool *pool, double id, record *out) {
    ls_state states[3];
    int cursor = 0, total = 0;
    for (int count; (count = ls_pool_states(pool, &cursor, states, 3)) > 0; total += count) {
        note_vector(out, states[count - 1].position);
        note_vector(out, states[0].velocity);
    }
    REQUIRE(total <= ls_pool_count(pool));
    if (ls_pool_get(pool, id, states)) {
        note_vector(out, states[0].position);
    }
}

static void exercise_pool(scene *world, record *out) {
    source *in = world->in;
    ls_pool pool;
    if (!scene_pool(world, &pool, 1 + (int)(draw_byte(in) % 12))) {
        return;
    }
    const ls_projectile *other = scene_projectile(world);
    ls_targets list = scene_targets(world);
    ls_pool_targets targets = {list.first, (int)list.count, .share_hitbox = draw_one_in(in, 2)};
    size_t hitbox_count = targets.share_hitbox ? 1 : list.count;
    ls_surface *hitboxes = scene_memory(world, hitbox_count * sizeof *hitboxes);
    for (size_t i = 0; i < hitbox_count; i++) {
        hitboxes[i] = *scene_hitbox(world);
    }
    targets.hitboxes = hitboxes;
    targets.scratch = scene_memory(world, ls_pool_scratch(targets.count));
    ls_events events = {.room = draw_one_in(in, 8) ? 1 : 64};
    events.items = scene_memory(world, (size_t)events.room * sizeof *events.items);

    for (int frame = 0; frame < 5; frame++) {
        for (unsigned count = draw_byte(in) % 4; count > 0; count--) {
            add_shot(in, &pool, other, list);
        }
        double dt = draw_between(in, 0, 1);
        update_pool(&pool, dt, draw_one_in(in, 8) ? NULL : &targets, &events, out);
        note_pool(&pool, floor(draw_between(in, 0, 8)), out);
        unsigned change = draw_byte(in) % 16;
        if (change < 3) {
            note(out, ls_pool_remove(&pool, floor(draw_between(in, 0, 8))));
        } else if (change < 6) {
            int capacity = pool.capacity + (int)(draw_byte(in) % 4);
            void *memory = scene_memory(world, ls_pool_memory(&pool.def, capacity));
            REQUIRE(ls_pool_move(&pool, memory, capacity) == LS_OK);
        } else if (change == 6) {
            ls_pool_clear(&pool);
        }
    }
}

#endif
