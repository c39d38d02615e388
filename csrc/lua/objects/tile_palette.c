#include "tile_palette.h"

#include "surface_label.h"

#define PALETTE_TABLES 4
#define LAST_TILE_NUMBER 1000000000

void lsl_new_palette(lua_State *L) {
    lua_createtable(L, LSL_TAG_TILES + PALETTE_TABLES, 0);
    for (int i = 0; i < PALETTE_TABLES; i++) {
        lua_newtable(L);
        lua_rawseti(L, -2, LSL_TAG_TILES + i);
    }
}

lsl_palette lsl_open_palette(lsl_call *call, int holder, int shape_count) {
    luaL_checkstack(call->L, LUA_MINSTACK, call->function);
    int first = lua_gettop(call->L) + 1;
    for (int i = 0; i < PALETTE_TABLES; i++) {
        lua_rawgeti(call->L, holder, LSL_TAG_TILES + i);
    }
    return (lsl_palette){first, first + 1, first + 2, first + 3, shape_count};
}

static int integer_item(lua_State *L, int table, int item) {
    lua_rawgeti(L, table, item);
    int value = (int)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return value;
}

static void pair_up(lua_State *L, const lsl_palette *palette, int index, int number) {
    lua_pushvalue(L, index);
    lua_rawseti(L, palette->values, number);
    lua_pushvalue(L, index);
    lua_pushinteger(L, number);
    lua_rawset(L, palette->numbers);
}

void lsl_palette_fix(lua_State *L, const lsl_palette *palette, int index, int number) {
    pair_up(L, palette, index, number);
    lsl_palette_use(L, palette, number, 1);
}

static bool is_empty_tile(lua_State *L, const lsl_palette *palette, int index) {
    lua_pushvalue(L, index);
    bool has_kind = lsl_rawget(L, palette->kinds) != LUA_TNIL;
    bool is_full = lua_toboolean(L, -1);
    lua_pop(L, 1);
    if (has_kind) {
        return !is_full;
    }
    if (lua_type(L, index) == LUA_TSTRING) {
        size_t size;
        const char *text = lua_tolstring(L, index, &size);
        return size == 1 && (*text == '0' || *text == ' ' || *text == '.');
    }
    return lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) == 0
                                             : !lua_toboolean(L, index);
}

static int unused_number(lua_State *L, const lsl_palette *palette, int sign) {
    int last = integer_item(L, palette->uses, 0);
    do {
        last = last > palette->shape_count && last < LAST_TILE_NUMBER ? last + 1
                                                                      : palette->shape_count + 1;
    } while (integer_item(L, palette->uses, sign * last) > 0);
    lua_pushinteger(L, last);
    lua_rawseti(L, palette->uses, 0);
    return sign * last;
}

int lsl_palette_number(lua_State *L, const lsl_palette *palette) {
    int index = lua_gettop(L);
    int number = 0;
    if (!lua_isnil(L, index)) {
        lua_pushvalue(L, index);
        lua_rawget(L, palette->numbers);
        number = (int)lua_tointeger(L, -1);
        if (number == 0) {
            number = unused_number(L, palette, is_empty_tile(L, palette, index) ? -1 : 1);
            pair_up(L, palette, index, number);
        }
    }
    lua_settop(L, index - 1);
    return number;
}

void lsl_palette_use(lua_State *L, const lsl_palette *palette, int number, int change) {
    if (number == 0) {
        return;
    }
    int uses = integer_item(L, palette->uses, number) + change;
    if (uses > 0) {
        lua_pushinteger(L, uses);
        lua_rawseti(L, palette->uses, number);
        return;
    }
    lua_rawgeti(L, palette->values, number);
    lua_pushnil(L);
    lua_rawset(L, palette->numbers);
    lua_pushnil(L);
    lua_rawseti(L, palette->values, number);
    lua_pushnil(L);
    lua_rawseti(L, palette->uses, number);
}
