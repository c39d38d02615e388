/* A straight shot off flat faces is a straight shot at the target's mirror image. */
#ifndef LSI_BANK_IMAGES_H
#define LSI_BANK_IMAGES_H

#include "bank_search.h"
#include "wedge.h"

#define LSI_SETTLED_ROUTES 64

typedef struct lsi_images {
    lsi_bank_search *search;
    lsi_route route;
    double fastest;     /* that a shot leaves */
    double slowest;     /* that it flies, but for bounces; 0 if there is no such bound */
    double target_pace; /* the target's top speed */

    /* Hashes of the latest routes that need no more search. Tiles in one plane share a route. */
    double settled[LSI_SETTLED_ROUTES];
    unsigned settled_count;
} lsi_images;

lsi_images lsi_images_of(lsi_bank_search *search);

/* A cheap test, which most routes fail. The rays of `wedge` that are in `opening` meet the route's
 * last mirror. */
bool lsi_may_hit_image(const lsi_images *images, const lsi_wedge *wedge,
                       const lsi_opening *opening);

/* Offers the shots along the route. `first_way` is the middle of the launches that start on it, for
 * bank_friction.h. */
void lsi_aim_along_route(lsi_images *images, ls_vec3 first_way);

#endif
