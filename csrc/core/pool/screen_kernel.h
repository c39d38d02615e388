/* The work of screen.h, at the width that the including file has picked. A processor cannot predict
 * which shots are near something, so these loops add conditions to counts instead of branching. */
#ifndef LSI_SCREEN_KERNEL_H
#define LSI_SCREEN_KERNEL_H

#include "../math/lanes_memory.h"
#include "screen.h"

/* A box whose half width is below this, in tiles, is over two at most, even after rounding. */
#define UNDER_HALF_A_TILE 0.499

/* Where each move of a block has to look. */
typedef struct lookups {
    int tiles[4][LSI_BLOCK]; /* under the corners of its box */
    int cell[LSI_BLOCK];
    int link[LSI_BLOCK]; /* the rest of a list of targets that it has to go through */
} lookups;

typedef struct lane_step {
    lane coast, keep;
    lane_vec3 fall, gain;
    lane stray, stray_by_speed;
} lane_step;

/* Lane i gets the step of kinds[i * spacing], so a spacing of 0 gives them all the same. */
LANE_INLINE lane_step load_steps(const lsi_smooth_step *steps, const int *kinds, int spacing) {
    const char *from[LSI_LANES];
    LSI_UNROLLED
    for (int i = 0; i < LSI_LANES; i++) {
        from[i] = (const char *)&steps[kinds[(ptrdiff_t)i * spacing]];
    }
    lane_step all;
    lane_load_two(from, offsetof(lsi_smooth_step, coast), &all.coast, &all.keep);
    lane_load_two(from, offsetof(lsi_smooth_step, fall.x), &all.fall.x, &all.fall.y);
    lane_load_two(from, offsetof(lsi_smooth_step, fall.z), &all.fall.z, &all.gain.x);
    lane_load_two(from, offsetof(lsi_smooth_step, gain.y), &all.gain.y, &all.gain.z);
    lane_load_two(from, offsetof(lsi_smooth_step, stray), &all.stray, &all.stray_by_speed);
    return all;
}

/* Along one axis. */
typedef struct lane_move {
    lane middle, half, speed;
} lane_move;

LANE_INLINE lane_move move_along(double *place, double *pace, const lane_step *step, lane fall,
                                 lane gain) {
    lane velocity = lane_load(pace), half = (fall + velocity * step->coast) * 0.5;
    lane middle = lane_load(place) + half;
    lane_store(place, middle + half);
    lane_store(pace, velocity * step->keep + gain);
    return (lane_move){middle, half, lane_abs(velocity)};
}

/* A number that is out of range gives an arbitrary one. A shot that is so far out is near no tile
 * and no cell's target, so looking in the wrong place can only flag it needlessly. */
LANE_INLINE lane_int whole_part(lane number) {
#if LSI_LANES == 1
    number = clamped(number, -1, 2 * LSI_CELL_BIAS);
#endif
    return lane_truncated(number);
}

LANE_INLINE lane_int cell_part(const lsi_target_cells *cells, int axis, lane middle) {
    lane_int along = whole_part(middle * cells->per_length + LSI_CELL_BIAS);
    return (along & cells->masks[axis]) << cells->shifts[axis];
}

LANE_INLINE void store_wholes(int *to, lane_int wholes) {
    memcpy(to, &wholes, sizeof wholes);
}

LANE_INLINE void store_tile(int *to, lane_count place, lane_count last) {
    place = lane_count_smaller(place, last);
    memcpy(to, &place, sizeof place);
}

/* Gives the lanes whose box is over two tiles each way at most, so that its corners see them all. A
 * corner that is off the grid sees some other tile. */
