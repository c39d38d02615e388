/* The pass of screen.h, at the width that the including file has picked. */
#ifndef LSI_SCREEN_KERNEL_H
#define LSI_SCREEN_KERNEL_H

#include "../math/lanes_memory.h"
#include "screen.h"

typedef struct lane_stride {
    lane coast, keep;
    lane_vec3 fall, gain;
    lane stray, stray_by_speed;
} lane_stride;

LANE_INLINE lane_stride load_strides(const lsi_stride *strides, const int *kinds, int step) {
    const char *from[LSI_LANES];
    UNROLL_LANES
    for (int i = 0; i < LSI_LANES; i++) {
        from[i] = (const char *)&strides[kinds[(ptrdiff_t)i * step]];
    }
    lane_stride all;
    lane_load_two(from, offsetof(lsi_stride, coast), &all.coast, &all.keep);
    lane_load_two(from, offsetof(lsi_stride, fall.x), &all.fall.x, &all.fall.y);
    lane_load_two(from, offsetof(lsi_stride, fall.z), &all.fall.z, &all.gain.x);
    lane_load_two(from, offsetof(lsi_stride, gain.y), &all.gain.y, &all.gain.z);
    lane_load_two(from, offsetof(lsi_stride, stray), &all.stray, &all.stray_by_speed);
    return all;
}

/* Along one axis. */
typedef struct lane_move {
    lane middle, half, speed;
} lane_move;

LANE_INLINE lane_move move_along(double *place, double *pace, const lane_stride *stride, lane fall,
                                 lane gain) {
    lane velocity = lane_load(pace), half = (fall + velocity * stride->coast) * 0.5;
    lane middle = lane_load(place) + half;
    lane_store(place, middle + half);
    lane_store(pace, velocity * stride->keep + gain);
    return (lane_move){middle, half, lane_abs(velocity)};
}

/* Rounds down, to a whole number from 0 to `most`. */
LANE_INLINE lane_int whole_within(lane number, double most) {
    return lane_truncated(lane_smaller(lane_larger(number, lane_all(0.0)), lane_all(most)));
}

LANE_INLINE lane_int cell_part(const lsi_target_cells *cells, int axis, lane middle) {
    lane_int along = whole_within(middle * cells->per_length + LSI_CELL_BIAS, 2 * LSI_CELL_BIAS);
    return (along & cells->masks[axis]) << cells->shifts[axis];
}

LANE_INLINE void store_wholes(int *to, lane_int wholes) {
    memcpy(to, &wholes, sizeof wholes);
}

/* Gives the lanes whose box is over two tiles each way at most, so that its corners see them all.
 */
LANE_INLINE unsigned find_corners(const lsi_tile_screen *tiles, int columns, lane x, lane y,
                                  lane wide, lane high, lsi_block *block, int at) {
    x = (x - tiles->origin[0]) * tiles->per_length[0];
    y = (y - tiles->origin[1]) * tiles->per_length[1];
    wide = (wide + tiles->slack) * tiles->per_length[0];
    high = (high + tiles->slack) * tiles->per_length[1];
    lane_int left = whole_within(x - wide, tiles->count[0] - 1);
    lane_int right = whole_within(x + wide, tiles->count[0] - 1);
    lane_int low = whole_within(y - high, tiles->count[1] - 1) * columns;
    lane_int top = whole_within(y + high, tiles->count[1] - 1) * columns;
    store_wholes(&block->tiles[0][at], low + left);
    store_wholes(&block->tiles[1][at], low + right);
    store_wholes(&block->tiles[2][at], top + left);
    store_wholes(&block->tiles[3][at], top + right);
    return lane_bits(lane_less(lane_larger(wide, high), lane_all(0.499)));
}

