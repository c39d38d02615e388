#include "burst_trial.h"

#include "../base/statuses.h"

#define AIM_TICKS 4
#define COUNT_TICKS 0.125

bool lsi_aim_burst(lsi_splash *splash, const ls_target *target, ls_shot *shot) {
    if (!spend(&splash->budget, AIM_TICKS) || splash_must_stop(splash) ||
        !lsi_target_is_sane(target)) {
        return false;
    }
    splash->aim.target = target;
    ls_status status = lsi_aim_within(&splash->aim, &splash->budget, shot);
    splash->aim.target = NULL;
    splash->last_status = status;
    splash->refusal = lsi_furthest_refusal(splash->refusal, status);
    return status == LS_OK;
}

bool lsi_aim_burst_at(lsi_splash *splash, ls_vec3 place, ls_shot *shot) {
    ls_target target = ls_target_body((ls_body){.position = place});
    return lsi_aim_burst(splash, &target, shot);
}

double lsi_burst_total(lsi_splash *splash, const ls_shot *shot) {
    spend(&splash->budget, COUNT_TICKS * (double)splash->targets.count);
    double total = 0;
    for (size_t i = 0; i < splash->targets.count; i++) {
        total += is_caught(splash, i, shot) ? weight_of(splash, i) : 0;
    }
    return total;
}

void lsi_offer_burst(lsi_splash *splash, const ls_shot *shot) {
    double total = lsi_burst_total(splash, shot);
    if (beats_best(splash, total) && !is_spent(&splash->budget)) {
        splash->best = (ls_burst){*shot, total, 0};
    }
}
