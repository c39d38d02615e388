#include "tile_rows.h"

#include "../support/errors.h"

/* The greatest index of a list that may have holes, and how many items it has. */
typedef struct list_span {
    double last, count;
} list_span;

static list_span span_of_list(lua_State *L, int list) {
    list_span span = {0, 0};
    for (lua_pushnil(L); lua_next(L, list); lua_pop(L, 1)) {
        double key = lua_type(L, -2) == LUA_TNUMBER ? lua_tonumber(L, -2) : 0;
        if (key >= 1 && key == floor(key)) {
            span = (list_span){larger(span.last, key), span.count + 1};
        }
    }
    return span;
}

/* The bytes of the character at `text`. Those of one in UTF-8 stay together. */
static size_t character_size(const char *text, size_t left) {
    size_t size = 1;
    while ((unsigned char)text[0] >= 0xC0 && size < left && (text[size] & 0xC0) == 0x80) {
        size++;
    }
    return size;
}

static double row_length(lua_State *L, int row) {
    if (lua_istable(L, row)) {
        return span_of_list(L, row).last;
    }
    size_t size;
    const char *text = lua_tolstring(L, row, &size);
    double count = 0;
    for (size_t at = 0; at < size; at += character_size(text + at, size - at)) {
        count++;
    }
    return count;
}

/* Where a value could be a row or a tile: a row is a table with numbered items or none at all, or
 * several characters that are not a name like "grass". */
static bool looks_like_row(lua_State *L, int index) {
    if (lua_type(L, index) == LUA_TSTRING) {
        const char *text = lua_tostring(L, index);
        bool is_name = isalpha((unsigned char)*text);
        for (const char *at = text; *at && is_name; at++) {
            is_name = isalnum((unsigned char)*at) || *at == '_';
        }
        return !is_name && row_length(L, index) > 1;
    }
    if (!lua_istable(L, index)) {
        return false;
    }
    lua_pushnil(L);
    if (!lua_next(L, index)) {
        return true;
    }
    lua_pop(L, 2);
    return span_of_list(L, index).count > 0;
}

/* Pushes a list's first item, holes aside, or nil. */
static int push_first_item(lua_State *L, int list) {
    int top = lua_gettop(L);
    if (lsl_rawgeti(L, list, 1) == LUA_TNIL) {
        while (lua_next(L, list) && lua_type(L, -2) != LUA_TNUMBER) {
            lua_pop(L, 1);
        }
        if (lua_gettop(L) > top) {
            lua_replace(L, top + 1);
        }
        lua_settop(L, top + 1);
    }
    return top + 1;
}

static void check_row(lsl_call *call, int row, const char *name) {
    if (!lua_istable(call->L, row) && lua_type(call->L, row) != LUA_TSTRING) {
        lsl_reject(call, row, name,
                   "a row, which is a list or a string (a flat list needs columns)");
    }
}

/* How many rows a flat list fills. One with holes may have them at its end too. */
static double flat_rows(lsl_call *call, list_span span, int columns) {
    if (span.count == span.last && span.last <= LS_MAX_TILES && (int)span.last % columns != 0) {
        lsl_fail(call, "tiles is ragged: its %d values do not fill rows of columns = %d",
                 (int)span.last, columns);
    }
    return ceil(span.last / columns);
}

/* With `columns`, layers may have rows missing. */
static double rows_of_layers(lsl_call *call, int tiles, int layers) {
    double rows = 0;
    for (int layer = 1; layer <= layers && rows * layers <= LS_MAX_TILES; layer++) {
        if (lsl_rawgeti(call->L, tiles, layer) == LUA_TTABLE) {
            rows = larger(rows, span_of_list(call->L, lua_gettop(call->L)).last);
        }
        lua_pop(call->L, 1);
    }
    return rows;
}

lsl_tile_layout lsl_measure_tiles(lsl_call *call, int tiles, int columns) {
    lua_State *L = call->L;
    if (!lua_istable(L, tiles)) {
        lsl_reject(call, tiles, "tiles", "a list of rows, or a flat list with columns");
    }
    luaL_checkstack(L, LUA_MINSTACK, call->function);
    list_span span = span_of_list(L, tiles);
    int first = push_first_item(L, tiles);
    bool is_flat_list = columns > 0 && !looks_like_row(L, first);
    bool has_layers = !is_flat_list && lua_istable(L, first) && call->dimension != 2;
    int inner = has_layers ? push_first_item(L, first) : first;
    has_layers = has_layers && (looks_like_row(L, inner) ||
                                (call->dimension == 3 && lua_type(L, inner) == LUA_TSTRING));
    lsl_agree(call, has_layers ? 3 : 2, has_layers ? "tiles (in layers)" : "tiles (one layer)");

    double width = columns;
    double rows = is_flat_list ? flat_rows(call, span, columns) : span.last;
    double layers = has_layers ? span.last : 1;
    if (has_layers) {
        rows = columns > 0 && layers <= LS_MAX_TILES ? rows_of_layers(call, tiles, (int)layers)
                                                     : span_of_list(L, first).last;
    }
    if (columns == 0 && span.last > 0) {
        check_row(call, has_layers ? inner : first, has_layers ? "tiles[1][1]" : "tiles[1]");
        width = row_length(L, has_layers ? inner : first);
    }
    if (!(width * rows * layers >= 1 && width * rows * layers <= LS_MAX_TILES)) {
        lsl_fail(call, "tiles must hold from 1 to %d tiles, got %s", LS_MAX_TILES,
                 lsl_describe_number(L, width * rows * layers));
    }
    lua_settop(L, first - 1);
    return (lsl_tile_layout){(int)width, (int)rows, has_layers ? (int)layers : 0, is_flat_list,
                             columns > 0};
}

