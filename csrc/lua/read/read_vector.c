#include "read_vector.h"

#include "../support/types.h"
#include "read_simple.h"

/* Whether the metatable on top leads only to tables, so that indexing runs no code and needs no
 * guard. Puts something else in its place. */
static bool inherits_from_tables(lua_State *L) {
    enum {
        DEEPEST_CLASS = 8
    };
    for (int depth = 0; depth < DEEPEST_CLASS; depth++) {
        lua_pushvalue(L, LSL_KEY(LSL_KEY_INDEX));
        int type = lsl_rawget(L, -2);
        lua_replace(L, -2);
        if (type != LUA_TTABLE || !lua_getmetatable(L, -1)) {
            return type == LUA_TTABLE || type == LUA_TNIL;
        }
        lua_replace(L, -2);
    }
    return false;
}

bool lsl_open_record(lua_State *L, int index, lsl_record *record) {
    int type = lua_type(L, index);
    *record = (lsl_record){lsl_absindex(L, index), LSL_PLAIN};
    if (type != LUA_TTABLE) {
        record->kind = LSL_FOREIGN;
        return type == LUA_TUSERDATA || type == LUA_TLIGHTUSERDATA || type == LSL_TCDATA;
    }
    if (lua_getmetatable(L, index)) {
        bool is_ours = LSL_MAY_BE_LUAJIT && (lua_rawequal(L, -1, LSL_METATABLE(LSL_VEC2)) ||
                                             lua_rawequal(L, -1, LSL_METATABLE(LSL_VEC3)));
        record->kind = is_ours                   ? LSL_PLAIN
                       : inherits_from_tables(L) ? LSL_INHERITING
                                                 : LSL_SCRIPTED;
        lua_pop(L, 1);
    }
    return true;
}

int lsl_named_field(lsl_call *call, int index, int key) {
    lua_State *L = call->L;
    lsl_record record;
    if (!lsl_open_record(L, index, &record)) {
        lua_pushnil(L);
        return LUA_TNIL;
    }
    lua_pushvalue(L, key);
    return record.kind == LSL_PLAIN || record.kind == LSL_INHERITING
               ? lsl_gettable(L, index)
               : lsl_index_guarded(call, index, record.kind == LSL_FOREIGN);
}

/* For the part at `index`, which is called `field`, or else is `item` of a list. */
static LSL_RAISES void reject_part(lsl_call *call, int index, const char *name, const char *key,
                                   const char *field, int item, lsi_range range) {
    lua_State *L = call->L;
    const char *wanted = lsl_wanted_number(L, index, range), *given = lsl_describe(call, index);
    const char *owner = lsl_spell(call, name, key);
    if (field) {
        lsl_fail(call, "%s.%s must be %s, got %s", owner, field, wanted, given);
    }
    lsl_fail(call, "%s[%d] must be %s, got %s", owner, item, wanted, given);
}

/* Pops `pushed` values, of which those before any trailing nils are the parts. */
LSI_INLINE int take_parts(lsl_call *call, const int *types, int pushed, const char *name,
                          const char *key, lsl_key first, lsi_range range, double *parts) {
    int count = pushed;
    while (count > 0 && types[count - 1] == LUA_TNIL) {
        count--;
    }
    count += count == 1;
    for (int i = 0; i < count; i++) {
        parts[i] = lua_tonumber(call->L, i - pushed);
        if (types[i] != LUA_TNUMBER || !is_within(parts[i], range)) {
            reject_part(call, i - pushed, name, key,
                        first == LSL_KEY_COUNT ? NULL : lsl_key_name(first + (lsl_key)i), i + 1,
                        range);
        }
    }
    lua_pop(call->L, pushed);
    return count;
}

static int read_list(lsl_call *call, lsl_record list, const char *name, const char *key, int most,
                     lsi_range range, double *parts) {
    lua_State *L = call->L;
    int types[4];
    if (lsl_rawlen(L, list.index) > (size_t)most) {
        const char *given = lsl_describe_number(L, (double)lsl_rawlen(L, list.index));
        lsl_fail(call, "%s must hold %s numbers, got a list of %s", lsl_spell(call, name, key),
                 most == 3 ? "2 or 3" : "4", given);
    }
    for (int i = 0; i < most; i++) {
        types[i] = lsl_rawgeti(L, list.index, i + 1);
    }
    return take_parts(call, types, most, name, key, LSL_KEY_COUNT, range, parts);
}

int lsl_read_fields(lsl_call *call, lsl_record record, const char *name, const char *key,
                    lsl_key first, int most, lsi_range range, double *parts) {
    lua_State *L = call->L;
    int x = lsl_field(call, record, first), y = lsl_field(call, record, first + 1);
    int z = lsl_field(call, record, first + 2);
    int w = most == 4 ? lsl_field(call, record, first + 3) : LUA_TNIL;

    /* The usual outcomes, which are most of the cost of a call on a game's own tables. */
    if (most == 3 && x == y && (z == x || z == LUA_TNIL) && (x == LUA_TNUMBER || x == LUA_TNIL)) {
        int count = x == LUA_TNIL ? 0 : z == LUA_TNIL ? 2 : 3;
        bool is_sound = true;
        for (int i = 0; i < count; i++) {
            parts[i] = lua_tonumber(L, i - 3);
            is_sound = is_sound && is_sane(parts[i]);
        }
        if (is_sound) {
            lua_pop(L, 3);
            return count;
        }
    }
    return take_parts(call, (int[]){x, y, z, w}, most, name, key, first, range, parts);
}

