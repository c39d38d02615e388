/* ls.surface.heightmap. */
#include "../objects/surface_object.h"
#include "../read/read_keys.h"
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/types.h"
#include "areas.h"

enum {
    HEIGHTMAP_HEIGHTS,
    HEIGHTMAP_SPACING,
    HEIGHTMAP_ORIGIN,
    HEIGHTMAP_UP
};

static const char *const heightmap_keys[] = {"heights", "spacing", "origin", "up", NULL};
static const char *const up_names[] = {"y", "z", NULL};

static int read_count(lsl_call *call, int list, const char *name) {
    int count = lsl_list(call, list, name, LS_MAX_HEIGHTS);
    if (count < 2) {
        lsl_fail(call, "%s must hold at least 2 heights, got %d", lsl_spell(call, name, NULL),
                 count);
    }
    return count;
}

static void read_columns(lsl_call *call, int columns, const ls_heightmap_def *def) {
    lua_State *L = call->L;
    int column = lua_gettop(L) + 1;
    for (int i = 0; i < def->columns; i++) {
        call->items[0] = i + 1;
        lua_rawgeti(L, columns, i + 1);
        int count = lsl_list(call, column, "heights[%d]", LS_MAX_HEIGHTS);
        if (count != def->rows) {
            lsl_fail(call,
                     "heights is ragged: heights[%d] has a length of %d, but heights[1] of %d",
                     i + 1, count, def->rows);
        }
        lsl_read_numbers(call, column, "heights[%d][%d]", &call->items[1], LSI_ANY, count,
                         def->heights + (ptrdiff_t)i * count);
        lua_pop(L, 1);
    }
}

static void read_size(lsl_call *call, int heights, ls_heightmap_def *def) {
    lua_State *L = call->L;
    def->columns = read_count(call, heights, "heights");
    if (lsl_rawgeti(L, heights, 1) == LUA_TTABLE) {
        def->rows = read_count(call, lua_gettop(L), "heights[1]");
    }
    lua_pop(L, 1);
    if (def->columns > LS_MAX_HEIGHTS / def->rows) {
        lsl_fail(call, "heights may hold at most %d numbers, got %d by %d", LS_MAX_HEIGHTS,
                 def->columns, def->rows);
    }
}

static int new_heightmap(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.surface.heightmap", 1);
    lsl_keys keys = LSL_KEYS_OF(heightmap_keys);
    lsl_read_keys(&call, 1, "the definition", &keys);
    int heights = lsl_required(&call, &keys, HEIGHTMAP_HEIGHTS);
    ls_heightmap_def def = ls_heightmap_defaults();
    read_size(&call, heights, &def);
    lsl_agree(&call, def.rows > 1 ? 3 : 2,
              def.rows > 1 ? "heights (a grid)" : "heights (a flat list)");
    def.spacing = lsl_key_number(&call, &keys, HEIGHTMAP_SPACING, LSI_POSITIVE, def.spacing);
    if (def.spacing < 1 / LS_LARGEST) {
        lsl_reject(&call, keys.at[HEIGHTMAP_SPACING], "spacing", "at least 1e-50");
    }
    if (keys.at[HEIGHTMAP_ORIGIN]) {
        def.origin = lsl_vector(&call, keys.at[HEIGHTMAP_ORIGIN], "origin");
    }
    def.z_up =
        keys.at[HEIGHTMAP_UP] && lsl_choice(&call, keys.at[HEIGHTMAP_UP], "up", up_names) == 1;
    if (def.z_up && def.rows == 1) {
        lsl_reject(&call, keys.at[HEIGHTMAP_UP], "up", "\"y\" for 2D heights");
    }

    size_t size = (size_t)def.columns * (size_t)def.rows * sizeof(double);
    lsl_surface *surface = lsl_new_surface(&call, sizeof(ls_heightmap) + size);
    ls_heightmap *map = (ls_heightmap *)(void *)(surface + 1);
    def.heights = (double *)(void *)(map + 1);
    if (def.rows > 1) {
        read_columns(&call, heights, &def);
    } else {
        lsl_read_numbers(&call, heights, "heights[%d]", &call.items[0], LSI_ANY, def.columns,
                         def.heights);
    }
    if (ls_heightmap_init(map, &def) != LS_OK) {
        return lsl_refuse(&call, LS_INVALID);
    }
    surface->core = ls_surface_heightmap(map);
    return 1;
}

