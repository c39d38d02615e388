/* ls.surface.grid. Its userdata holds the core's grid, its shapes and its tiles. Its anchor is the
 * holder of its tag, which has its palette, and keeps the shapes' objects as keys. */
#include "../objects/surface_label.h"
#include "../objects/surface_object.h"
#include "../objects/tile_rows.h"
#include "../read/read_keys.h"
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/types.h"
#include "areas.h"

enum {
    GRID_TILES,
    GRID_SIZE,
    GRID_ORIGIN,
    GRID_COLUMNS,
    GRID_KINDS
};

static const char *const grid_keys[] = {"tiles", "size", "origin", "columns", "kinds", NULL};

static ls_vec3 read_tile_size(lsl_call *call, int index) {
    ls_vec3 size;
    if (lua_type(call->L, index) == LUA_TNUMBER) {
        size.x = size.y = size.z = lsl_number(call, index, "size", LSI_POSITIVE);
    } else {
        size = lsl_vector(call, index, "size");
    }
    if (smaller(smaller(size.x, size.y), call->dimension == 3 ? size.z : 1) < 1 / LS_LARGEST) {
        lsl_reject(call, index, "size", "at least 1e-50 on each axis");
    }
    return size;
}

static int count_shapes(lua_State *L, int kinds) {
    int count = 0;
    for (lua_pushnil(L); lua_next(L, kinds); lua_pop(L, 1)) {
        count += !lua_isboolean(L, -1);
    }
    return count;
}

static void read_shapes(lsl_call *call, const lsl_palette *palette, int holder,
                        ls_surface *shapes) {
    lua_State *L = call->L;
    int key = lua_gettop(L) + 1;
    int count = 0;
    for (lua_pushnil(L); lua_next(L, palette->kinds); lua_settop(L, key)) {
        if (lua_isboolean(L, key + 1)) {
            continue;
        }
        /* A name is a format, so one with a percent sign cannot be used. */
        const char *value = lsl_describe(call, key);
        const char *name = lua_pushfstring(L, "kinds[%s]", strchr(value, '%') ? "..." : value);
        if (!lua_istable(L, key + 1) && !lsl_test_object(L, key + 1, LSL_SURFACE)) {
            lsl_reject(call, key + 1, name, "false, true, a surface or a list of surfaces");
        }
        shapes[count] = lsl_keep_surface(call, key + 1, name)->core;
        lua_pushboolean(L, true);
        lua_rawset(L, holder);
        const char *fault = ls_tile_shape_check(&shapes[count]);
        if (fault) {
            lsl_fail(call, "%s: %s", name, fault);
        }
        lsl_palette_fix(L, palette, key, ++count);
    }
}

static int new_grid(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.surface.grid", 1);
    lsl_keys keys = LSL_KEYS_OF(grid_keys);
    lsl_read_keys(&call, 1, "the definition", &keys);
    int tiles = lsl_required(&call, &keys, GRID_TILES);
    ls_grid_def def = ls_grid_defaults();
    def.size = read_tile_size(&call, lsl_required(&call, &keys, GRID_SIZE));
    if (keys.at[GRID_ORIGIN]) {
        def.origin = lsl_vector(&call, keys.at[GRID_ORIGIN], "origin");
    }
    int columns = keys.at[GRID_COLUMNS];
    lsl_tile_layout layout = lsl_measure_tiles(
        &call, tiles, columns ? lsl_integer(&call, columns, "columns", 1, LS_MAX_TILES) : 0);
    def.columns = layout.columns;
    def.rows = layout.rows;
    def.layers = layout.layers;

    lsl_new_palette(L);
    int holder = lua_gettop(L);
    size_t tag = lsl_new_tag(L);
    lsl_palette palette = lsl_open_palette(&call, holder, 0);
    int kinds = keys.at[GRID_KINDS];
    if (kinds) {
        if (!lua_istable(L, kinds)) {
            lsl_reject(&call, kinds, "kinds", "a table from tiles' values to surfaces or false");
        }
        lsl_copy_fields(L, kinds, palette.kinds);
    }
    def.shape_count = palette.shape_count = count_shapes(L, palette.kinds);

    size_t count = (size_t)def.columns * (size_t)def.rows * (size_t)larger(def.layers, 1);
    lsl_surface *surface =
        lsl_new_surface(&call, sizeof(ls_grid) + (size_t)def.shape_count * sizeof(ls_surface) +
                                   count * sizeof(int));
    ls_grid *grid = (ls_grid *)(void *)(surface + 1);
    ls_surface *shapes = (ls_surface *)(void *)(grid + 1);
    def.shapes = shapes;
    def.tiles = (int *)(void *)(shapes + def.shape_count);
    read_shapes(&call, &palette, holder, shapes);
    lsl_read_tiles(&call, tiles, &layout, &palette, def.tiles);
    if (ls_grid_init(grid, &def) != LS_OK) {
        return lsl_refuse(&call, LS_INVALID);
    }
    surface->core = ls_surface_grid(grid);
    surface->core.tag = tag;
    lua_pushvalue(L, holder);
    lsl_set_anchor(L, lua_gettop(L) - 1);
    return 1;
}

