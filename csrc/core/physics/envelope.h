/* A closed-form bound on everywhere that the shots of one launcher can be: a ball that grows about
 * one reference flight. It needs the promise LSI_BOUNDED. Positions are from the launch. */
#ifndef LSI_ENVELOPE_H
#define LSI_ENVELOPE_H

#include "promises.h"

typedef struct lsi_envelope {
    const ls_projectile *projectile;
    ls_vec3 inherited;
    double difference; /* the most by which a launch velocity differs from the reference's */

    /* In air. */
    ls_vec3 velocity, acceleration; /* of the reference */
    double settling;                /* the least rate at which the difference dies away */
    double launch_speed;            /* at most */
    double slack;                   /* what an engine's steps can add */
} lsi_envelope;

/* For muzzle speeds up to `speed`, on top of the inherited velocity. */
lsi_envelope lsi_envelope_of(const ls_projectile *projectile, ls_vec3 inherited, double speed);

ls_vec3 lsi_envelope_centre(const lsi_envelope *bound, double time);

/* No shot gets further than this along the unit vector `axis`, between two times. */
double lsi_envelope_furthest(const lsi_envelope *bound, ls_vec3 axis, double from, double to);

/* Where the bound is tighter than a ball, gives the unit vector nearest to `away` along which it
 * is: spin with no drag keeps shots in circles about its axis. With phases, it is straight up. */
bool lsi_envelope_narrow_axis(const lsi_envelope *bound, ls_vec3 away, ls_vec3 *axis);

#endif
