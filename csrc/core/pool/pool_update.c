/* An update screens its shots a block at a time, and flies exactly only those that are near
 * something. */
#include "../batch/lane_choice.h"
#include "../collision/surface_kind.h"
#include "exact_update.h"
#include "pool_store.h"
#include "screen_1.h"
#include "screen_2.h"
#include "screen_4.h"

/* Entries are compacted once more than one in this many is gone. */
#define ENTRIES_PER_GONE 8

/* The cells' pad allows for shots that are a little faster than in the last update. */
#define PAD_SAFETY 1.05

/* A second look, for a move whose corners prove nothing: a long one, or one off the grid. */
static bool is_clear_of_tiles(const lsi_tile_screen *tiles, const lsi_block *block, int at) {
    ls_vec3 middle = vec3(block->middle[0][at], block->middle[1][at], 0);
    if (!(block->near[at] & LSI_MAY_BE_CLEAR) && is_over_grid(tiles, middle)) {
        return false;
    }
    ls_vec3 half = vec3(fabs(block->half[0][at]), fabs(block->half[1][at]), 0);
    return !is_near_tile(tiles, middle, add(half, each(block->margin[at])));
}

static void update_block(lsi_screen *screen, lsi_screen_fn *screen_block, int first, int count) {
    lsi_frame *frame = &screen->frame;
    const lsi_entries entries = entries_from(frame->pool, first);
    const lsi_course *courses = courses_of(frame->pool);
    lsi_block block;
    screen_block(screen, first, count, &block);
    for (int i = 0; i < block.found.count; i++) {
        prefetch_course(&courses[entries.slot[block.found.at[i]]]);
    }
    for (int i = 0; i < block.found.count; i++) {
        int at = block.found.at[i], near = block.near[at];
        if (frame->tiles.grid && entries.due[at] > frame->ends &&
            is_clear_of_tiles(&frame->tiles, &block, at)) {
            near &= ~(LSI_NEAR_SURFACE | LSI_MAY_BE_CLEAR);
        }
        if (near) {
            lsi_update_exactly(frame, first + at, (unsigned)near);
        }
    }
}

/* Works out this update's step for each kind in use. Gives the largest stray. */
static double set_steps(lsi_screen *screen) {
    double most = 0;
    const ls_pool *pool = screen->frame.pool;
    screen->steps[LSI_GONE] = screen->steps[LSI_UNSCREENED] = (lsi_smooth_step){.keep = 1};
    screen->only_kind = LSI_GONE;
    for (int kind = LSI_FIRST_KIND; kind < LSI_POOL_KINDS; kind++) {
        if (pool->kind_users[kind] > 0) {
            const ls_projectile *projectile = pool->kinds[kind];
            lsi_shape own = shape_of(projectile), bouncing = surface_shape(&pool->def, projectile);
            screen->steps[kind] = lsi_smooth_step_for(projectile, screen->frame.dt);
            screen->steps[kind].stray += larger(outer_radius(&own), outer_radius(&bouncing));
            screen->only_kind = screen->only_kind == LSI_GONE ? kind : -1;
            most = larger(screen->steps[kind].stray, most);
        }
    }
    return most;
}

static lsi_screen_fn *widest_screening(const ls_pool *pool) {
    int width = lsi_lanes_up_to(pool->lanes).width;
    return width == 4 ? lsi_screen_4() : width == 2 ? lsi_screen_2() : lsi_screen_1();
}

/* An index and a grid cannot hold one, so only lists are looked into. */
static bool has_cast(const ls_surface *surface) {
    for (int i = 0; surface->kind == LS_SURFACE_LIST && i < surface->as.list.count; i++) {
        if (has_cast(&surface->as.list.parts[i])) {
            return true;
        }
    }
    return surface->kind == LS_SURFACE_CAST;
}

/* What shots have seen ahead of them no longer holds once the level changes. */
static void look_at_level(lsi_frame *frame) {
    ls_pool *pool = frame->pool;
    const ls_surface *surface = pool->def.surface;
    if (is_surface_screened(&pool->def)) {
        frame->tiles = surface ? tile_screen_of(surface->as.grid) : (lsi_tile_screen){.grid = NULL};
        return;
    }
    frame->can_look_ahead = !has_cast(surface);
    bool can_change = false;
    unsigned long revision = surface_revision(surface, &can_change);
    for (int i = 0; revision != pool->revision && i < pool->entries; i++) {
        lsi_entries entry = entries_from(pool, i);
        *entry.due = *entry.kind == LSI_GONE ? LSI_INFINITY : -LSI_INFINITY;
    }
    pool->revision = revision;
}

static bool are_sound(const ls_pool_targets *targets) {
    return targets->count == 0 || (targets->count > 0 && targets->count <= LS_MAX_POOL_COUNT &&
                                   targets->first && targets->hitboxes && targets->scratch);
}

ls_status ls_pool_update(ls_pool *pool, double dt, const ls_pool_targets *targets,
                         ls_events *events) {
    ls_pool_targets given = targets ? *targets : (ls_pool_targets){.count = 0};
    lsi_screen screen;
    lsi_frame *frame = &screen.frame;
    *frame = (lsi_frame){pool, dt, pool->clock + dt, .events = events};
    screen.widest = 0;
    if (!is_sane_size(dt) || !are_sound(&given)) {
        return LS_INVALID;
    }
    double stray = set_steps(&screen), pad = PAD_SAFETY * (pool->top_speed * dt + stray);
    if (!lsi_cells_build(&frame->cells, &given, dt, pad, pool->def.planar)) {
        return LS_INVALID;
    }
    if (pool->entries - pool->count > pool->entries / ENTRIES_PER_GONE) {
        lsi_pool_compact(pool);
    }
    look_at_level(frame);
    events->count = 0;
    lsi_pool_pad(pool);
    lsi_screen_fn *screen_block = widest_screening(pool);
    for (int first = 0; first < pool->entries; first += LSI_BLOCK) {
        update_block(&screen, screen_block, first, (int)smaller(pool->entries - first, LSI_BLOCK));
    }
    lsi_sort_events(events->items, events->count, dt);
    if (screen.widest > 0 && dt > 0) {
        pool->top_speed = larger(screen.widest - stray, 0) / dt;
    }
    /* Ages are differences of the clock, which is most exact when it is small. */
    pool->clock = pool->count > 0 ? frame->ends : 0;
    return frame->lost_events ? LS_OUT_OF_RANGE : LS_OK;
}