int lsl_read_record(lsl_call *call, lsl_record record, const char *name, const char *key, int most,
                    lsi_range range, double *parts) {
    lua_State *L = call->L;
    if (record.kind != LSL_PLAIN) {
        lsl_type type = lsl_type_of(L, record.index);
        if (type == LSL_MOTION || type == LSL_FLIGHT || (type == LSL_QUAT && most < 4)) {
            return 0;
        }
    }
    int count = lsl_read_fields(call, record, name, key, LSL_X, most, range, parts);
    if (count == 0 && record.kind != LSL_FOREIGN) {
        return read_list(call, record, name, key, most, range, parts);
    }
    return count;
}

int lsl_read_parts(lsl_call *call, int index, const char *name, const char *key, int most,
                   lsi_range range, double *parts) {
    lsl_record record;
    return lsl_open_record(call->L, index, &record)
               ? lsl_read_record(call, record, name, key, most, range, parts)
               : 0;
}

static ls_vec3 read_any_vector(lsl_call *call, int index, const char *name, const char *key) {
    double parts[3] = {0};
    int count = lsl_read_parts(call, index, name, key, 3, LSI_ANY, parts);
    if (count == 0) {
        const char *given = lsl_describe(call, index);
        lsl_fail(call, "%s must be a vector, got %s", lsl_spell(call, name, key), given);
    }
    lsl_agree_field(call, count, name, key);
    return vec3(parts[0], parts[1], parts[2]);
}

ls_vec3 lsl_vector_field(lsl_call *call, int index, const char *name, const char *key) {
    ls_vec3 vector;
    return lsl_take_own_vector(call, index, name, key, &vector)
               ? vector
               : read_any_vector(call, index, name, key);
}

ls_vec3 lsl_vector(lsl_call *call, int index, const char *name) {
    return lsl_vector_field(call, index, name, NULL);
}

void lsl_read_vector_list(lsl_call *call, int list, const char *name, int count, ls_vec3 *vectors) {
    for (int i = 0; i < count; i++) {
        call->items[0] = i + 1;
        lua_rawgeti(call->L, list, i + 1);
        vectors[i] = lsl_vector(call, lua_gettop(call->L), name);
        lua_pop(call->L, 1);
    }
}

ls_vec3 lsl_spin(lsl_call *call, int index, const char *name) {
    if (lua_type(call->L, index) == LUA_TNUMBER) {
        double rate = lsl_number(call, index, name, LSI_ANY);
        if (rate != 0 && call->dimension == 3) {
            lsl_reject(call, index, name, "a vector in 3D");
        }
        lsl_agree(call, rate != 0 ? 2 : 0, name);
        return vec3(0, 0, rate);
    }
    double parts[3];
    if (call->dimension == 2 || lsl_read_parts(call, index, name, NULL, 3, LSI_ANY, parts) != 3) {
        lsl_reject(call, index, name, "a number in 2D, and a vector with a z in 3D");
    }
    lsl_agree(call, 3, name);
    return vec3(parts[0], parts[1], parts[2]);
}

ls_quat lsl_rotation(lsl_call *call, int index, const char *name) {
    if (call->dimension == 2) {
        if (lua_type(call->L, index) != LUA_TNUMBER) {
            lsl_reject(call, index, name, "an angle in 2D");
        }
        return ls_quat_angle_axis(lsl_number(call, index, name, LSI_ANY), vec3(0, 0, 1));
    }
    double parts[4];
    if (lsl_read_parts(call, index, name, NULL, 4, LSI_ANY, parts) != 4) {
        lsl_reject(call, index, name, "a quat in 3D");
    }
    if (parts[0] == 0 && parts[1] == 0 && parts[2] == 0 && parts[3] == 0) {
        lsl_fail(call, "%s must be a rotation, got all zeros", name);
    }
    return (ls_quat){parts[0], parts[1], parts[2], parts[3]};
}

void lsl_read_any_operand(lsl_call *call, int index, const char *name, lsl_type type,
                          double *parts) {
    lsi_range range = lsl_type_of(call->L, index) == type ? LSI_UNCHECKED : LSI_FINITE;
    parts[2] = parts[3] = 0;
    int count = lsl_read_parts(call, index, name, NULL, type == LSL_QUAT ? 4 : 3, range, parts);
    if (count == lsl_part_count(type)) {
        return;
    }
    if (type == LSL_QUAT || count == 0) {
        lsl_reject(call, index, name, type == LSL_QUAT ? "a quat" : "a vector");
    }
    lsl_fail(call, "%s %s; 2D and 3D cannot be mixed", name, count == 3 ? "has a z" : "has no z");
}
