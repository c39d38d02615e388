/* A route's image of a place: where a straight shot would be, had it not bounced, when the route
 * takes it to that place.
 *
 * Without friction that is the mirror image. In 2D, friction leaves a closed form too. A rebound
 * that slips all through its contact gets an impulse in a fixed direction, so the face acts as a
 * skewed mirror. One that grips comes off square to the face, from the place's foot on it. In 3D
 * the skew leans toward the place, and rays that have slipped no longer share a source, so there is
 * a closed form for one bounce only. */
#ifndef LSI_ROUTE_IMAGE_H
#define LSI_ROUTE_IMAGE_H

#include "bank_search.h"

/* Places and their images are measured from the problem's origin. */
typedef struct lsi_route_image {
    lsi_affine map;

    /* If a rebound grips, `map` gives the image of that foot. The shot would have gone on past it,
     * by the share dot(place, beyond_rate) + beyond of the way there. Else both are zero. */
    bool grips;
    ls_vec3 beyond_rate;
    double beyond;

    /* For a slip in 3D: the image moves along this face, away from the origin, by `skew` for each
     * unit of the place's height over it. */
    ls_plane face;
    double skew;
} lsi_route_image;

LSI_INLINE double image_stretch(const lsi_route_image *image, ls_vec3 place) {
    return 1 + (dot(place, image->beyond_rate) + image->beyond);
}

LSI_INLINE ls_vec3 image_of_place(const lsi_route_image *image, ls_vec3 place) {
    ls_vec3 seen = scaled(mapped(&image->map, place), image_stretch(image, place));
    if (image->skew == 0) {
        return seen;
    }
    ls_vec3 outward = unit_or(across(place, image->face.normal), zero_vector());
    return add_scaled(seen, outward, image->skew * height_over(image->face, place));
}

/* False if the image does not move as a body does. */
bool lsi_image_of_body(const lsi_route_image *image, const ls_body *body, ls_body *seen);

typedef void lsi_image_fn(void *context, const lsi_route_image *image);

/* For friction in 2D, or on one bounce: gives `take` an image for each way in which the route's
 * rebounds can slip or grip. A shot at one of them follows it only if its rebounds really do so. */
void lsi_each_friction_image(const lsi_bank_search *search, const lsi_route *route,
                             lsi_image_fn *take, void *context);

#endif
