/* One-call solvers: straight shots, landings in a vacuum, and off-centre barrels. */
#ifndef LEADSHOT_LEAD_H
#define LEADSHOT_LEAD_H

#include "surface.h"

typedef struct ls_lead_result {
    ls_status status;
    ls_vec3 direction;
    double time;
} ls_lead_result;

/* The earliest hit by a straight shot, however late. An infinite speed is a beam. */
LS_API ls_lead_result ls_lead(ls_vec3 from, ls_vec3 position, ls_vec3 velocity, double speed);

typedef struct ls_aim_ahead_result {
    ls_status status;
    ls_vec3 direction;
    ls_quat rotation;  /* looks along the direction, with +y up */
    double lead_angle; /* unsigned, off the line of sight */
} ls_aim_ahead_result;

LS_API ls_aim_ahead_result ls_aim_ahead(ls_vec3 from, ls_vec3 position, ls_vec3 velocity,
                                        double speed);

typedef struct ls_landing_result {
    ls_status status;
    ls_vec3 point;
    double time;
} ls_landing_result;

/* Where a ball in a vacuum comes down through the ground. */
LS_API ls_landing_result ls_landing(ls_body ball, ls_plane ground);

/* How far a barrel that is `offset` off its pivot must turn back to point at this range. */
LS_API ls_status ls_offset_angle(double offset, double range, double *angle);

#endif
