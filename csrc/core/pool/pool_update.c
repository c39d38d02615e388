/* An update screens its shots a block at a time. After the pass of screen.h, it lists those whose
 * move is over a tile, or passes the proxy of a target in its cell. Only they are flown exactly.
 * Which shots those are is random, so these loops count instead of branching. */
#include "../batch/lane_choice.h"
#include "../collision/surface_kind.h"
#include "exact_update.h"
#include "pool_store.h"
#include "screen_1.h"
#include "screen_2.h"
#include "screen_4.h"

#if defined(__GNUC__)
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) ((void)(address))
#endif

/* Entries are swept once this share of them is gone. */
#define GONE_SHARE 6

/* The cells' pad allows for shots that are a little faster than in the last update. */
#define PAD_SAFETY 1.05

/* Places in a block, with room for one more than it holds. */
typedef struct shortlist {
    int count;
    int at[LSI_BLOCK + 1];
} shortlist;

/* Shots, each with the rest of a list of targets to go through. */
typedef struct pairings {
    shortlist shots;
    int link[LSI_BLOCK + 1];
} pairings;

LSI_INLINE ls_vec3 block_vector(double (*parts)[LSI_BLOCK], int at, bool is_flat) {
    return vec3(parts[0][at], parts[1][at], is_flat ? 0 : parts[2][at]);
}

static void list_near_tiles(const lsi_frame *frame, lsi_block *block, const int *kinds, int count,
                            shortlist *found) {
    const int *tiles = frame->tiles.grid ? frame->tiles.grid->def.tiles : NULL;
    int listed = 0;
    for (int at = 0; at < count; at++) {
        unsigned near = block->near[at];
        if (tiles) {
            /* A tile that is not empty has its top bit set once it is negated. */
            unsigned negated = (0U - (unsigned)tiles[block->tiles[0][at]]) |
                               (0U - (unsigned)tiles[block->tiles[1][at]]) |
                               (0U - (unsigned)tiles[block->tiles[2][at]]) |
                               (0U - (unsigned)tiles[block->tiles[3][at]]);
            near |= (negated >> 31) * LSI_NEAR_SURFACE;
            block->near[at] = near;
        }
        found->at[listed] = at;
        listed += (near != 0) & (kinds[at] != LSI_GONE);
    }
    found->count = listed;
}

/* Each round tries one target for every shot that has any left. */
LSI_INLINE void try_proxies(const lsi_target_cells *cells, lsi_block *block, pairings *pairs,
                            shortlist *found, bool is_flat) {
    int listed = found->count;
    for (int count = pairs->shots.count, left = 0; count > 0; count = left, left = 0) {
        for (int i = 0; i < count; i++) {
            int at = pairs->shots.at[i];
            lsi_link link = cells->links[pairs->link[i]];
            unsigned near = block->near[at];
            bool passes =
                passes_proxy(&cells->proxies[link.target], block_vector(block->middle, at, is_flat),
                             block_vector(block->half, at, is_flat), block->margin[at], is_flat);
            unsigned only =
                near & LSI_NEAR_TARGET ? 0 : (unsigned)(link.target + 1) * LSI_ONLY_TARGET;
            unsigned change = near ^ (near % LSI_ONLY_TARGET | LSI_NEAR_TARGET | only);
            block->near[at] = near ^ (change & (0U - passes));
            found->at[listed] = at;
            listed += passes & (near == 0);
            pairs->shots.at[left] = at;
            pairs->link[left] = link.next;
            left += link.next != 0;
        }
    }
    found->count = listed;
}

/* `heads` is NULL to pair every shot with the large targets. */
LSI_INLINE void list_near_targets(const lsi_frame *frame, const int *heads, lsi_block *block,
                                  const int *kinds, int count, shortlist *found) {
    pairings pairs;
    int listed = 0;
    for (int at = 0; at < count; at++) {
        int link = heads ? heads[block->cell[at]] : frame->cells.large;
        pairs.shots.at[listed] = at;
        pairs.link[listed] = link;
        listed += (link != 0) & (kinds[at] != LSI_GONE);
    }
    pairs.shots.count = listed;
    frame->pool->def.planar ? try_proxies(&frame->cells, block, &pairs, found, true)
                            : try_proxies(&frame->cells, block, &pairs, found, false);
}

