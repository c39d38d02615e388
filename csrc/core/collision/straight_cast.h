/* Questions about a straight line through a surface, with no flight to make. */
#ifndef LSI_STRAIGHT_CAST_H
#define LSI_STRAIGHT_CAST_H

#include "survey.h"

/* How a surface looks to a projectile that flies from `home`. The origin is zero. */
LSI_INLINE lsi_view view_for(const ls_projectile *projectile, ls_vec3 home, bool is_flat,
                             lsi_budget *budget) {
    return (lsi_view){.shape = shape_of(projectile),
                      .gravity = gravity_of(projectile),
                      .home = home,
                      .is_flat = is_flat,
                      .budget = budget};
}

/* False only if the view's shape certainly touches nothing while its centre stays within `slack` of
 * the line. It costs much less than a sweep. With a casting function it is always true. */
bool lsi_may_touch(const lsi_view *view, const ls_surface *surface, ls_vec3 from, ls_vec3 to,
                   double slack);

/* The first contact from outside, as a flight's `hit` finds it, or LS_NEVER. Its time is the share
 * of the way. Both of these measure from zero, whatever the view's origin. */
ls_status lsi_cast_straight(const lsi_view *view, const ls_surface *surface, ls_vec3 from,
                            ls_vec3 to, ls_contact *contact);

#endif
