/* Reading a grid's `tiles`, in each of its spellings. */
#ifndef LSL_TILE_ROWS_H
#define LSL_TILE_ROWS_H

#include "tile_palette.h"

typedef struct lsl_tile_layout {
    int columns, rows, layers; /* no layers in 2D */
    bool is_flat_list;
    bool has_holes; /* `columns` was given, so rows may be short or missing */
} lsl_tile_layout;

/* Settles the call's dimension. `columns` is 0 if it was left out. */
lsl_tile_layout lsl_measure_tiles(lsl_call *call, int tiles, int columns);

/* Fills `numbers`, and counts them in the palette. */
void lsl_read_tiles(lsl_call *call, int tiles, const lsl_tile_layout *layout,
                    const lsl_palette *palette, int *numbers);

/* Whether the value could not be a table's key, and so not a tile. */
LSI_INLINE bool lsl_is_nan(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TNUMBER && isnan(lua_tonumber(L, index));
}

#endif