/* The flags are constants at each call, so that 2D pays nothing for z. */
LANE_INLINE void screen_as(lsi_screen *screen, int first, int count, lsi_block *block, bool is_flat,
                           bool is_uniform) {
    /* Copies, which the compiler knows that no store changes. */
    const lsi_target_cells cells = screen->frame.cells;
    const lsi_tile_screen tiles = screen->frame.tiles;
    const lsi_entries entries = entries_from(screen->frame.pool, first);
    const int columns = (int)tiles.count[0];
    const unsigned every = (1U << LSI_LANES) - 1;
    const lane ends = lane_all(screen->frame.ends), zero = lane_all(0.0);
    lane_stride stride =
        load_strides(screen->strides, is_uniform ? &screen->only_kind : entries.kind, 0);
    lane top = zero;
    for (int at = 0; at < count; at += LSI_LANES) {
        if (!is_uniform) {
            stride = load_strides(screen->strides, &entries.kind[at], 1);
        }
        lane_move x = move_along(&entries.position[0][at], &entries.velocity[0][at], &stride,
                                 stride.fall.x, stride.gain.x);
        lane_move y = move_along(&entries.position[1][at], &entries.velocity[1][at], &stride,
                                 stride.fall.y, stride.gain.y);
        lane_move z = {zero, zero, zero};
        lane speed = x.speed + y.speed;
        if (!is_flat) {
            z = move_along(&entries.position[2][at], &entries.velocity[2][at], &stride,
                           stride.fall.z, stride.gain.z);
            speed += z.speed;
            lane_store(&block->middle[2][at], z.middle);
            lane_store(&block->half[2][at], z.half);
        }
        lane margin = stride.stray + stride.stray_by_speed * speed;
        lane_store(&block->middle[0][at], x.middle);
        lane_store(&block->middle[1][at], y.middle);
        lane_store(&block->half[0][at], x.half);
        lane_store(&block->half[1][at], y.half);
        lane_store(&block->margin[at], margin);

        lane wide = lane_abs(x.half) + margin, high = lane_abs(y.half) + margin;
        lane due = lane_load(&entries.due[at]);
        lane_mask can_wait = lane_less(ends, due);
        unsigned waits = lane_bits(can_wait), fits_tiles = every, fits_cell = every;
        if (tiles.grid) {
            fits_tiles = find_corners(&tiles, columns, x.middle, y.middle, wide, high, block, at);
        }
        if (cells.heads) {
            lane widest = lane_larger(wide, high);
            lane_int cell = cell_part(&cells, 0, x.middle) | cell_part(&cells, 1, y.middle);
            if (!is_flat) {
                widest = lane_larger(lane_abs(z.half) + margin, widest);
                cell |= cell_part(&cells, 2, z.middle);
            }
            store_wholes(&block->cell[at], cell);
            widest = lane_where(can_wait & lane_less(due, lane_all(LSI_INFINITY)), widest);
            top = lane_larger(widest, top);
            fits_cell = lane_bits(lane_less(widest, lane_all(cells.pad + DBL_MIN)));
        }
        store_wholes((int *)&block->near[at], lane_truncated(zero));
        if ((waits & fits_tiles & fits_cell) != every) {
            for (int i = 0; i < LSI_LANES; i++) {
                block->near[at + i] =
                    (waits >> i & 1 ? 0U : LSI_NEAR_ALL) |
                    (fits_tiles >> i & 1 ? 0U : LSI_NEAR_SURFACE | LSI_MAY_BE_CLEAR) |
                    (fits_cell >> i & 1 ? 0U : LSI_NEAR_TARGET);
            }
        }
    }
    for (int i = 0; i < LSI_LANES; i++) {
        screen->widest = larger(lane_at(top, i), screen->widest);
    }
}

static LANE_TARGET void screen_lanes(lsi_screen *screen, int first, int count, lsi_block *block) {
    bool is_uniform = screen->only_kind >= 0;
    if (screen->frame.pool->def.planar) {
        is_uniform ? screen_as(screen, first, count, block, true, true)
                   : screen_as(screen, first, count, block, true, false);
    } else {
        is_uniform ? screen_as(screen, first, count, block, false, true)
                   : screen_as(screen, first, count, block, false, false);
    }
}

#endif
