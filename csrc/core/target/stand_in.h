/* A target that keeps to a place beside another, or midway between two. */
#ifndef LSI_STAND_IN_H
#define LSI_STAND_IN_H

#include "target_kind.h"

typedef struct lsi_stand_in {
    const ls_target *first, *second; /* the same one twice, for a place beside it */
    ls_vec3 offset;
    lsi_budget *budget;
} lsi_stand_in;

/* It keeps `stand_in` by reference. */
ls_target lsi_stand_in_target(lsi_stand_in *stand_in);

#endif