/* For a move that is too long for the corners of its box to tell. */
static bool is_clear_of_tiles(const lsi_frame *frame, lsi_block *block, int at) {
    ls_vec3 half = block_vector(block->half, at, true);
    half = add(vec3(fabs(half.x), fabs(half.y), 0), each(block->margin[at]));
    return frame->tiles.grid &&
           !is_near_tile(&frame->tiles, block_vector(block->middle, at, true), half);
}

static void update_block(lsi_screen *screen, lsi_screen_fn *first_pass, int first, int count) {
    lsi_frame *frame = &screen->frame;
    const lsi_entries entries = entries_from(frame->pool, first);
    lsi_block block;
    shortlist found;
    first_pass(screen, first, count, &block);
    list_near_tiles(frame, &block, entries.kind, count, &found);
    if (frame->cells.heads) {
        list_near_targets(frame, frame->cells.heads, &block, entries.kind, count, &found);
    }
    if (frame->cells.large) {
        list_near_targets(frame, NULL, &block, entries.kind, count, &found);
    }
    for (int i = 0; i < found.count; i++) {
        const lsi_course *course = &courses_of(frame->pool)[entries.slot[found.at[i]]];
        PREFETCH(course);
        PREFETCH(&course->leg.start.velocity);
        PREFETCH(&course->leg.pieces);
    }
    for (int i = 0; i < found.count; i++) {
        int at = found.at[i];
        unsigned near = block.near[at];
        if ((near & LSI_MAY_BE_CLEAR) && entries.due[at] > frame->ends &&
            is_clear_of_tiles(frame, &block, at)) {
            near &= ~(unsigned)(LSI_NEAR_SURFACE | LSI_MAY_BE_CLEAR);
        }
        if (near) {
            lsi_update_exactly(frame, first + at, near);
        }
    }
}

static void set_strides(lsi_screen *screen) {
    const ls_pool *pool = screen->frame.pool;
    screen->strides[LSI_GONE] = screen->strides[LSI_UNSCREENED] = (lsi_stride){.keep = 1};
    screen->only_kind = LSI_GONE;
    for (int kind = LSI_FIRST_KIND; kind < LSI_POOL_KINDS; kind++) {
        if (pool->kind_users[kind] > 0) {
            const ls_projectile *projectile = pool->kinds[kind];
            lsi_shape own = shape_of(projectile), bouncing = surface_shape(&pool->def, projectile);
            screen->strides[kind] = lsi_stride_for(projectile, screen->frame.dt);
            screen->strides[kind].stray += larger(outer_radius(&own), outer_radius(&bouncing));
            screen->only_kind = screen->only_kind == LSI_GONE ? kind : -1;
        }
    }
}

static lsi_screen_fn *first_pass_for(const ls_pool *pool) {
    int width = lsi_lanes_up_to(pool->lanes).width;
    return width == 4 ? lsi_screen_4() : width == 2 ? lsi_screen_2() : lsi_screen_1();
}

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
    if (!is_sane_size(dt) || !are_sound(&given) ||
        !lsi_cells_build(&frame->cells, &given, dt, PAD_SAFETY * pool->top_speed * dt,
                         pool->def.planar)) {
        return LS_INVALID;
    }
    if (pool->entries - pool->count > pool->entries / GONE_SHARE) {
        lsi_pool_sweep(pool);
    }
    look_at_level(frame);
    set_strides(&screen);
    events->count = 0;
    lsi_pool_pad(pool);
    lsi_screen_fn *first_pass = first_pass_for(pool);
    for (int first = 0; first < pool->entries; first += LSI_BLOCK) {
        update_block(&screen, first_pass, first, (int)smaller(pool->entries - first, LSI_BLOCK));
    }
    lsi_sort_events(events->items, events->count, dt);
    pool->top_speed = screen.widest > 0 && dt > 0 ? screen.widest / dt : pool->top_speed;
    /* Ages are differences of the clock, which is most exact when it is small. */
    pool->clock = pool->count > 0 ? frame->ends : 0;
    return frame->lost_events ? LS_OUT_OF_RANGE : LS_OK;
}
