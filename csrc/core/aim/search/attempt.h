/* One delay that was tried for a launch, and what may lie between two of them. */
#ifndef LSI_ATTEMPT_H
#define LSI_ATTEMPT_H

#include "../problem/validate_shot.h"

/* All the hits of one delay, told by the one that the joints are nearest to. */
typedef struct lsi_attempt {
    double delay;
    double lateness; /* the joints' time to the nearest hit, less the delay; infinite with none */
    int count;       /* of hits */
    bool has_pose;
    lsi_turn pose[2]; /* as the problem's `first_pose` */
    ls_angles nearest;
    double steady_step;  /* of delay, over which the problem changes only a little */
    double arrival;      /* the delay plus the nearest hit's flight time */
    double smooth_until; /* the target's first corner after that */
    double sway_rate;    /* the joints' time that a second of the target's own motion is worth */
} lsi_attempt;

/* How long after its launch the joints get to a shot. Far below zero without `slew`. */
LSI_INLINE double lateness_of(const lsi_problem *problem, const ls_shot *shot) {
    return problem->turret && problem->options->slew
               ? lsi_slew_time(problem->turret, problem->turret->angles, shot) - shot->delay
               : -LSI_INFINITY;
}

/* Of the problem's present delay, which has these hits. */
lsi_attempt lsi_attempt_of(lsi_problem *problem, const lsi_hits *hits);

/* The joints' time by which a target that turns a corner between two attempts may swing the aim
 * out and back, unseen by either. */
double lsi_sway_between(const lsi_attempt *a, const lsi_attempt *b);

/* Whether the joints may have been ready at some moment between a late attempt and the next, and
 * then late again. A fast target can sweep past all that is allowed, or through the barrel's reach,
 * and one that sways can dip into that. */
bool lsi_may_hide_launch(const lsi_problem *problem, const lsi_attempt *a, const lsi_attempt *b);

#endif
