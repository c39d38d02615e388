#include "surface_label.h"

#include "../support/plain_tables.h"

/* Its values are weak, but for the last tag that was given, at 0. */
#define TAG_HOLDERS "leadshot.tags"

void lsl_push_tag_holders(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, TAG_HOLDERS);
    if (!lua_isnil(L, -1)) {
        return;
    }
    lua_pop(L, 1);
    lsl_push_weak_table(L, "v");
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, TAG_HOLDERS);
}

size_t lsl_new_tag(lua_State *L) {
    lsl_push_tag_holders(L);
    lua_rawgeti(L, -1, 0);
    lua_Number tag = lua_tonumber(L, -1) + 1;
    lua_pop(L, 1);
    lua_pushnumber(L, tag);
    lua_rawseti(L, -2, 0);
    lua_pushnumber(L, tag);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    return (size_t)tag;
}

/* It is nil if a callback has dropped the surface meanwhile. */
static void push_tag(lua_State *L, const ls_label *label) {
    int top = lua_gettop(L);
    lsl_push_tag_holders(L);
    lua_pushnumber(L, (lua_Number)label->tag);
    if (lsl_rawget(L, -2) == LUA_TTABLE) {
        if (lsl_rawgeti(L, -1, LSL_TAG_TILES) == LUA_TTABLE) {
            lua_rawgeti(L, -1, label->tile);
        } else {
            lua_rawgeti(L, -2, LSL_TAG_VALUE);
        }
    }
    lua_replace(L, top + 1);
    lua_settop(L, top + 1);
}

int lsl_push_label(const lsl_call *call, const ls_label *label) {
    lua_State *L = call->L;
    if (!label->tag) {
        return 0;
    }
    luaL_checkstack(L, LUA_MINSTACK, call->function);
    push_tag(L, label);
    if (!label->tile) {
        return 1;
    }
    lua_pushinteger(L, label->column + 1);
    lua_pushinteger(L, label->row + 1);
    if (call->dimension == 3) {
        lua_pushinteger(L, label->layer + 1);
    }
    return 1 + call->dimension;
}

void lsl_set_label(const lsl_call *call, int table, const ls_label *label) {
    static const char *const names[] = {"tag", "column", "row", "layer"};
    for (int i = lsl_push_label(call, label) - 1; i >= 0; i--) {
        lua_setfield(call->L, table, names[i]);
    }
}
