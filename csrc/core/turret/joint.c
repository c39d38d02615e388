#include "joint.h"

#define TURN (2 * LSI_PI)

/* What rounding can leave of an angle that is meant to be exact. */
#define ANGLE_BLUR 1e-12

/* Into (-pi, pi]. */
static double wrapped(double angle) {
    if (angle > -LSI_PI && angle <= LSI_PI) {
        return angle;
    }
    double rest = remainder(angle, TURN);
    return rest > -LSI_PI ? rest : LSI_PI;
}

static bool is_unlimited(const ls_joint *joint) {
    return joint->min == -LSI_INFINITY && joint->max == LSI_INFINITY;
}

lsi_placement lsi_joint_place(const ls_joint *joint, double angle, double from) {
    if (is_unlimited(joint)) {
        return (lsi_placement){wrapped(angle), 0};
    }
    if (joint->max - joint->min >= TURN) {
        double nearest = fabs(angle - from) <= LSI_PI ? angle : from + wrapped(angle - from);
        if (nearest > joint->max + ANGLE_BLUR) {
            nearest -= TURN;
        } else if (nearest < joint->min - ANGLE_BLUR) {
            nearest += TURN;
        }
        return (lsi_placement){clamped(nearest, joint->min, joint->max), 0};
    }
    double middle = (joint->min + joint->max) / 2;
    double nearest = fabs(angle - middle) <= LSI_PI ? angle : middle + wrapped(angle - middle);
    double inside = clamped(nearest, joint->min, joint->max);
    return (lsi_placement){inside, fabs(nearest - inside) > ANGLE_BLUR ? nearest - inside : 0};
}

double lsi_joint_travel(const ls_joint *joint, double from, double to) {
    return is_unlimited(joint) ? wrapped(to - from) : to - from;
}

double lsi_joint_longest_travel(const ls_joint *joint, double from) {
    return is_unlimited(joint) ? LSI_PI
                               : smaller(larger(joint->max - from, from - joint->min), TURN);
}

bool lsi_joint_turn(const ls_joint *joint, double *angle, double goal, double duration) {
    lsi_placement placed = lsi_joint_place(joint, goal, *angle);
    double travel = lsi_joint_travel(joint, *angle, placed.angle);
    double allowed = joint->speed == LSI_INFINITY ? LSI_INFINITY : joint->speed * duration;
    if (fabs(travel) <= allowed + ANGLE_BLUR) {
        *angle = placed.angle;
        return placed.excess == 0;
    }
    *angle += copysign(allowed, travel);
    if (is_unlimited(joint)) {
        *angle = wrapped(*angle);
    }
    return false;
}
