/* The faces that a ball is touching, and what they do to it: hold it up, and rub. */
#ifndef LSI_FOOTING_H
#define LSI_FOOTING_H

#include "../math/vector.h"

/* Three fix a ball in place. A fourth is for the one that it has just met. */
#define LSI_MOST_FOOTHOLDS 4

typedef struct lsi_foothold {
    ls_vec3 normal;
    double hover; /* the ball is kept this far off a rough face: one known only by casts */
} lsi_foothold;

typedef struct lsi_footing {
    lsi_foothold holds[LSI_MOST_FOOTHOLDS];
    int count;
} lsi_footing;

/* The spin is the angular velocity times the radius, so that a ball of no size can have one. */
typedef struct lsi_motion {
    ls_vec3 velocity, spin;
} lsi_motion;

/* The spin that is left after this long with nothing to rub on. */
LSI_INLINE ls_vec3 spin_after(const ls_bounce_def *bounce, ls_vec3 spin, double time) {
    return bounce->angular_damping > 0 ? scaled(spin, exp(-bounce->angular_damping * time)) : spin;
}

/* The direction that leaves all of one or more faces equally fast. */
ls_vec3 lsi_way_off_footing(const lsi_footing *footing);

/* The same, for a cast to start along, if one of several faces is only roughly known. Else zero. */
LSI_INLINE ls_vec3 way_off_rough(const lsi_footing *footing) {
    for (int i = 0; i < footing->count && footing->count > 1; i++) {
        if (footing->holds[i].hover > 0) {
            return lsi_way_off_footing(footing);
        }
    }
    return zero_vector();
}

/* The part of a vector that runs along every face. */
ls_vec3 lsi_along_footing(const lsi_footing *footing, ls_vec3 vector);

/* How hard each of up to three faces must push back, to leave only that part. Negative to pull. */
void lsi_footing_loads(const lsi_footing *footing, ls_vec3 push, double *loads);

/* The faces that have to push back, if the ball is to go into none of them. */
lsi_footing lsi_pressed_footing(const lsi_footing *footing, ls_vec3 push);

/* Coulomb friction at all the faces, taken as one contact. */
typedef struct lsi_grip {
    ls_vec3 lever;   /* from that contact to the centre, in radii */
    double limit;    /* the most friction there can be, in the units of the push */
    double turning;  /* the spin that a unit of friction gives, for each unit of lever */
    double mobility; /* the change of slip that it makes */
} lsi_grip;

lsi_grip lsi_grip_under(const ls_bounce_def *bounce, const lsi_footing *footing, ls_vec3 push);

/* How fast the ball's point of contact moves over the faces. */
LSI_INLINE ls_vec3 slip_of(const lsi_footing *footing, const lsi_grip *grip, lsi_motion motion) {
    return lsi_along_footing(footing, sub(motion.velocity, cross(motion.spin, grip->lever)));
}

LSI_INLINE lsi_motion with_friction(const lsi_grip *grip, lsi_motion motion, ls_vec3 friction) {
    return (lsi_motion){add(motion.velocity, friction),
                        add_scaled(motion.spin, cross(friction, grip->lever), grip->turning)};
}

/* With as much of its slip taken away as the grip allows. It serves for rates of change too. */
lsi_motion lsi_rubbed(const lsi_footing *footing, const lsi_grip *grip, lsi_motion motion);

#endif