static ls_heightmap *read_heightmap(lsl_call *call) {
    lsl_object(call, 1, "self", LSL_SURFACE);
    lsl_surface *surface = lsl_push_original(call->L, 1);
    lua_pop(call->L, 1);
    lsl_agree(call, surface->dimension, "the heightmap");
    return (ls_heightmap *)(void *)(surface + 1);
}

typedef struct cell {
    int column, row;
    int next; /* the argument after them */
} cell;

/* One argument too many is most likely a 3D call on a 2D map. */
static cell read_cell(lsl_call *call, const ls_heightmap *map, int after) {
    cell found = {lsl_integer(call, 2, "i", 1, map->def.columns) - 1, 0, 3};
    if (map->def.rows > 1) {
        found.row = lsl_integer(call, found.next++, "j", 1, map->def.rows) - 1;
    } else if (!lua_isnil(call->L, found.next + after)) {
        lsl_fail(call, "a 2D heightmap takes one index, got i and j");
    }
    return found;
}

static int get_height(lua_State *L) {
    lsl_call call = lsl_begin(L, "heightmap:get", 3);
    const ls_heightmap *map = read_heightmap(&call);
    cell at = read_cell(&call, map, 0);
    lua_pushnumber(L, map->def.heights[at.column * map->def.rows + at.row]);
    return 1;
}

static int set_height(lua_State *L) {
    lsl_call call = lsl_begin(L, "heightmap:set", 4);
    ls_heightmap *map = read_heightmap(&call);
    cell at = read_cell(&call, map, 1);
    ls_heightmap_set(map, at.column, at.row, lsl_number(&call, at.next, "height", LSI_ANY));
    lua_settop(L, 1);
    return 1;
}

static int find_ground(lua_State *L) {
    lsl_call call = lsl_begin(L, "heightmap:ground", 2);
    const ls_heightmap *map = read_heightmap(&call);
    ls_vec3 ground;
    ls_status status = ls_heightmap_ground(map, lsl_vector(&call, 2, "position"), &ground);
    if (status != LS_OK) {
        return lsl_refuse(&call, status);
    }
    lsl_push_vector(L, ground, call.dimension);
    return 1;
}

static void push_heightmap_field(lua_State *L, const void *object) {
    enum {
        ORIGIN,
        SPACING,
        UP,
        COLUMNS,
        ROWS
    };
    static const char *const names[] = {"origin", "spacing", "up", "columns", "rows", NULL};
    const lsl_surface *surface = object;
    int key = lsl_find_key(L, names);
    const ls_heightmap_def *def = &surface->core.as.heightmap->def;
    if (key == ORIGIN) {
        lsl_push_vector(L, def->origin, surface->dimension);
    } else if (key == SPACING) {
        lua_pushnumber(L, def->spacing);
    } else if (key == UP) {
        lua_pushstring(L, def->z_up ? "z" : "y");
    } else if (key == COLUMNS || (key == ROWS && def->rows > 1)) {
        lua_pushinteger(L, key == COLUMNS ? def->columns : def->rows);
    }
}

static const luaL_Reg heightmap_methods[] = {
    {"get", get_height}, {"set", set_height}, {"ground", find_ground}, {NULL, NULL}};

const lsl_kind lsl_heightmap_kind = {"heightmap", new_heightmap, push_heightmap_field,
                                     heightmap_methods};
