/* What can be wrong with a definition: a number outside its range, or keys that clash. */
#ifndef LSI_FAULT_H
#define LSI_FAULT_H

#include "numeric.h"

typedef enum lsi_range {
    LSI_ANY, /* no larger in size than LS_LARGEST, like the next two */
    LSI_NOT_NEGATIVE,
    LSI_POSITIVE,
    LSI_SHARE,    /* from 0 to 1 */
    LSI_SPEED,    /* not negative, and may be infinite */
    LSI_LIMIT,    /* of either sign, and may be infinite */
    LSI_FINITE,   /* of any size */
    LSI_UNCHECKED /* even NaN */
} lsi_range;

/* How a fault's sentence ends, for the ranges in the key tables, which paste `_RULE` on. */
#define LSI_ANY_RULE " must be finite"
#define LSI_NOT_NEGATIVE_RULE " must be finite and not negative"
#define LSI_POSITIVE_RULE " must be finite and above zero"
#define LSI_SPEED_RULE " must be a number that is not negative"

LSI_INLINE bool is_within(double number, lsi_range range) {
    switch (range) {
    case LSI_ANY:
        return is_sane(number);
    case LSI_NOT_NEGATIVE:
        return is_sane_size(number);
    case LSI_POSITIVE:
        return number > 0 && is_sane(number);
    case LSI_SHARE:
        return number >= 0 && number <= 1;
    case LSI_SPEED:
        return is_sane_size(number) || number == LSI_INFINITY;
    case LSI_LIMIT:
        return is_sane(number) || fabs(number) == LSI_INFINITY;
    case LSI_FINITE:
        return fabs(number) <= DBL_MAX;
    case LSI_UNCHECKED:
        break;
    }
    return true;
}

/* Both strings are static. */
typedef struct lsi_fault {
    const char *sentence; /* NULL if nothing is wrong */
    const char *keys;     /* the names of the keys at fault, with a space between each two */
} lsi_fault;

LSI_INLINE lsi_fault fault_in(const char *keys, const char *sentence) {
    return (lsi_fault){sentence, keys};
}

LSI_INLINE lsi_fault no_fault(void) {
    return (lsi_fault){NULL, ""};
}

#endif
