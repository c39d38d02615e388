#include "body_pack.h"

#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/types.h"

enum {
    MOST_ENTRIES = 1000000,
    MOST_SCRATCH_BYTES = 8 << 20, /* more is left to the collector */
    FEWEST_COMPILED = 2           /* entries that are worth a call to it */
};

#define SCRATCH_HOLDER LSL_METATABLE(LSL_BODIES)

void *lsl_borrow(lua_State *L, int holder, int slot, size_t size) {
    if (lsl_rawgeti(L, holder, slot) == LUA_TUSERDATA) {
        if (lsl_rawlen(L, -1) >= size) {
            lua_pushboolean(L, false);
            lua_rawseti(L, holder, slot);
            return lua_touserdata(L, -1);
        }
        size += size / 4; /* what grew once will grow again */
    }
    lua_pop(L, 1);
    void *memory = lsl_new_userdata(L, size, 1);
    lua_newtable(L);
    lsl_set_anchor(L, lua_gettop(L) - 1);
    return memory;
}

void *lsl_borrow_scratch(lua_State *L, lsl_scratch slot, size_t size) {
    return lsl_borrow(L, SCRATCH_HOLDER, (int)slot, size);
}

void lsl_return_scratch(lua_State *L, lsl_scratch slot, int index) {
    if (lsl_rawlen(L, index) > MOST_SCRATCH_BYTES) {
        return;
    }
    lua_pushvalue(L, index);
    lua_rawseti(L, SCRATCH_HOLDER, (int)slot);
}

static bool is_caller(const ls_target *target) {
    return target->kind == LS_TARGET_FUNCTION || target->kind == LS_TARGET_FLIGHT;
}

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

/* Whether the value is one body, and no list of them. */
static bool is_single(lsl_call *call, int index) {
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
    if (is_single(call, index)) {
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
    if (is_caller(&target.core)) {
        pack->has_callers = true;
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
    if (lsl_rawgeti(L, SCRATCH_HOLDER, LSL_COMPILED_PACKER) == LUA_TFUNCTION) {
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

static bool read_set(lsl_call *call, int index, const char *name, lsl_side *side) {
    lua_State *L = call->L;
    luaL_checkstack(L, 2 * LUA_MINSTACK, call->function);
    const lsl_bodies *set = lsl_test_object(L, index, LSL_BODIES);
    if (!set) {
        return false;
    }
    lsl_agree(call, set->pack->dimension, name);
    lsl_push_anchor(L, index);
    lua_rawgeti(L, -1, LSL_CURRENT_PACK);
    lua_remove(L, -2);
    set->pack->users++;
    *side = (lsl_side){set->pack, lua_gettop(L), 0, set->widest, index, false};
    return true;
}

static lsl_side borrow_side(lua_State *L, int argument, lsl_scratch slot, int count) {
    lsl_pack *pack = lsl_borrow_pack(L, SCRATCH_HOLDER, (int)slot, count);
    return (lsl_side){pack, lua_gettop(L), slot, LSI_WIDEST, argument, false};
}

void lsl_push_entry(lua_State *L, const lsl_side *side, int number) {
    if (side->is_single) {
        lua_pushvalue(L, side->argument);
    } else if (side->scratch) {
        lua_rawgeti(L, side->argument, number);
    } else {
        lsl_push_anchor(L, side->index);
        lua_rawgeti(L, -1, entry_slot(number));
        lua_remove(L, -2);
    }
}

lsl_side lsl_read_shooters(lsl_call *call, int index) {
    lua_State *L = call->L;
    lsl_side side;
    if (read_set(call, index, "shooters", &side)) {
        if (side.pack->first_mover) {
            lsl_fail(call,
                     "shooters[%d] must be a body, but was packed as a motion, a flight or a "
                     "function",
                     side.pack->first_mover);
        }
        return side;
    }
    bool single = is_single(call, index);
    int count = single ? 1 : lsl_list_length(call, index, "shooters");
    side = borrow_side(L, index, LSL_SCRATCH_SHOOTERS, count);
    side.is_single = single;
    side.pack->is_shooters = true;
    if (single) {
        side.pack->targets[side.pack->count++] = ls_target_body(lsl_body(call, index, "shooters"));
    } else {
        lsl_pack_list(call, index, "shooters[%d]", side.pack);
    }
    return side;
}

lsl_side lsl_read_targets(lsl_call *call, int index) {
    lsl_side side;
    if (read_set(call, index, "targets", &side)) {
        return side;
    }
    int count = lsl_list_length(call, index, "targets");
    side = borrow_side(call->L, index, LSL_SCRATCH_TARGETS, count);
    lsl_pack_list(call, index, "targets[%d]", side.pack);
    return side;
}

void lsl_release(lua_State *L, const lsl_side *side) {
    if (side->scratch) {
        lsl_forget_values(L, side->index);
        lsl_return_scratch(L, side->scratch, side->index);
    } else {
        side->pack->users--;
    }
}

ls_targets lsl_next_targets(lsl_call *call, const lsl_side *side, int first, lsl_target *room) {
    lua_State *L = call->L;
    const lsl_pack *pack = side->pack;
    int end = pack->has_callers ? first : pack->count;
    while (end < pack->count && !is_caller(&pack->targets[end])) {
        end++;
    }
    if (end > first || first == pack->count) {
        return (ls_targets){pack->targets + first, (size_t)(end - first)};
    }
    call->items[0] = first + 1;
    lsl_push_anchor(L, side->index);
    lua_rawgeti(L, -1, referent_slot(first + 1));
    lsl_read_target(call, lua_gettop(L), "targets[%d]", room);
    return (ls_targets){&room->core, 1};
}

static size_t count_callers(const lsl_pack *pack) {
    size_t callers = 0;
    for (int i = 0; pack->has_callers && i < pack->count; i++) {
        callers += is_caller(&pack->targets[i]);
    }
    return callers;
}

size_t lsl_binding_size(const lsl_side *side) {
    const lsl_pack *pack = side->pack;
    return pack->has_callers
               ? count_callers(pack) * sizeof(lsl_target) + (size_t)pack->count * sizeof(ls_target)
               : 0;
}

ls_targets lsl_all_targets(lsl_call *call, const lsl_side *side) {
    size_t size = lsl_binding_size(side);
    return lsl_bind_targets(call, side, size > 0 ? lsl_new_userdata(call->L, size, 0) : NULL);
}

ls_targets lsl_bind_targets(lsl_call *call, const lsl_side *side, void *memory) {
    const lsl_pack *pack = side->pack;
    size_t count = (size_t)pack->count;
    if (!memory || !pack->has_callers) {
        return (ls_targets){pack->targets, count};
    }
    lsl_target *room = memory;
    ls_target *targets = (ls_target *)(void *)(room + count_callers(pack));
    for (int i = 0; i < pack->count; i++) {
        targets[i] = pack->targets[i];
        if (is_caller(&targets[i])) {
            luaL_checkstack(call->L, LUA_MINSTACK, "targets that are functions or flights");
            targets[i] = *lsl_next_targets(call, side, i, room++).first;
        }
    }
    return (ls_targets){targets, count};
}
