/* Each kind of event has tables of its own, so that refilling one never changes its shape. */
#include "pool_events.h"

#include "../support/values.h"
#include "surface_label.h"

/* The names lie on the stack in this order. The first are in the order of ls_event_kind. */
/* clang-format off */
#define EVENT_WORDS(X) \
    X(target) X(surface) X(bounce) X(expired) X(kind) X(id) X(data) X(time) X(point) X(velocity) \
    X(gone) X(normal) X(index) X(tag) X(column) X(row) X(layer)
/* clang-format on */
#define WORD_CONSTANT(name) WORD_##name,
#define PUSH_WORD(name) lua_pushliteral(L, #name);

typedef enum event_word {
    EVENT_WORDS(WORD_CONSTANT) WORD_COUNT
} event_word;

/* All but the dimension are stack indices. `held` is 0 if that table has nothing. */
typedef struct event_filling {
    lua_State *L;
    int dimension;
    int list, held, tables, words;
    int tag, event;
    ls_label tagged; /* the label whose value is at `tag`; the next event often has the same */
} event_filling;

#define SET_WORD(name, push)                                                                       \
    (lua_pushvalue(to->L, to->words + WORD_##name), (push), lua_rawset(to->L, to->event))

/* Leaves what the field held on the stack. */
LSI_INLINE void set_vector_word(const event_filling *to, event_word word, ls_vec3 vector) {
    lua_pushvalue(to->L, to->words + (int)word);
    lua_rawget(to->L, to->event);
    if (!lsl_store_vector(to->L, -1, vector, to->dimension)) {
        lua_pushvalue(to->L, to->words + (int)word);
        lsl_push_vector(to->L, vector, to->dimension);
        lua_rawset(to->L, to->event);
    }
}

static void set_label_words(const lsl_call *call, event_filling *to, const ls_label *label) {
    lua_State *L = to->L;
    if (label->tag != to->tagged.tag || label->tile != to->tagged.tile) {
        int top = lua_gettop(L);
        lsl_push_label(call, label);
        lua_settop(L, top + 1);
        lua_replace(L, to->tag);
        to->tagged = *label;
    }
    SET_WORD(tag, lua_pushvalue(L, to->tag));
    const int place[3] = {label->column, label->row, label->layer};
    for (int axis = 0; axis < (to->dimension == 3 ? 3 : 2); axis++) {
        lua_pushvalue(L, to->words + WORD_column + axis);
        label->tag && label->tile ? lua_pushinteger(L, place[axis] + 1) : lua_pushnil(L);
        lua_rawset(L, to->event);
    }
}

static void fill_event(const lsl_call *call, event_filling *to, const ls_event *event,
                       const lsl_side *targets) {
    lua_State *L = to->L;
    SET_WORD(kind, lua_pushvalue(L, to->words + (int)event->kind));
    SET_WORD(id, lsl_push_whole(L, event->shot.id));
    SET_WORD(data, to->held ? (void)lua_rawgeti(L, to->held, data_item(event->shot.slot))
                            : lua_pushnil(L));
    SET_WORD(time, lua_pushnumber(L, event->contact.time));
    SET_WORD(gone, lua_pushboolean(L, event->gone));
    set_vector_word(to, WORD_point, event->contact.point);
    set_vector_word(to, WORD_velocity, event->contact.velocity);
    if (event->kind != LS_EVENT_EXPIRED) {
        set_vector_word(to, WORD_normal, event->contact.normal);
    }
    if (event->kind == LS_EVENT_TARGET) {
        SET_WORD(target, lsl_push_entry(L, targets, event->index + 1));
        SET_WORD(index, lua_pushinteger(L, event->index + 1));
    } else if (event->kind != LS_EVENT_EXPIRED) {
        set_label_words(call, to, &event->contact.label);
    }
    if (event->gone && to->held) {
        lsl_release_slot(L, to->held, event->shot.slot);
    }
}

/* Makes tables for a kind, with some to spare so that a steady frame needs no more. */
static void make_tables(event_filling *to, lsl_pool *pool, int kind, int count) {
    lua_State *L = to->L;
    for (int last = count + count / 2 + 4; pool->tables_made[kind] < last;) {
        lua_createtable(L, 0, WORD_COUNT - WORD_kind);
        for (int word = WORD_point; word <= WORD_normal; word++) {
            if (word != WORD_gone && (word != WORD_normal || kind != LS_EVENT_EXPIRED)) {
                set_vector_word(to, (event_word)word, zero_vector());
            }
        }
        lua_settop(L, to->event);
        lua_rawseti(L, to->tables + kind, pool->tables_made[kind] + 1);
        pool->tables_made[kind]++;
    }
}

/* Those that this update has no use for must not keep the game's values alive. */
static void ready_tables(event_filling *to, lsl_pool *pool) {
    lua_State *L = to->L;
    int counts[LSL_EVENT_KINDS] = {0};
    for (int i = 0; i < pool->events.count; i++) {
        counts[pool->events.items[i].kind]++;
    }
    for (int kind = 0; kind < LSL_EVENT_KINDS; kind++) {
        if (counts[kind] > pool->tables_made[kind]) {
            make_tables(to, pool, kind, counts[kind]);
        }
        for (int place = counts[kind]; place < pool->tables_used[kind]; place++) {
            lua_rawgeti(L, to->tables + kind, place + 1);
            SET_WORD(data, lua_pushnil(L));
            if (kind == LS_EVENT_TARGET) {
                SET_WORD(target, lua_pushnil(L));
            }
            lua_pop(L, 1);
        }
        pool->tables_used[kind] = counts[kind];
    }
}

/* False unless ffi/fast_pool.lua is loaded. */
static bool fill_compiled(lsl_call *call, const event_filling *to, const lsl_side *targets) {
    lua_State *L = to->L;
    if (lsl_rawgeti(L, LSL_METATABLE(LSL_POOL), LSL_POOL_EVENT_FILLER) != LUA_TFUNCTION) {
        lua_pop(L, 1);
        return false;
    }
    lua_pushvalue(L, 1);
    lua_pushvalue(L, to->list);
    to->held ? lua_pushvalue(L, to->held) : lua_pushnil(L);
    lua_pushinteger(L, lsl_push_entries(L, targets));
    lua_pushinteger(L, call->dimension);
    for (int kind = 0; kind < LSL_EVENT_KINDS; kind++) {
        lua_pushvalue(L, to->tables + kind);
    }
    lua_call(L, 6 + LSL_EVENT_KINDS, 0);
    return true;
}

void lsl_push_events(lsl_call *call, lsl_pool *pool, const lsl_side *targets) {
    lua_State *L = call->L;
    luaL_checkstack(L, WORD_COUNT + 2 * LUA_MINSTACK, call->function);
    int list = lsl_push_pool_item(L, LSL_POOL_EVENT_LIST);
    int held = lsl_push_pool_item(L, LSL_POOL_HELD);
    for (int kind = 0; kind < LSL_EVENT_KINDS; kind++) {
        lsl_push_pool_item(L, LSL_POOL_EVENT_TABLES + kind);
    }
    int words = lua_gettop(L) + 1;
    EVENT_WORDS(PUSH_WORD)
    lua_pushnil(L);
    event_filling to = {L,
                        call->dimension,
                        list,
                        pool->holds_values ? held : 0,
                        held + 1,
                        words,
                        words + WORD_COUNT,
                        .event = words + WORD_COUNT + 1};
    int count = pool->events.count, before = 0;
    for (int kind = 0; kind < LSL_EVENT_KINDS; kind++) {
        before += pool->tables_used[kind];
    }
    ready_tables(&to, pool);
    if (count > 0 && !fill_compiled(call, &to, targets)) {
        int places[LSL_EVENT_KINDS] = {0};
        for (int i = 0; i < count; i++) {
            const ls_event *event = &pool->events.items[i];
            lua_rawgeti(L, to.tables + (int)event->kind, ++places[event->kind]);
            fill_event(call, &to, event, targets);
            lua_settop(L, to.event);
            lua_rawseti(L, list, i + 1);
        }
    }
    /* The game may have left holes in the list, or added to it. */
    lsl_trim_list(L, list, count > before ? count : before);
    for (int i = before; i > count; i--) {
        lua_pushnil(L);
        lua_rawseti(L, list, i);
    }
    lua_settop(L, list);
}
