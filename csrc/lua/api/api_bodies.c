/* ls.bodies: a list that is packed once and solved many times. */
#include "../objects/body_pack.h"
#include "../read/read_simple.h"
#include "../support/classes.h"
#include "../support/errors.h"
#include "../support/types.h"
#include "areas.h"

/* Packs the list at 2 and makes it the pack of the set at 1. */
static void fill_set(lsl_call *call, int count) {
    lua_State *L = call->L;
    lsl_push_anchor(L, 1);
    int holder = lua_gettop(L);
    lsl_pack *pack = lsl_borrow_pack(L, holder, LSL_SPARE_PACK, count);
    pack->has_entries = true;
    lsl_pack_list(call, 2, "list[%d]", pack);

    lsl_bodies *set = lua_touserdata(L, 1);
    const lsl_pack *old = set->pack;
    lua_rawgeti(L, holder, LSL_CURRENT_PACK);
    lua_insert(L, -2);
    lua_rawseti(L, holder, LSL_CURRENT_PACK);
    set->pack = pack;
    if (old && old->users == 0) {
        lsl_forget_values(L, holder + 1);
        lua_rawseti(L, holder, LSL_SPARE_PACK);
    }
    lua_settop(L, 1);
}

static int new_bodies(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.bodies", 1);
    int count = lua_isnil(L, 1) ? 0 : lsl_list_length(&call, 1, "list");
    lsl_bodies *set = lsl_new_object(L, LSL_BODIES, sizeof *set);
    *set = (lsl_bodies){NULL, LSI_WIDEST};
    lua_insert(L, 1);
    lua_createtable(L, LSL_SPARE_PACK, 0);
    lsl_set_anchor(L, 1);
    fill_set(&call, count);
    return 1;
}

static int fill_bodies(lua_State *L) {
    lsl_call call = lsl_begin(L, "bodies:fill", 2);
    lsl_object(&call, 1, "self", LSL_BODIES);
    fill_set(&call, lsl_list_length(&call, 2, "list"));
    return 1;
}

static int count_bodies(lua_State *L) {
    lsl_call call = lsl_begin(L, "#bodies", 1);
    const lsl_bodies *set = lsl_object(&call, 1, "self", LSL_BODIES);
    lua_pushinteger(L, set->pack->count);
    return 1;
}

static int get_entry(lua_State *L) {
    lsl_call call = lsl_begin(L, "bodies[]", 2);
    if (lua_type(L, 2) != LUA_TNUMBER) {
        lsl_push_method(L);
        return 1;
    }
    const lsl_bodies *set = lsl_object(&call, 1, "self", LSL_BODIES);
    double number = lua_tonumber(L, 2);
    if (!(number >= 1 && number <= set->pack->count) || number != (int)number) {
        return 0;
    }
    lsl_push_anchor(L, 1);
    lua_rawgeti(L, -1, LSL_CURRENT_PACK);
    lsl_push_anchor(L, lua_gettop(L));
    lua_rawgeti(L, -1, entry_slot((int)number));
    return 1;
}

/* For the specs, which reach it with debug.getmetatable. Returns the width that will run. */
static int limit_lanes(lua_State *L) {
    lsl_call call = lsl_begin(L, "limit_lanes", 2);
    lsl_bodies *set = lsl_object(&call, 1, "self", LSL_BODIES);
    set->widest = lsl_integer(&call, 2, "width", 1, LSI_WIDEST);
    lua_pushinteger(L, lsi_lanes_up_to(set->widest).width);
    return 1;
}

void lsl_open_bodies(lua_State *L) {
    static const luaL_Reg methods[] = {{"fill", fill_bodies}, {NULL, NULL}};
    static const luaL_Reg metamethods[] = {{"__index", get_entry},
                                           {"__len", count_bodies},
                                           {"limit_lanes", limit_lanes},
                                           {NULL, NULL}};
    static const luaL_Reg functions[] = {{"bodies", new_bodies}, {NULL, NULL}};
    lsl_define(L, LSL_BODIES, methods, metamethods);
    lsl_set_functions(L, functions);
}