LANE_INLINE unsigned find_corners(const lsi_tile_screen *tiles, lane x, lane y, lane wide,
                                  lane high, lookups *looks, int at) {
    x = (x - tiles->origin[0]) * tiles->per_length[0];
    y = (y - tiles->origin[1]) * tiles->per_length[1];
    wide = (wide + tiles->slack) * tiles->per_length[0];
    high = (high + tiles->slack) * tiles->per_length[1];
    lane_count left = (lane_count)whole_part(x - wide), right = (lane_count)whole_part(x + wide);
    lane_count low = (lane_count)whole_part(y - high) * tiles->columns;
    lane_count top = (lane_count)whole_part(y + high) * tiles->columns;
    lane_count last = (lane_count)lane_int_all(tiles->last_tile);
    store_tile(&looks->tiles[0][at], low + left, last);
    store_tile(&looks->tiles[1][at], low + right, last);
    store_tile(&looks->tiles[2][at], top + left, last);
    store_tile(&looks->tiles[3][at], top + right, last);
    return lane_bits(lane_less(lane_larger(wide, high), lane_all(UNDER_HALF_A_TILE)));
}

/* Moves the entries on, and notes where each has to look. `is_uniform` says that they are all of
 * one kind. The flags are constants at each call, so that 2D pays nothing for z. */
LANE_INLINE void move_block(lsi_screen *screen, int first, int count, lsi_block *block,
                            lookups *looks, bool is_flat, bool is_uniform) {
    /* Copies, which the compiler knows that no store changes. */
    const lsi_target_cells cells = screen->frame.cells;
    const lsi_tile_screen tiles = screen->frame.tiles;
    const lsi_entries entries = entries_from(screen->frame.pool, first);
    const lane ends = lane_all(screen->frame.ends), zero = lane_all(0.0);
    const lane pad = lane_all(cells.pad + DBL_MIN);
    lane_step step = load_steps(screen->steps, is_uniform ? &screen->only_kind : entries.kind, 0);
    lane top = zero;
    for (int at = 0; at < count; at += LSI_LANES) {
        if (!is_uniform) {
            step = load_steps(screen->steps, &entries.kind[at], 1);
        }
        lane_move x = move_along(&entries.position[0][at], &entries.velocity[0][at], &step,
                                 step.fall.x, step.gain.x);
        lane_move y = move_along(&entries.position[1][at], &entries.velocity[1][at], &step,
                                 step.fall.y, step.gain.y);
        lane_move z = {zero, zero, zero};
        lane speed = x.speed + y.speed;
        if (!is_flat) {
            z = move_along(&entries.position[2][at], &entries.velocity[2][at], &step, step.fall.z,
                           step.gain.z);
            speed += z.speed;
            lane_store(&block->middle[2][at], z.middle);
            lane_store(&block->half[2][at], z.half);
        }
        lane margin = step.stray + step.stray_by_speed * speed;
        lane_store(&block->middle[0][at], x.middle);
        lane_store(&block->middle[1][at], y.middle);
        lane_store(&block->half[0][at], x.half);
        lane_store(&block->half[1][at], y.half);
        lane_store(&block->margin[at], margin);

        lane wide = lane_abs(x.half) + margin, high = lane_abs(y.half) + margin;
        lane due = lane_load(&entries.due[at]);
        lane_mask can_wait = lane_less(ends, due);
        unsigned waits = lane_bits(can_wait), fits_tiles = ALL_LANES, fits_cell = ALL_LANES;
        if (tiles.grid) {
            fits_tiles = find_corners(&tiles, x.middle, y.middle, wide, high, looks, at);
        }
        if (cells.heads) {
            lane widest = lane_larger(wide, high);
            lane_int cell = cell_part(&cells, 0, x.middle) | cell_part(&cells, 1, y.middle);
            if (!is_flat) {
                widest = lane_larger(lane_abs(z.half) + margin, widest);
                cell |= cell_part(&cells, 2, z.middle);
            }
            store_wholes(&looks->cell[at], cell);
            widest = lane_where(can_wait & lane_less(due, lane_all(LSI_INFINITY)), widest);
            top = lane_larger(widest, top);
            fits_cell = lane_bits(lane_less(widest, pad));
        }
        store_wholes(&block->near[at], lane_int_all(0));
        if ((waits & fits_tiles & fits_cell) != ALL_LANES) {
            for (int i = 0; i < LSI_LANES; i++) {
                block->near[at + i] =
                    (waits >> i & 1 ? 0 : LSI_NEAR_ALL) |
                    (fits_tiles >> i & 1 ? 0 : LSI_NEAR_SURFACE | LSI_MAY_BE_CLEAR) |
                    (fits_cell >> i & 1 ? 0 : LSI_NEAR_TARGET);
            }
        }
    }
    for (int i = 0; i < LSI_LANES; i++) {
        screen->widest = larger(lane_at(top, i), screen->widest);
    }
}

