#include "attempt.h"

#include "../../turret/joint.h"

/* The change of range, as a share, or of bearing that a steady step allows. */
#define STEADY_SHARE 0.15

/* The share of the speed at which a target draws away that does not count toward that. */
#define RECEDING_DISCOUNT 0.7

/* Where the time of the hit races ahead of the delay, it is taken to do so by at most this. */
#define MOST_RACING 8

/* A step over which the target's bearing and range, seen from the launcher, change only so much.
 * One that draws away changes less and less, and may go further. */
static double steady_step(const lsi_problem *problem) {
    ls_vec3 outward = unit_or(problem->start.position, zero_vector());
    ls_vec3 velocity = sub(problem->start.velocity, launcher_velocity(problem));
    velocity =
        add_scaled(velocity, outward, -RECEDING_DISCOUNT * larger(dot(velocity, outward), 0));
    double rate = length(velocity) / larger(length(problem->start.position), problem->arm_size / 2);
    return STEADY_SHARE /
           (rate + (problem->turret ? length(problem->turret->base.angular_velocity) : 0));
}

/* The longest that the joints take to turn the barrel by a small angle. Near the vertical, that is
 * a large change of yaw. */
static double swing_time(const ls_turret *turret, double angle, double pitch) {
    return larger(travel_time(&turret->def.yaw, angle / fabs(cos(pitch))),
                  turret->def.planar ? 0 : travel_time(&turret->def.pitch, angle));
}

static double sway_rate(lsi_problem *problem, const ls_shot *shot) {
    double lever = smaller(distance(shot->point, shot->origin), shot->speed * shot->time);
    double turning = length(target_after(problem, shot->time).velocity) / lever;
    return swing_time(problem->turret, turning, shot->pitch);
}

lsi_attempt lsi_attempt_of(lsi_problem *problem, const lsi_hits *hits) {
    lsi_attempt made = {.delay = problem->delay,
                        .count = hits->count,
                        .lateness = LSI_INFINITY,
                        .has_pose = problem->has_first_pose,
                        .steady_step = steady_step(problem),
                        .smooth_until = LSI_INFINITY};
    if (made.has_pose) {
        made.pose[0] = problem->first_pose[0];
        made.pose[1] = problem->first_pose[1];
    }
    const ls_shot *nearest = NULL;
    for (int i = 0; i < made.count; i++) {
        const ls_shot *shot = &hits->shots[i];
        double lateness = lateness_of(problem, shot);
        nearest = lateness < made.lateness ? shot : nearest;
        made.lateness = smaller(lateness, made.lateness);
    }
    if (nearest && problem->options->slew) {
        made.nearest = (ls_angles){nearest->yaw, nearest->pitch};
        made.arrival = made.delay + nearest->time;
        if (!target_body(problem->target)) {
            made.smooth_until = made.delay + lsi_smooth_after(problem, nearest->time);
            made.sway_rate = sway_rate(problem, nearest);
        }
    }
    return made;
}

double lsi_sway_between(const lsi_attempt *a, const lsi_attempt *b) {
    if (a->count == 0 || b->count == 0 ||
        larger(a->arrival, b->arrival) <= smaller(a->smooth_until, b->smooth_until)) {
        return 0;
    }
    double span = b->delay - a->delay;
    return 2 * larger(a->sway_rate, b->sway_rate) *
           clamped(fabs(b->arrival - a->arrival), span, MOST_RACING * span);
}

/* Whether the first hit, allowed or not, needs a pose far from the one that it needed before. */
static bool is_swing(const lsi_attempt *a, const lsi_attempt *b) {
    double apart = 0;
    for (int joint = 0; joint < 2; joint++) {
        apart += square(b->pose[joint].cos - a->pose[joint].cos) +
                 square(b->pose[joint].sin - a->pose[joint].sin);
    }
    return a->has_pose && b->has_pose && apart > square(2 * STEADY_SHARE);
}

/* The joints' time for what a hit can swing by as it comes into range or leaves it. At that edge
 * its angles go as the square root of the change in range. */
static double edge_swing_time(const ls_turret *turret, const lsi_attempt *a, const lsi_attempt *b) {
    double angle = sqrt(STEADY_SHARE * (b->delay - a->delay) / a->steady_step);
    return swing_time(turret, angle, (a->count > 0 ? a : b)->nearest.pitch);
}

bool lsi_may_hide_launch(const lsi_problem *problem, const lsi_attempt *a, const lsi_attempt *b) {
    bool is_blind = a->count == 0 || b->count == 0;
    if (is_blind && b->lateness > 0 && is_swing(a, b)) {
        return true;
    }
    if (!problem->options->slew) {
        return false;
    }
    if (is_blind) {
        return smaller(a->lateness, b->lateness) <
               edge_swing_time(problem->turret, a, b) + (b->delay - a->delay);
    }
    double sway = lsi_sway_between(a, b);
    if (b->lateness <= 0) {
        return 2 * sway > a->lateness - b->lateness;
    }
    double swept = lsi_slew_time(problem->turret, a->nearest,
                                 &(ls_shot){.yaw = b->nearest.yaw, .pitch = b->nearest.pitch});
    return a->lateness + b->lateness < swept + sway + (b->delay - a->delay);
}