/* Writes tiles in order, and counts them in the palette a run at a time. */
typedef struct tile_writer {
    lsl_call *call;
    const lsl_tile_layout *layout;
    const lsl_palette *palette;
    int *next;
    int number, run;
} tile_writer;

/* Takes the tile off the top of the stack. */
static void write_tile(tile_writer *writer) {
    lua_State *L = writer->call->L;
    int number = lsl_palette_number(L, writer->palette);
    if (number != writer->number) {
        lsl_palette_use(L, writer->palette, writer->number, writer->run);
        writer->number = number;
        writer->run = 0;
    }
    writer->run++;
    *writer->next++ = number;
}

static void write_list(tile_writer *writer, int list, const char *name, int count) {
    lsl_call *call = writer->call;
    for (int item = 1; item <= count; item++) {
        lua_rawgeti(call->L, list, item);
        if (lsl_is_nan(call->L, -1)) {
            lsl_fail(call, "%s[%d] must be a tile's value, got nan", lsl_spell(call, name, NULL),
                     item);
        }
        write_tile(writer);
    }
}

/* Takes the row off the top of the stack. */
static void write_row(tile_writer *writer, const char *name) {
    lsl_call *call = writer->call;
    lua_State *L = call->L;
    const lsl_tile_layout *layout = writer->layout;
    int row = lua_gettop(L);
    if (!(layout->has_holes && lua_isnil(L, row))) {
        check_row(call, row, name);
        double width = row_length(L, row);
        if (width > layout->columns || (width < layout->columns && !layout->has_holes)) {
            const char *given = lsl_describe_number(L, width);
            lsl_fail(call, "tiles is ragged: %s has a length of %s, but %s %d",
                     lsl_spell(call, name, NULL), given,
                     layout->has_holes ? "columns is" : "the first row has", layout->columns);
        }
    }
    if (lua_istable(L, row)) {
        write_list(writer, row, name, layout->columns);
    } else {
        size_t left = 0;
        const char *text = lua_tolstring(L, row, &left);
        for (int column = 0; column < layout->columns; column++) {
            if (left > 0) {
                size_t size = character_size(text, left);
                lua_pushlstring(L, text, size);
                text += size;
                left -= size;
            } else {
                lua_pushnil(L);
            }
            write_tile(writer);
        }
    }
    lua_pop(L, 1);
}

/* Takes the layer off the top of the stack. */
static void write_layer(tile_writer *writer) {
    lsl_call *call = writer->call;
    lua_State *L = call->L;
    const lsl_tile_layout *layout = writer->layout;
    int layer = lua_gettop(L);
    bool is_missing = layout->has_holes && lua_isnil(L, layer);
    if (!is_missing && !lua_istable(L, layer)) {
        lsl_reject(call, layer, "tiles[%d]", "a layer, which is a list of rows");
    }
    if (!layout->has_holes && span_of_list(L, layer).last != layout->rows) {
        lsl_fail(call, "tiles is ragged: tiles[%d] has %s rows, but the first layer has %d",
                 call->items[0], lsl_describe_number(L, span_of_list(L, layer).last), layout->rows);
    }
    for (call->items[1] = 1; call->items[1] <= layout->rows; call->items[1]++) {
        if (is_missing) {
            lua_pushnil(L);
        } else {
            lua_rawgeti(L, layer, call->items[1]);
        }
        write_row(writer, "tiles[%d][%d]");
    }
    lua_pop(L, 1);
}

void lsl_read_tiles(lsl_call *call, int tiles, const lsl_tile_layout *layout,
                    const lsl_palette *palette, int *numbers) {
    luaL_checkstack(call->L, LUA_MINSTACK, call->function);
    tile_writer writer = {call, layout, palette, NULL, 0, 0};
    writer.next = numbers;
    if (layout->is_flat_list) {
        write_list(&writer, tiles, "tiles", layout->columns * layout->rows);
    }
    int count = layout->is_flat_list ? 0 : layout->layers > 0 ? layout->layers : layout->rows;
    for (call->items[0] = 1; call->items[0] <= count; call->items[0]++) {
        lua_rawgeti(call->L, tiles, call->items[0]);
        if (layout->layers > 0) {
            write_layer(&writer);
        } else {
            write_row(&writer, "tiles[%d]");
        }
    }
    lsl_palette_use(call->L, palette, writer.number, writer.run);
}
