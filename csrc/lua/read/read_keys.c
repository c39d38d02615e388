#include "read_keys.h"

#include "../support/callback.h"
#include "../support/errors.h"
#include "../support/types.h"
#include "read_simple.h"

enum {
    LONGEST_NAME = 24
};

/* The fewest insertions, deletions and changes that turn `typed` into `name`. */
static int edit_distance(const char *typed, const char *name) {
    int row[LONGEST_NAME + 1], size = 0;
    while (size < LONGEST_NAME && name[size]) {
        size++;
    }
    for (int j = 0; j <= size; j++) {
        row[j] = j;
    }
    for (int i = 0; i < 2 * LONGEST_NAME && typed[i]; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= size; j++) {
            int changed = diagonal + (tolower((unsigned char)typed[i]) != name[j - 1]);
            int skipped = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = changed < skipped ? changed : skipped;
        }
    }
    return row[size];
}

static const char *nearest_name(const char *typed, const char *const *names) {
    const char *nearest = NULL;
    int least = strlen(typed) > 3 ? 3 : 2;
    for (; *names; names++) {
        int edits = edit_distance(typed, *names);
        if (edits < least) {
            least = edits;
            nearest = *names;
        }
    }
    return nearest;
}

static LSL_RAISES void reject_key(lsl_call *call, int key, const char *name,
                                  const char *const *names) {
    lua_State *L = call->L;
    const char *given = lsl_describe(call, key), *owner = lsl_spell(call, name, NULL);
    const char *nearest =
        lua_type(L, key) == LUA_TSTRING ? nearest_name(lua_tostring(L, key), names) : NULL;
    if (nearest) {
        lsl_fail(call, "unknown key %s in %s; did you mean \"%s\"?", given, owner, nearest);
    }
    lua_pushstring(L, *names);
    while (*++names) {
        lua_pushfstring(L, ", %s", *names);
        lua_concat(L, 2);
    }
    lsl_fail(call, "unknown key %s in %s; the keys are %s", given, owner, lua_tostring(L, -1));
}

LSI_INLINE void note_value(lua_State *L, lsl_keys *keys, int key, int index) {
    if (lua_toboolean(L, index)) {
        keys->at[key] = index;
    } else {
        keys->cleared[key] = !lua_isnil(L, index);
    }
}

/* Options may take their defaults from a metatable. */
static void read_inherited(lsl_call *call, int index, const char *name, lsl_keys *keys) {
    lua_State *L = call->L;
    if (lsl_type_of(L, index) != LSL_TYPE_COUNT) {
        lsl_reject(call, index, name, "a table of keys");
    }
    for (int key = 0; keys->names[key]; key++) {
        lua_pushstring(L, keys->names[key]);
        lsl_index_guarded(call, index, false);
        note_value(L, keys, key, lua_gettop(L));
    }
}

void lsl_read_keys(lsl_call *call, int index, const char *name, lsl_keys *keys) {
    lua_State *L = call->L;
    if (!lua_istable(L, index)) {
        lsl_reject(call, index, name, "a table of keys");
    }
    LSI_ASSERT(!keys->names[keys->count]);
    luaL_checkstack(L, 3 * keys->count + LUA_MINSTACK, call->function);
    int top = lua_gettop(L);
    if (lua_getmetatable(L, index)) {
        read_inherited(call, index, name, keys);
        top = lua_gettop(L);
    }
    for (lua_pushnil(L); lua_next(L, index); lua_pushvalue(L, -2)) {
        top += 2;
        int key = lsl_find_name(L, top - 1, keys->names);
        if (key < 0) {
            reject_key(call, top - 1, name, keys->names);
        }
        note_value(L, keys, key, top);
    }
}

int lsl_required(lsl_call *call, const lsl_keys *keys, int key) {
    if (!keys->at[key]) {
        lsl_fail(call, "%s is required", keys->names[key]);
    }
    return keys->at[key];
}

double lsl_key_number(lsl_call *call, const lsl_keys *keys, int key, lsi_range range,
                      double fallback) {
    return keys->at[key] ? lsl_number(call, keys->at[key], keys->names[key], range) : fallback;
}

static bool is_at_fault(lsi_fault fault, const char *name) {
    for (const char *key = fault.keys; *key; key += strspn(key, " ")) {
        size_t size = strcspn(key, " ");
        if (size == strlen(name) && memcmp(key, name, size) == 0) {
            return true;
        }
        key += size;
    }
    return false;
}

void lsl_fail_keys(lsl_call *call, const lsl_keys *keys, lsi_fault fault) {
    lua_State *L = call->L;
    bool any = false;
    lua_pushstring(L, fault.sentence);
    for (int key = 0; key < keys->count; key++) {
        if (!keys->at[key] || !is_at_fault(fault, keys->names[key])) {
            continue;
        }
        lua_pushfstring(L, "%s%s = ", any ? ", " : " (got ", keys->names[key]);
        lsl_describe(call, keys->at[key]);
        lua_concat(L, 3);
        any = true;
    }
    lsl_fail(call, any ? "%s)" : "%s", lua_tostring(L, -1));
}
