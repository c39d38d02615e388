/* Golden section search, for the least of a function that has one dip. The caller evaluates. */
#ifndef LSI_GOLDEN_SECTION_H
#define LSI_GOLDEN_SECTION_H

#include "../base/numeric.h"

#define LSI_GOLDEN_SHARE 0.3819660112501051 /* (3 - sqrt(5)) / 2 */

typedef struct lsi_section {
    double low, best, high;
    double least; /* the value at `best` */
} lsi_section;

/* Where to evaluate next: in the longer of the two sides. */
LSI_INLINE double section_next(const lsi_section *section) {
    bool is_above = section->high - section->best > section->best - section->low;
    return section->best +
           LSI_GOLDEN_SHARE * ((is_above ? section->high : section->low) - section->best);
}

LSI_INLINE void section_narrow(lsi_section *section, double place, double value) {
    bool is_above = place > section->best;
    if (value < section->least) {
        *(is_above ? &section->low : &section->high) = section->best;
        section->best = place;
        section->least = value;
    } else {
        *(is_above ? &section->high : &section->low) = place;
    }
}

#endif
