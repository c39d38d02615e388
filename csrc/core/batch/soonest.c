/* Targets are taken a block at a time, so that their bounds fit on the stack. The nearest of a
 * block is solved first, and its time rules out most of the others. */
#include "soonest.h"

#include "../aim/shortcut/shortcut_kernels.h"
#include "../aim/solve.h"
#include "../base/statuses.h"
#include "../physics/facts.h"
#include "soonest_bounds.h"

/* Lists are often sorted by place, and in that order each target might beat the last. An odd stride
 * near the golden share of a block's groups visits them all, well mixed. */
#define BLOCK_GROUPS (LSI_BLOCK / LSI_WIDEST)
#define MIXING_STRIDE 39
LSI_MUST_HOLD(every_group_has_a_bit, BLOCK_GROUPS == 64);

/* A `work_limit` is for all of one launcher's pairs together. The default is for each pair, so that
 * a long list is not cut short unasked. */
static ls_status solve_pair(const lsi_soonest_call *call, const lsi_launcher *from,
                            const ls_target *target, ls_shot *shot) {
    lsi_request asked = {call->projectile, from->body, from->turret, target, &call->options};
    if (has_work_limit(call->projectile)) {
        return lsi_aim_within(&asked, from->budget, shot);
    }
    return from->turret
               ? ls_turret_aim(from->turret, call->projectile, target, &call->options, shot)
               : ls_aim(call->projectile, from->body, target, &call->options, shot);
}

/* Solves one pair. True if the pick became that target, as a hit or as the one at fault. */
static bool try_target(const lsi_soonest_call *call, const lsi_launcher *from, size_t place,
                       ls_pick *pick) {
    const ls_target *target = &call->targets.first[place];
    size_t index = call->offset + place;
    if (call->watcher.on_pair) {
        call->watcher.on_pair(call->watcher.context, from->index, place);
    }
    ls_shot shot;
    ls_status status = solve_pair(call, from, target, &shot);
    if (status == LS_INVALID) {
        *pick = (ls_pick){LS_INVALID, index, 0};
        return true;
    }
    if (status != LS_OK) {
        bool ran_out = has_work_limit(call->projectile) &&
                       (status == LS_NO_CONVERGENCE || pick->status == LS_NO_CONVERGENCE);
        if (pick->status != LS_OK) {
            pick->status = ran_out ? LS_NO_CONVERGENCE : lsi_furthest_refusal(pick->status, status);
        }
        return false;
    }
    double time = shot.time + (shot.delay - call->options.delay);
    if (pick->status == LS_OK &&
        !(time < pick->time || (time == pick->time && index < pick->index))) {
        return false;
    }
    *pick = (ls_pick){LS_OK, index, time};
    return true;
}

/* One launcher's search of one block. */
typedef struct search {
    const lsi_soonest_call *call;
    const lsi_launcher *from;
    const lsi_target_block *block;
    size_t first; /* the block's place among the targets */
    ls_pick *pick;
    lsi_cutoff best;
    lsi_sifting left;
} search;

static bool is_settled(const search *s) {
    ls_status status = s->pick->status;
    return status == LS_INVALID || (status == LS_OK && s->call->same_time) ||
           is_spent(s->from->budget);
}

static void sift(search *s) {
    lsi_set_cutoff(s->call, s->from, s->pick, &s->best);
    s->call->lanes.sift(s->block, s->from->centre, s->best.range, s->best.time, &s->left);
}

static void consider(search *s, int member) {
    const lsi_soonest_call *call = s->call;
    size_t place = s->first + (size_t)member;
    if (!(s->left.squared[member] < LSI_INFINITY) || is_settled(s)) {
        return;
    }
    const ls_target *target = &call->targets.first[place];
    if (s->pick->status != LS_OK && lsi_is_never_reached(call, s->from, target)) {
        return;
    }
    if (lsi_stays_away(call, s->from, target, &s->best) ||
        !try_target(call, s->from, place, s->pick)) {
        return;
    }
    /* With one group left, the kernel solves its few sooner than another sifting would end. */
    if (!call->is_quick || s->left.groups & (s->left.groups - 1)) {
        sift(s);
    }
}

static int nearest_member(const lsi_sifting *left) {
    for (int group = 0; group < BLOCK_GROUPS; group++) {
        for (int i = group * LSI_WIDEST; left->groups >> group & 1 && i < (group + 1) * LSI_WIDEST;
             i++) {
            if (left->squared[i] == left->least) {
                return i;
            }
        }
    }
    return 0;
}

