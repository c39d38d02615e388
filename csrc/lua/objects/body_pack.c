#include "body_pack.h"

#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/types.h"

enum {
    MOST_ENTRIES = 1000000,
    FEWEST_COMPILED = 2 /* entries that are worth a call to the compiled packer */
};

lsl_pack *lsl_borrow_pack(lua_State *L, int holder, int slot, int count) {
    lsl_pack *pack =
        lsl_borrow(L, holder, slot, sizeof(lsl_pack) + (size_t)count * sizeof(ls_target));
    memset(pack, 0, sizeof *pack);
    pack->room = count;
    return pack;
}

/* False keeps the table's shape, so refilling makes no garbage. */
void lsl_forget_values(lua_State *L, int index) {
    const lsl_pack *pack = lua_touserdata(L, index);
    if (!pack->has_entries && !pack->first_mover) {
        return;
    }
    lsl_push_anchor(L, index);
    for (int i = 1; i <= pack->count; i++) {
        if (pack->has_entries) {
            lua_pushboolean(L, false);
            lua_rawseti(L, -2, entry_slot(i));
        }
        if (pack->targets[i - 1].kind != LS_TARGET_BODY) {
            lua_pushboolean(L, false);
            lua_rawseti(L, -2, referent_slot(i));
        }
    }
    lua_pop(L, 1);
}

bool lsl_is_one_body(lsl_call *call, int index) {
    lua_State *L = call->L;
    lsl_record record;
    if (!lsl_open_record(L, index, &record)) {
        return false;
    }
    if (record.kind == LSL_FOREIGN) {
        return true;
    }
    int top = lua_gettop(L), first = lsl_rawgeti(L, index, 1);
    bool single = first == LUA_TNUMBER ||
                  (first == LUA_TNIL && (lsl_field(call, record, LSL_X) != LUA_TNIL ||
                                         lsl_field(call, record, LSL_KEY_POSITION) != LUA_TNIL));
    lua_settop(L, top);
    return single;
}

/* A single body, or a map from ids to bodies, must not pass for an empty list. */
int lsl_list_length(lsl_call *call, int index, const char *name) {
    lua_State *L = call->L;
    int count = lsl_list(call, index, name, MOST_ENTRIES);
    if (count > 0) {
        return count;
    }
    if (lsl_is_one_body(call, index)) {
        lsl_fail(call, "%s must be a list, got one body; put it in a list of its own", name);
    }
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (lua_istable(L, -1) || lua_istable(L, -2)) {
            lsl_fail(call, "%s must be a list that starts at 1, got a table with the key %s", name,
                     lsl_describe(call, lua_gettop(L) - 1));
        }
    }
    return 0;
}

/* The entry is on top of the stack, and the pack's anchor just below it. */
static void pack_entry(lsl_call *call, const char *name, lsl_pack *pack) {
    lua_State *L = call->L;
    int entry = lua_gettop(L), number = pack->count + 1;
    lsl_callback *bound = call->callbacks;
    lsl_target target;
    lsl_read_target(call, entry, name, &target);
    call->callbacks = bound;
    pack->targets[pack->count++] = target.core;
    if (target.core.kind == LS_TARGET_BODY) {
        return;
    }
    if (!pack->first_mover) {
        pack->first_mover = number;
    }
    if (needs_binding(&target.core)) {
        pack->has_unbound = true;
        lua_settop(L, lua_isfunction(L, entry) || lsl_type_of(L, entry) == LSL_FLIGHT
                          ? entry
                          : entry + 1); /* its `motion` */
    }
    lua_pushvalue(L, -1);
    lua_rawseti(L, entry - 1, referent_slot(number));
    lua_settop(L, entry);
}

/* Lets ffi/fast_batch.lua, if it is loaded, pack entries until it meets one that it cannot.
 * False if it packed none. The pack and its anchor are on top of the stack. */
static bool pack_compiled(lsl_call *call, int list, const char *name, lsl_pack *pack) {
    lua_State *L = call->L;
    int anchor = lua_gettop(L), before = pack->count;
    if (pack->room - before < FEWEST_COMPILED) {
        return false;
    }
    if (lsl_rawgeti(L, LSL_SCRATCH_HOLDER, LSL_COMPILED_PACKER) == LUA_TFUNCTION) {
        lsl_callback packer;
        lsl_bind(call, &packer, anchor + 1, NULL);
        lsl_prepare(&packer);
        lua_pushvalue(L, list);
        lua_pushinteger(L, before + 1);
        lua_pushinteger(L, pack->room);
        lua_pushvalue(L, anchor - 1);
        lua_pushvalue(L, anchor);
        lua_pushboolean(L, pack->has_entries);
        lua_pushboolean(L, pack->is_shooters);
        pack->dimension = call->dimension;
        lsl_invoke(&packer, 7, 0);
        call->items[0] = before + 1;
        lsl_agree(call, pack->dimension, name);
    }
    lua_settop(L, anchor);
    return pack->count > before;
}

void lsl_pack_list(lsl_call *call, int list, const char *name, lsl_pack *pack) {
    lua_State *L = call->L;
    lsl_push_anchor(L, lua_gettop(L));
    bool may_compile = LSL_MAY_BE_LUAJIT;
    while (pack->count < pack->room) {
        may_compile = may_compile && (pack_compiled(call, list, name, pack) || pack->count == 0);
        if (pack->count == pack->room) {
            break;
        }
        int number = call->items[0] = pack->count + 1;
        lua_rawgeti(L, list, number);
        if (pack->is_shooters) {
            pack->targets[pack->count++] = ls_target_body(lsl_body(call, lua_gettop(L), name));
        } else {
            pack_entry(call, name, pack);
        }
        if (pack->has_entries) {
            lua_rawseti(L, -2, entry_slot(number));
        } else {
            lua_pop(L, 1);
        }
    }
    lua_pop(L, 1);
    pack->dimension = call->dimension;
}