/* One tile of the grid that a method is called on. */
typedef struct named_tile {
    ls_grid *grid;
    int column, row, layer;
    int number;
    int next; /* the argument after its place */
    lsl_palette palette;
} named_tile;

/* One argument too many is most likely a 3D call on a 2D grid. */
static named_tile read_tile(lsl_call *call, int after) {
    lsl_surface *surface = lsl_object(call, 1, "self", LSL_SURFACE);
    named_tile tile = {.grid = (ls_grid *)(void *)(surface + 1), .next = 4};
    const ls_grid_def *def = &tile.grid->def;
    tile.column = lsl_integer(call, 2, "column", 1, def->columns) - 1;
    tile.row = lsl_integer(call, 3, "row", 1, def->rows) - 1;
    if (def->layers > 0) {
        tile.layer = lsl_integer(call, tile.next++, "layer", 1, def->layers) - 1;
    } else if (!lua_isnil(call->L, tile.next + after)) {
        lsl_fail(call, "a 2D grid takes a column and a row, got a layer too");
    }
    tile.number = def->tiles[(tile.layer * def->rows + tile.row) * def->columns + tile.column];
    lsl_push_anchor(call->L, 1);
    tile.palette = lsl_open_palette(call, lua_gettop(call->L), def->shape_count);
    return tile;
}

static int get_tile(lua_State *L) {
    lsl_call call = lsl_begin(L, "grid:get", 4);
    named_tile tile = read_tile(&call, 0);
    lua_rawgeti(L, tile.palette.values, tile.number);
    return 1;
}

static int set_tile(lua_State *L) {
    lsl_call call = lsl_begin(L, "grid:set", 5);
    named_tile tile = read_tile(&call, 1);
    if (lsl_is_nan(L, tile.next)) {
        lsl_reject(&call, tile.next, "value", "a tile's value");
    }
    lua_pushvalue(L, tile.next);
    int number = lsl_palette_number(L, &tile.palette);
    lsl_palette_use(L, &tile.palette, number, 1);
    ls_grid_set(tile.grid, tile.column, tile.row, tile.layer, number);
    lsl_palette_use(L, &tile.palette, tile.number, -1);
    lua_settop(L, 1);
    return 1;
}

static void push_grid_field(lua_State *L, const void *object) {
    enum {
        ORIGIN,
        SIZE,
        COLUMNS,
        ROWS,
        LAYERS,
        KINDS
    };
    static const char *const names[] = {"origin", "size",  "columns", "rows",
                                        "layers", "kinds", NULL};
    const lsl_surface *self = object;
    const ls_grid_def *def = &self->core.as.grid->def;
    int key = lsl_find_key(L, names);
    if (key == ORIGIN || key == SIZE) {
        lsl_push_vector(L, key == ORIGIN ? def->origin : def->size, self->dimension);
    } else if (key == COLUMNS || key == ROWS || (key == LAYERS && def->layers > 0)) {
        lua_pushinteger(L, key == COLUMNS ? def->columns : key == ROWS ? def->rows : def->layers);
    } else if (key == KINDS) {
        lsl_call call = {.L = L, .function = "grid"};
        lsl_push_anchor(L, 1);
        lsl_palette palette = lsl_open_palette(&call, lua_gettop(L), def->shape_count);
        lua_newtable(L);
        lsl_copy_fields(L, palette.kinds, lua_gettop(L));
    }
}

static const luaL_Reg grid_methods[] = {{"get", get_tile}, {"set", set_tile}, {NULL, NULL}};

const lsl_kind lsl_grid_kind = {"grid", new_grid, push_grid_field, grid_methods};
