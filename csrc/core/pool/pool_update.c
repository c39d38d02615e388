/* An update screens its shots a block at a time. The first pass moves each along its smooth path,
 * and lists, with few branches, those whose move is near a tile or in a cell that has targets. The
 * second tests those moves against the targets' proxies. Only what is left is flown exactly. */
#include "../collision/surface_kind.h"
#include "exact_update.h"
#include "pool_store.h"
#include "smooth_path.h"

#define BLOCK 256

/* Entries are swept once this share of them is gone. */
#define GONE_SHARE 8

/* The cells' pad allows for shots that are a little faster than in the last update. */
#define PAD_SAFETY 1.05

/* A shot's move in this update, and what the first pass made of it. */
typedef struct suspect {
    ls_vec3 middle, half_move;
    double margin;
    int place;
    int link; /* the first of its cell's list */
    unsigned near;
} suspect;

typedef struct screening {
    lsi_frame frame;
    lsi_stride strides[LSI_POOL_KINDS]; /* with the shot's own size in the stray */
    double widest; /* the furthest that a shot gets from its midpoint, along any axis */
} screening;

/* `is_flat` is a constant at each call, so that 2D pays nothing for z. */
LSI_INLINE int screen_block(screening *screen, int first, int last, bool is_flat, suspect *found) {
    /* Copies, which the compiler knows that no store to an entry changes. */
    const lsi_target_cells cells = screen->frame.cells;
    const lsi_tile_screen tiles = screen->frame.tiles;
    const double ends = screen->frame.ends, furthest = LSI_CELL_BIAS / cells.per_length;
    lsi_entry *entries = entries_of(screen->frame.pool);
    double top = 0;
    int count = 0;
    for (int place = first; place < last; place++) {
        lsi_entry *entry = &entries[place];
        const lsi_stride *stride = &screen->strides[entry->kind];
        ls_vec3 position = entry->state.position, velocity = entry->state.velocity;
        ls_vec3 half = scaled(add_scaled(stride->fall, velocity, stride->coast), 0.5);
        ls_vec3 middle = add(position, half);
        double speed = fabs(velocity.x) + fabs(velocity.y);
        entry->state.position.x = middle.x + half.x;
        entry->state.position.y = middle.y + half.y;
        entry->state.velocity.x = velocity.x * stride->keep + stride->gain.x;
        entry->state.velocity.y = velocity.y * stride->keep + stride->gain.y;
        if (is_flat) {
            middle.z = half.z = 0;
        } else {
            speed += fabs(velocity.z);
            entry->state.position.z = middle.z + half.z;
            entry->state.velocity.z = velocity.z * stride->keep + stride->gain.z;
        }
        double margin = stride->stray + stride->stray_by_speed * speed;
        ls_vec3 extent = vec3(fabs(half.x) + margin, fabs(half.y) + margin, fabs(half.z) + margin);

        unsigned near = entry->due <= ends ? LSI_NEAR_SURFACE | LSI_NEAR_TARGET : 0;
        if (tiles.grid) {
            near |= is_near_tile(&tiles, middle, extent) ? LSI_NEAR_SURFACE : 0;
        }
        int link = 0;
        if (cells.heads) {
            double widest = larger(extent.x, extent.y), out = fabs(middle.x) + fabs(middle.y);
            widest = is_flat ? widest : larger(widest, extent.z);
            top = larger(widest, top);
            if (widest <= cells.pad && (is_flat ? out : out + fabs(middle.z)) < furthest) {
                link = cells.heads[cell_index(&cells, cell_along(&cells, middle.x),
                                              cell_along(&cells, middle.y),
                                              is_flat ? 0 : cell_along(&cells, middle.z))];
            } else {
                near |= LSI_NEAR_TARGET;
            }
        }
        found[count] = (suspect){middle, half, margin, place, link, near};
        count += (near | (unsigned)(link | cells.large)) != 0 && entry->kind != LSI_GONE;
    }
    screen->widest = larger(top, screen->widest);
    return count;
}

static bool passes_any(const lsi_target_cells *cells, int link, const suspect *move) {
    bool passes = false;
    for (; link; link = cells->links[link].next) {
        passes |= passes_proxy(&cells->proxies[cells->links[link].target], move->middle,
                               move->half_move, move->margin);
    }
    return passes;
}

static void update_block(screening *screen, int first, int last) {
    lsi_frame *frame = &screen->frame;
    suspect found[BLOCK];
    int count = frame->pool->def.planar ? screen_block(screen, first, last, true, found)
                                        : screen_block(screen, first, last, false, found);
    for (int i = 0; i < count; i++) {
        const suspect *move = &found[i];
        bool passes = passes_any(&frame->cells, move->link, move) ||
                      passes_any(&frame->cells, frame->cells.large, move);
        unsigned near = move->near | (passes ? LSI_NEAR_TARGET : 0);
        if (near) {
            lsi_update_exactly(frame, move->place, near);
        }
    }
}

static void set_strides(screening *screen) {
    const ls_pool *pool = screen->frame.pool;
    screen->strides[LSI_GONE] = screen->strides[LSI_UNSCREENED] = (lsi_stride){.keep = 1};
    for (int kind = LSI_FIRST_KIND; kind < LSI_POOL_KINDS; kind++) {
        if (pool->kind_users[kind] > 0) {
            const ls_projectile *projectile = pool->kinds[kind];
            lsi_shape own = shape_of(projectile), bouncing = surface_shape(&pool->def, projectile);
            screen->strides[kind] = lsi_stride_for(projectile, screen->frame.dt);
            screen->strides[kind].stray += larger(outer_radius(&own), outer_radius(&bouncing));
        }
    }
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
        entries_of(pool)[i].due = -LSI_INFINITY;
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
    screening screen;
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
    for (int first = 0; first < pool->entries; first += BLOCK) {
        update_block(&screen, first, first + BLOCK < pool->entries ? first + BLOCK : pool->entries);
    }
    lsi_sort_events(events->items, events->count, dt);
    pool->top_speed = screen.widest > 0 && dt > 0 ? screen.widest / dt : pool->top_speed;
    /* Ages are differences of the clock, which is most exact when it is small. */
    pool->clock = pool->count > 0 ? frame->ends : 0;
    return frame->lost_events ? LS_OUT_OF_RANGE : LS_OK;
}
