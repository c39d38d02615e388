/* Reading vectors and rotations, in every shape that a game may hold them. */
#ifndef LSL_READ_VECTOR_H
#define LSL_READ_VECTOR_H

#include "../support/callback.h"
#include "../support/errors.h"
#include "../support/values.h"
#include "foreign_field.h"

/* These agree with the call's dimension. In 2D, z is zero and rotations are about +z. */
ls_vec3 lsl_vector(lsl_call *call, int index, const char *name);
ls_vec3 lsl_spin(lsl_call *call, int index, const char *name);     /* a number in 2D */
ls_quat lsl_rotation(lsl_call *call, int index, const char *name); /* an angle in 2D */

/* The first `count` items of a list. `name` has a %d for the place. */
void lsl_read_vector_list(lsl_call *call, int list, const char *name, int count, ls_vec3 *vectors);

/* A game's own table, userdata or cdata. */
typedef struct lsl_record {
    int index;
    enum {
        LSL_PLAIN,      /* a table whose fields are all its own */
        LSL_INHERITING, /* a table whose missing fields come from other tables */
        LSL_SCRIPTED,   /* a table whose missing fields may come from a function */
        LSL_FOREIGN     /* userdata or cdata, which may raise for a field that it lacks */
    } kind;
} lsl_record;

/* False for a value that has no fields. */
bool lsl_open_record(lua_State *L, int index, lsl_record *record);

/* Pushes a field and gives its type. */
LSI_INLINE int lsl_field(lsl_call *call, lsl_record record, lsl_key key) {
    lua_State *L = call->L;
    if (record.kind == LSL_FOREIGN) {
        return lsl_foreign_field(call, record.index, key);
    }
    lua_pushvalue(L, LSL_KEY(key));
    if (record.kind == LSL_INHERITING) {
        return lsl_gettable(L, record.index);
    }
    int type = lsl_rawget(L, record.index);
    if (type != LUA_TNIL || record.kind == LSL_PLAIN) {
        return type;
    }
    lua_pop(L, 1);
    lua_pushvalue(L, LSL_KEY(key));
    return lsl_index_guarded(call, record.index, false);
}

/* The same for any value, and a field whose name is at `key`. It is nil if there are no fields. */
int lsl_named_field(lsl_call *call, int index, int key);

/* Reads x, y, z[, w], or else a list, into up to `most` parts, and gives how many there are: 0 if
 * the record is nothing like a vector. Messages call it name.key, or just name. */
int lsl_read_record(lsl_call *call, lsl_record record, const char *name, const char *key, int most,
                    lsi_range range, double *parts);

/* The same for any value. */
int lsl_read_parts(lsl_call *call, int index, const char *name, const char *key, int most,
                   lsi_range range, double *parts);

/* The same for a record's fields from `first` on, such as vx, vy, vz. */
int lsl_read_fields(lsl_call *call, lsl_record record, const char *name, const char *key,
                    lsl_key first, int most, lsi_range range, double *parts);

/* lsl_vector for a value called name.key. The index may be negative. */
ls_vec3 lsl_vector_field(lsl_call *call, int index, const char *name, const char *key);

/* Its quick case: false unless the value is one of our userdata, and sound. */
LSI_INLINE bool lsl_take_own_vector(lsl_call *call, int index, const char *name, const char *key,
                                    ls_vec3 *vector) {
    const lsl_value *own = lsl_test_value(call->L, index);
    if (!own || (own->tag != &lsl_tags[LSL_VEC3] && own->tag != &lsl_tags[LSL_VEC2])) {
        return false;
    }
    *vector = vec3(own->parts[0], own->parts[1], own->parts[2]);
    if (!is_sane_vector(*vector)) {
        return false;
    }
    lsl_agree_field(call, own->tag == &lsl_tags[LSL_VEC3] ? 3 : 2, name, key);
    return true;
}

/* lsl_vector_field with that case inline, for the hottest calls. */
LSI_INLINE ls_vec3 lsl_hot_vector(lsl_call *call, int index, const char *name, const char *key) {
    ls_vec3 vector;
    return lsl_take_own_vector(call, index, name, key, &vector)
               ? vector
               : lsl_vector_field(call, index, name, key);
}

void lsl_read_any_operand(lsl_call *call, int index, const char *name, lsl_type type,
                          double *parts);

/* The four parts of an operand of arithmetic. A game's may be of any finite size, and our own go
 * unchecked. */
LSI_INLINE void lsl_read_operand(lsl_call *call, int index, const char *name, lsl_type type,
                                 double *parts) {
    const lsl_value *own = lsl_own_value(call->L, index, type);
    if (own) {
        memcpy(parts, own->parts, sizeof own->parts);
    } else {
        lsl_read_any_operand(call, index, name, type, parts);
    }
}

#endif
