/* What the searches for a burst share: trying a shot, and keeping the best. */
#ifndef LSI_BURST_TRIAL_H
#define LSI_BURST_TRIAL_H

#include "../aim/solve.h"
#include "../target/target_kind.h"

typedef struct lsi_splash {
    lsi_request aim; /* all but its target */
    ls_targets targets;
    ls_blast blast;
    double rim; /* the blast's radius, with room for rounding */
    lsi_budget budget;
    bool is_still, has_friends; /* of the targets */

    ls_burst best;     /* its total is zero until there is one */
    ls_status refusal; /* the one that got furthest */
    ls_status last_status;
    bool is_rough; /* a cell that might hold a better burst was left before the finest size */
} lsi_splash;

LSI_INLINE bool splash_must_stop(const lsi_splash *splash) {
    return is_spent(&splash->budget) || splash->refusal == LS_INVALID;
}

LSI_INLINE ls_vec3 launcher_place(const lsi_splash *splash) {
    const lsi_request *aim = &splash->aim;
    return aim->turret ? aim->turret->base.position : aim->shooter->position;
}

LSI_INLINE double weight_of(const lsi_splash *splash, size_t index) {
    return splash->blast.weights ? splash->blast.weights[index] : 1;
}

/* Sums of the same weights differ by their order, which must not count as better. */
#define LSI_BETTER_TOTAL (1 + 1e-13)

LSI_INLINE bool beats_best(const lsi_splash *splash, double total) {
    return total > splash->best.total * LSI_BETTER_TOTAL;
}

LSI_INLINE double burst_moment(const ls_shot *shot) {
    return shot->delay + shot->time;
}

/* A target at some moment, with its position measured from `place`. */
LSI_INLINE ls_state seen_from(lsi_splash *splash, size_t index, double moment, ls_vec3 place) {
    const ls_target *target = &splash->targets.first[index];
    return target_body(target) ? body_state_from(&target->as.body, moment, place)
                               : lsi_target_state(target, moment, place, &splash->budget);
}

LSI_INLINE bool is_caught(lsi_splash *splash, size_t index, const ls_shot *shot) {
    ls_vec3 offset = seen_from(splash, index, burst_moment(shot), shot->point).position;
    return dot(offset, offset) <= square(splash->rim);
}

/* False if the shot is refused. */
bool lsi_aim_burst(lsi_splash *splash, const ls_target *target, ls_shot *shot);
bool lsi_aim_burst_at(lsi_splash *splash, ls_vec3 place, ls_shot *shot);

/* The weight that a shot catches. */
double lsi_burst_total(lsi_splash *splash, const ls_shot *shot);

/* Counts what a shot catches, and keeps it if it is the best so far. */
void lsi_offer_burst(lsi_splash *splash, const ls_shot *shot);

#endif
