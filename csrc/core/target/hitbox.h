/* A target's size: a surface that is placed relative to its position, and never turns. */
#ifndef LSI_HITBOX_H
#define LSI_HITBOX_H

#include "../collision/survey.h"

typedef struct lsi_hitbox {
    const ls_surface *surface;
    lsi_shape shape; /* of what flies at it */
    double radius;   /* a shot whose centre is further than this from the position cannot touch */
    double blur;     /* how far off a contact may be: zero, but for a quick look */
    bool is_centred; /* a ball or a box about the position */
    bool is_convex;
} lsi_hitbox;

/* NULL if the surface can be a hitbox, else a static sentence that says why not. */
const char *lsi_hitbox_fault(const ls_surface *surface);

/* The surface must have passed that check. */
lsi_hitbox lsi_hitbox_of(const ls_surface *surface, lsi_shape shape);

/* How far a shot at `offset` from the position is from touching, and the way out of the hitbox
 * there. The gap is not above zero if it touches, and may be infinite beyond `within`. */
lsi_nearest lsi_hitbox_nearest(const lsi_hitbox *hitbox, ls_vec3 offset, double within,
                               bool is_flat, lsi_budget *budget);

/* Whether a shot at `offset` is inside the hitbox, or on it. */
LSI_INLINE bool hitbox_holds(const lsi_hitbox *hitbox, ls_vec3 offset, bool is_flat,
                             lsi_budget *budget) {
    return dot(offset, offset) <= square(hitbox->radius) &&
           lsi_hitbox_nearest(hitbox, offset, 0, is_flat, budget).gap <= 0;
}

#endif
