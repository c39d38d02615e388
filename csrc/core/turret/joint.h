/* One joint: its limits, and the ways round to an angle. */
#ifndef LSI_JOINT_H
#define LSI_JOINT_H

#include "../base/numeric.h"

typedef struct lsi_placement {
    double angle;  /* the equivalent inside the limits, else the nearer limit */
    double excess; /* how far above the upper limit, or (negative) below the lower; 0 inside */
} lsi_placement;

/* Where limits span more than a turn, the equivalent nearest to `from` is taken. */
lsi_placement lsi_joint_place(const ls_joint *joint, double angle, double from);

/* The signed turn from one placed angle to another. */
double lsi_joint_travel(const ls_joint *joint, double from, double to);

/* The longest turn that the joint may need from here. */
double lsi_joint_longest_travel(const ls_joint *joint, double from);

/* Moves `angle` toward `goal` at the joint's speed. True once there. */
bool lsi_joint_turn(const ls_joint *joint, double *angle, double goal, double duration);

/* The time that a turn takes. A joint of no speed can still stay where it is. */
LSI_INLINE double travel_time(const ls_joint *joint, double travel) {
    return travel == 0 ? 0 : fabs(travel) / joint->speed;
}

#endif
