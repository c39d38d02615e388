/* A grid's tiles are any Lua values, and the core's are numbers. A palette pairs them: nil is 0, an
 * empty value is below that, and those with a shape come first above it. It counts the tiles that
 * have each value, and forgets one that none has, so that a grid keeps no dead objects alive. */
#ifndef LSL_TILE_PALETTE_H
#define LSL_TILE_PALETTE_H

#include "../support/call.h"

/* Stack indices of its tables, which are items of the holder of the grid's tag. */
typedef struct lsl_palette {
    int values;  /* by number */
    int numbers; /* by value */
    int uses;    /* by number; at 0, the last number that was given out */
    int kinds;   /* a copy of the definition's */
    int shape_count;
} lsl_palette;

/* Pushes the holder of a new palette. */
void lsl_new_palette(lua_State *L);

/* Pushes the tables of the palette whose holder is at `holder`. */
lsl_palette lsl_open_palette(lsl_call *call, int holder, int shape_count);

/* Gives the value at `index` the number of a shape, for good. */
void lsl_palette_fix(lua_State *L, const lsl_palette *palette, int index, int number);

/* The number for the value on top of the stack, which it pops. It may not be NaN. */
int lsl_palette_number(lua_State *L, const lsl_palette *palette);

/* Counts more tiles, or fewer, as having this number. */
void lsl_palette_use(lua_State *L, const lsl_palette *palette, int number, int change);

#endif
