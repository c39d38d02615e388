/* Where a turret's launch curve cannot be relied on.
 *
 * Beside the yaw axis a small move of the aim point swings the pose far round. If the pose also
 * changes the flight, as in air or on a spinning base, several poses may hit at the same time, and
 * the curve follows only one of them. Such times are noted in the problem, for fan.h. */
#ifndef LSI_DOUBT_H
#define LSI_DOUBT_H

#include "../problem/curve_sample.h"

LSI_INLINE bool pose_changes_flight(const lsi_problem *problem) {
    return problem->arm_size > 0 &&
           !(has_closed_form(problem->projectile) && is_zero(problem->spin));
}

/* For the stretch between two samples, which may be the same. */
void lsi_note_doubt(lsi_problem *problem, const lsi_sample *a, const lsi_sample *b);

/* A stretch of the front pose's curve tells whether two rare kinds of pose are worth a scan.
 * A barrel that stops at the vertical is in its back pose only when it aims right beside the yaw
 * axis, and a reversed one only when it aims between its muzzle and its pivot. */
void lsi_note_close_pass(const lsi_curve *curve, const lsi_sample *a, const lsi_sample *b);

/* By what the front pose's curve has shown so far. */
bool lsi_may_hit_in_branch(const lsi_problem *problem, int branch);

#endif
