#include "batch_side.h"

#include "../support/errors.h"
#include "../support/types.h"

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
    lsl_pack *pack = lsl_borrow_pack(L, LSL_SCRATCH_HOLDER, (int)slot, count);
    return (lsl_side){pack, lua_gettop(L), slot, LSI_WIDEST, argument, false};
}

int lsl_push_entries(lua_State *L, const lsl_side *side) {
    if (side->pack && !side->scratch) {
        lsl_push_anchor(L, side->index);
        return LSL_SLOTS_PER_ENTRY;
    }
    lua_pushvalue(L, side->argument);
    return 1;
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
    bool single = lsl_is_one_body(call, index);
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
    int end = pack->has_unbound ? first : pack->count;
    while (end < pack->count && !needs_binding(&pack->targets[end])) {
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

static size_t count_unbound(const lsl_pack *pack) {
    size_t count = 0;
    for (int i = 0; pack->has_unbound && i < pack->count; i++) {
        count += needs_binding(&pack->targets[i]);
    }
    return count;
}

size_t lsl_binding_size(const lsl_side *side) {
    const lsl_pack *pack = side->pack;
    return pack->has_unbound
               ? count_unbound(pack) * sizeof(lsl_target) + (size_t)pack->count * sizeof(ls_target)
               : 0;
}

ls_targets lsl_all_targets(lsl_call *call, const lsl_side *side) {
    size_t size = lsl_binding_size(side);
    return lsl_bind_targets(call, side, size > 0 ? lsl_new_userdata(call->L, size, 0) : NULL);
}

ls_targets lsl_bind_targets(lsl_call *call, const lsl_side *side, void *memory) {
    const lsl_pack *pack = side->pack;
    size_t count = (size_t)pack->count;
    if (!memory || !pack->has_unbound) {
        return (ls_targets){pack->targets, count};
    }
    lsl_target *room = memory;
    ls_target *targets = (ls_target *)(void *)(room + count_unbound(pack));
    for (int i = 0; i < pack->count; i++) {
        targets[i] = pack->targets[i];
        if (needs_binding(&targets[i])) {
            luaL_checkstack(call->L, LUA_MINSTACK, "targets that are functions or flights");
            targets[i] = *lsl_next_targets(call, side, i, room++).first;
        }
    }
    return (ls_targets){targets, count};
}
