/* Reading tables of named keys, in which an unknown key is a mistake. */
#ifndef LSL_READ_KEYS_H
#define LSL_READ_KEYS_H

#include "../support/call.h"

typedef struct lsl_keys {
    const char *const *names; /* ends in NULL */
    int count;
    int *at;       /* the stack index of each name's value; 0 if it is nil or false */
    bool *cleared; /* whether each is false */
} lsl_keys;

/* None given yet. `names` must be an array. The storage lasts as long as the enclosing block. */
#define LSL_KEYS_OF(names)                                                                         \
    ((lsl_keys){names, LSL_COUNT(names) - 1, (int[LSL_COUNT(names)]){0},                           \
                (bool[LSL_COUNT(names)]){0}})

/* Raises on a key that is not among the names. The values stay on the stack. */
void lsl_read_keys(lsl_call *call, int index, const char *name, lsl_keys *keys);

/* The stack index of a key that may not be left out. */
int lsl_required(lsl_call *call, const lsl_keys *keys, int key);

double lsl_key_number(lsl_call *call, const lsl_keys *keys, int key, lsi_range range,
                      double fallback);

/* Raises the fault's sentence, with the values of its keys. */
LSL_RAISES void lsl_fail_keys(lsl_call *call, const lsl_keys *keys, lsi_fault fault);

#endif