static void search_block(search *s) {
    if (is_settled(s)) {
        return;
    }
    sift(s);
    if (!(s->left.least < LSI_INFINITY)) {
        return;
    }
    int nearest = s->call->same_time ? -1 : nearest_member(&s->left);
    if (nearest >= 0) {
        consider(s, nearest);
    }
    unsigned stride = s->call->same_time ? 1 : MIXING_STRIDE;
    uint64_t unvisited = ~(uint64_t)0;
    for (unsigned group = 0; s->left.groups & unvisited; group = (group + stride) % BLOCK_GROUPS) {
        unvisited &= ~((uint64_t)1 << group);
        if (!(s->left.groups >> group & 1)) {
            continue;
        }
        for (int i = (int)group * LSI_WIDEST; i < (int)(group + 1) * LSI_WIDEST; i++) {
            if (i != nearest) {
                consider(s, i);
            }
        }
    }
}

ls_status lsi_soonest(lsi_lanes lanes, lsi_watcher watcher, const ls_projectile *projectile,
                      ls_shooters shooters, const ls_turret *turret, ls_targets targets,
                      size_t offset, const ls_aim_options *options, ls_pick *picks,
                      double *work_spent) {
    lsi_height_bound heights;
    heights.is_ready = false;
    lsi_soonest_call call = {.lanes = lanes,
                             .watcher = watcher,
                             .heights = &heights,
                             .projectile = projectile,
                             .options = options ? *options : ls_aim_defaults(),
                             .targets = targets,
                             .offset = offset};
    if ((call.options.slew && !turret) || ls_aim_check(projectile, &call.options)) {
        return LS_INVALID;
    }
    call.options.best_effort = false;
    double speed = speed_of_call(projectile, &call.options);
    call.speed = speed >= 0 ? speed : LSI_INFINITY;
    call.is_quick = !turret && vacuum_suits(projectile, &call.options, speed);
    call.same_time =
        !moves_launch(&call.options) &&
        (speed == LSI_INFINITY || (call.options.mode == LS_AIM_TIME && !call.options.hitbox));

    for (size_t i = 0; offset == 0 && i < shooters.count; i++) {
        if (!turret && !is_sane_body(shooter_at(shooters, i))) {
            return LS_INVALID;
        }
        picks[i] = (ls_pick){LS_OUT_OF_RANGE, LS_NO_TARGET, 0};
    }
    double allowed = budget_for(projectile).ticks;
    for (size_t first = 0; first < targets.count; first += LSI_BLOCK) {
        lsi_target_block block;
        size_t left = targets.count - first;
        if (!lsi_gather_block(&call, first, left < LSI_BLOCK ? (int)left : LSI_BLOCK, &block)) {
            return LS_INVALID;
        }
        search s;
        s.call = &call;
        s.block = &block;
        s.first = first;
        for (size_t i = 0; i < shooters.count; i++) {
            lsi_launcher from = turret ? lsi_turret_launcher(&call, turret)
                                       : lsi_body_launcher(&call, shooter_at(shooters, i));
            lsi_budget budget = {allowed - (work_spent ? work_spent[i] : 0)};
            from.index = i;
            from.budget = &budget;
            s.from = &from;
            s.pick = &picks[i];
            search_block(&s);
            if (work_spent) {
                work_spent[i] = allowed - budget.ticks;
            }
        }
    }
    return LS_OK;
}

ls_status ls_soonest(const ls_projectile *projectile, ls_shooters shooters, ls_targets targets,
                     const ls_aim_options *options, ls_pick *picks) {
    lsi_lanes lanes = lsi_lanes_up_to(LSI_WIDEST);
    if (!has_work_limit(projectile) || shooters.count == 0) {
        return lsi_soonest(lanes, (lsi_watcher){0}, projectile, shooters, NULL, targets, 0, options,
                           picks, NULL);
    }
    /* One at a time, as there is no room here to keep every shooter's work. */
    ls_status status = LS_OK;
    for (size_t i = 0; i < shooters.count && status == LS_OK; i++) {
        double work_spent = 0;
        ls_shooters one = {.first = shooter_at(shooters, i), .count = 1};
        status = lsi_soonest(lanes, (lsi_watcher){0}, projectile, one, NULL, targets, 0, options,
                             &picks[i], &work_spent);
    }
    return status;
}

ls_pick ls_turret_soonest(const ls_turret *turret, const ls_projectile *projectile,
                          ls_targets targets, const ls_aim_options *options) {
    ls_pick pick;
    double work_spent = 0;
    if (lsi_soonest(lsi_lanes_up_to(LSI_WIDEST), (lsi_watcher){0}, projectile,
                    (ls_shooters){.count = 1}, turret, targets, 0, options, &pick,
                    &work_spent) != LS_OK) {
        return (ls_pick){LS_INVALID, LS_NO_TARGET, 0};
    }
    return pick;
}