LANE_INLINE lane_int load_wholes(const int *from) {
    lane_int wholes;
    memcpy(&wholes, from, sizeof wholes);
    return wholes;
}

/* Appends the places from `at` of the lanes that `bits` has. Gives the list's new length. */
LANE_INLINE int list_lanes(int *list, int count, int at, unsigned bits) {
    static const int lanes_in[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const int counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    store_wholes(&list[count], load_wholes(lanes_in[bits]) + at);
    return count + counts[bits];
}

LANE_INLINE lane_int above_zero(lane_int wholes) {
    return lane_int_less(lane_int_all(0), wholes);
}

LANE_INLINE void list_near_tiles(const ls_grid *grid, const lookups *looks, const int *kinds,
                                 int count, lsi_block *block) {
    const int *tiles = grid ? grid->def.tiles : NULL;
    int listed = 0;
    for (int at = 0; at < count; at += LSI_LANES) {
        lane_int near = load_wholes(&block->near[at]);
        if (tiles) {
            lane_int is_over = above_zero(lane_int_items(tiles, &looks->tiles[0][at])) |
                               above_zero(lane_int_items(tiles, &looks->tiles[1][at])) |
                               above_zero(lane_int_items(tiles, &looks->tiles[2][at])) |
                               above_zero(lane_int_items(tiles, &looks->tiles[3][at]));
            near |= is_over & LSI_NEAR_SURFACE;
            store_wholes(&block->near[at], near);
        }
        listed = list_lanes(block->found.at, listed, at,
                            lane_int_bits(above_zero(near) & above_zero(load_wholes(&kinds[at]))));
    }
    block->found.count = listed;
}

LANE_INLINE lane lane_items(const double *table, const int *at) {
    double items[LSI_LANES];
    LSI_UNROLLED
    for (int i = 0; i < LSI_LANES; i++) {
        items[i] = table[at[i]];
    }
    return lane_load(items);
}

LANE_INLINE lane dot_as(lane_vec3 a, lane_vec3 b, bool is_flat) {
    return is_flat ? a.x * b.x + a.y * b.y : lane_dot(a, b);
}

LANE_INLINE lane_vec3 block_vector(double (*parts)[LSI_BLOCK], const int *at, bool is_flat) {
    return (lane_vec3){lane_items(parts[0], at), lane_items(parts[1], at),
                       is_flat ? lane_all(0.0) : lane_items(parts[2], at)};
}

/* The lanes whose steady move over the whole update stays clear of their target's proxy. */
LANE_INLINE unsigned miss_proxies(const char *const *proxies, lsi_block *block, const int *at,
                                  bool is_flat) {
    lane_vec3 centre, move;
    lane radius;
    lane_load_two(proxies, offsetof(lsi_proxy, centre.x), &centre.x, &centre.y);
    lane_load_two(proxies, offsetof(lsi_proxy, half_move.x), &move.x, &move.y);
    lane_load_two(proxies, offsetof(lsi_proxy, half_move.z), &move.z, &radius);
    lane_load_two(proxies, offsetof(lsi_proxy, centre.y), &centre.y, &centre.z);
    lane_vec3 offset = lane_sub(block_vector(block->middle, at, is_flat), centre);
    lane_vec3 along = lane_sub(block_vector(block->half, at, is_flat), move);
    lane closing = -dot_as(offset, along, is_flat);
    lane share = closing / lane_larger(dot_as(along, along, is_flat) + DBL_MIN, lane_abs(closing));
    lane_vec3 nearest = lane_add_scaled(offset, along, share);
    radius += lane_items(block->margin, at);
    return lane_bits(lane_less(radius * radius, dot_as(nearest, nearest, is_flat)));
}

/* Tries the next target of each listed shot, and leaves in the list those that have more. */
LANE_INLINE void try_proxies(const lsi_target_cells *cells, lookups *looks, lsi_shortlist *shots,
                             lsi_block *block, bool is_flat) {
    const lsi_link *links = cells->links;
    const lsi_proxy *all = cells->proxies;
    int count = shots->count, left = 0, passed = 0;
    lsi_shortlist passing;
    store_wholes(&shots->at[count], lane_int_all(shots->at[0]));
    for (int i = 0; i < count; i += LSI_LANES) {
        const char *proxies[LSI_LANES];
        LSI_UNROLLED
        for (int j = 0; j < LSI_LANES; j++) {
            proxies[j] = (const char *)&all[links[looks->link[shots->at[i + j]]].target];
        }
        unsigned misses = miss_proxies(proxies, block, &shots->at[i], is_flat);
        passed = list_lanes(passing.at, passed, i, misses ^ ALL_LANES);
    }
    for (int i = 0; i < passed && passing.at[i] < count; i++) {
        int at = shots->at[passing.at[i]], near = block->near[at];
        int only = near & LSI_NEAR_TARGET ? 0 : links[looks->link[at]].target + 1;
        block->near[at] = near % LSI_ONLY_TARGET | LSI_NEAR_TARGET | only * LSI_ONLY_TARGET;
        block->found.at[block->found.count] = at;
        block->found.count += near == 0;
    }
    for (int i = 0; i < count; i++) {
        int at = shots->at[i], next = links[looks->link[at]].next;
        looks->link[at] = next;
        shots->at[left] = at;
        left += next != 0;
    }
    shots->count = left;
}

/* `heads` is NULL to try the large targets. */
LANE_INLINE void list_near_targets(const lsi_target_cells *cells, const int *heads, lookups *looks,
                                   const int *kinds, int count, lsi_block *block, bool is_flat) {
    lsi_shortlist shots;
    int listed = 0;
    for (int at = 0; at < count; at += LSI_LANES) {
        lane_int link =
            heads ? lane_int_items(heads, &looks->cell[at]) : lane_int_all(cells->large);
        store_wholes(&looks->link[at], link);
        listed = list_lanes(shots.at, listed, at,
                            lane_int_bits(above_zero(link) & above_zero(load_wholes(&kinds[at]))));
    }
    for (shots.count = listed; shots.count > 0;) {
        try_proxies(cells, looks, &shots, block, is_flat);
    }
}

LANE_INLINE void screen_as(lsi_screen *screen, int first, int count, lsi_block *block,
                           bool is_flat) {
    const lsi_target_cells *cells = &screen->frame.cells;
    const int *kinds = entries_from(screen->frame.pool, first).kind;
    lookups looks;
    screen->only_kind >= 0 ? move_block(screen, first, count, block, &looks, is_flat, true)
                           : move_block(screen, first, count, block, &looks, is_flat, false);
    list_near_tiles(screen->frame.tiles.grid, &looks, kinds, count, block);
    if (cells->heads) {
        list_near_targets(cells, cells->heads, &looks, kinds, count, block, is_flat);
    }
    if (cells->large) {
        list_near_targets(cells, NULL, &looks, kinds, count, block, is_flat);
    }
}

static LANE_TARGET void screen_lanes(lsi_screen *screen, int first, int count, lsi_block *block) {
    screen->frame.pool->def.planar ? screen_as(screen, first, count, block, true)
                                   : screen_as(screen, first, count, block, false);
}

#endif
