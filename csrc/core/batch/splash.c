/* Placing a burst. burst_space.c marks out where and when bursts can matter, and burst_cells.c
 * searches that space. Where its cells may miss something, the shots at targets and midway between
 * them are counted too. Last, the burst moves to the middle of those that it catches, which leaves
 * them the least room to slip out. */
#include "../aim/problem/options.h"
#include "../target/stand_in.h"
#include "burst_cells.h"

/* Counting each target's shot is quadratic in their number, and each pair's cubic. Both are always
 * counted for a few targets, and for these many where the cells may miss a burst. */
#define FEW_TARGETS 16
#define MOST_PAIRED 128
#define MOST_COUNTED 1024

#define CENTRING_STEPS 32

/* A burst where two rims cross must catch both, whatever rounding has done. */
#define RIM_SLACK (1 + 1e-11)

static void try_between(lsi_splash *splash, size_t first, size_t second) {
    const ls_target *targets = splash->targets.first;
    lsi_stand_in pair = {&targets[first], &targets[second], .budget = &splash->budget};
    ls_target middle = first == second ? targets[first] : lsi_stand_in_target(&pair);
    ls_shot shot = {.time = 0};
    /* Where nothing moves, the catch is known before the shot, which costs far more. */
    if (splash->is_still) {
        shot.point = midway(targets[first].as.body.position, targets[second].as.body.position);
        if (!beats_best(splash, lsi_burst_total(splash, &shot))) {
            return;
        }
    }
    if (lsi_aim_burst(splash, &middle, &shot)) {
        lsi_offer_burst(splash, &shot);
    }
}

static void try_targets(lsi_splash *splash) {
    for (size_t i = 0; i < splash->targets.count && !splash_must_stop(splash); i++) {
        try_between(splash, i, i);
    }
}

static void try_pairs(lsi_splash *splash) {
    for (size_t i = 0; i < splash->targets.count && !splash_must_stop(splash); i++) {
        for (size_t j = 0; j < i; j++) {
            try_between(splash, i, j);
        }
    }
}

/* Cells can miss a narrow window between refused shots, and are not always split to the end. */
static bool may_cells_miss(const lsi_splash *splash) {
    const ls_aim_options *options = splash->aim.options;
    return options->avoid || options->bank || moves_launch(options) ||
           splash->refusal != LS_OUT_OF_RANGE || splash->is_rough;
}

static bool is_worth_counting(const lsi_splash *splash, size_t most) {
    return splash->targets.count <= (may_cells_miss(splash) ? most : FEW_TARGETS);
}

static void list_caught(lsi_splash *splash, size_t *caught) {
    splash->best.count = 0;
    splash->best.total = 0;
    for (size_t i = 0; i < splash->targets.count; i++) {
        if (is_caught(splash, i, &splash->best.shot)) {
            caught[splash->best.count++] = i;
            splash->best.total += weight_of(splash, i);
        }
    }
}

/* The caught foe that is furthest from a place, as seen from there. */
static ls_state furthest_foe(lsi_splash *splash, const size_t *caught, ls_vec3 place) {
    ls_state furthest = {zero_vector(), zero_vector()};
    for (size_t i = 0; i < splash->best.count; i++) {
        ls_state foe = seen_from(splash, caught[i], burst_moment(&splash->best.shot), place);
        if (weight_of(splash, caught[i]) > 0 &&
            dot(foe.position, foe.position) >= dot(furthest.position, furthest.position)) {
            furthest = foe;
        }
    }
    return furthest;
}

/* Bădoiu and Clarkson's walk toward the centre of the smallest ball that holds the caught foes. The
 * centre is a blend of their positions, so it moves as the same blend of their velocities. */
static void centre_burst(lsi_splash *splash, const size_t *caught) {
    ls_state centre = {splash->best.shot.point, zero_vector()}, best = centre;
    double least = LSI_INFINITY;
    for (int step = 1; step <= CENTRING_STEPS; step++) {
        ls_state foe = furthest_foe(splash, caught, centre.position);
        if (step > 1 && length(foe.position) < least) {
            least = length(foe.position);
            best = centre;
        }
        centre.position = add_scaled(centre.position, foe.position, 1.0 / step);
        centre.velocity = part_way(centre.velocity, foe.velocity, 1.0 / step);
    }
    ls_vec3 now = add_scaled(best.position, best.velocity, -burst_moment(&splash->best.shot));
    ls_target target = ls_target_body((ls_body){now, best.velocity, zero_vector()});
    ls_shot shot;
    if (lsi_aim_burst(splash, &target, &shot) &&
        lsi_burst_total(splash, &shot) >= splash->best.total && !is_spent(&splash->budget)) {
        splash->best.shot = shot;
    }
}

static bool is_sound_splash(const lsi_splash *splash) {
    const lsi_request *aim = &splash->aim;
    if (ls_aim_check(aim->projectile, aim->options) || aim->options->hitbox ||
        aim->options->best_effort || !(splash->blast.radius > 0 && is_sane(splash->blast.radius)) ||
        !has_sound_launcher(aim)) {
        return false;
    }
    for (size_t i = 0; i < splash->targets.count; i++) {
        if (!lsi_target_is_sane(&splash->targets.first[i]) || !is_sane(weight_of(splash, i))) {
            return false;
        }
    }
    return true;
}

static void describe_targets(lsi_splash *splash) {
    splash->is_still = true;
    for (size_t i = 0; i < splash->targets.count; i++) {
        const ls_body *body = target_body(&splash->targets.first[i]);
        splash->is_still &= body && is_zero(body->velocity) && is_zero(body->acceleration);
        splash->has_friends |= weight_of(splash, i) < 0;
    }
}

static void search_bursts(lsi_splash *splash, size_t *caught) {
    describe_targets(splash);
    lsi_burst_space space;
    if (!lsi_find_burst_space(splash, &space)) {
        return;
    }
    /* A good total from the start spares many cells. */
    bool is_seeded = is_worth_counting(splash, MOST_COUNTED);
    if (is_seeded) {
        try_targets(splash);
    }
    lsi_search_cells(splash, &space, caught);
    if (!is_seeded && is_worth_counting(splash, MOST_COUNTED)) {
        try_targets(splash);
    }
    if (is_worth_counting(splash, MOST_PAIRED)) {
        try_pairs(splash);
    }
    if (splash->best.total > 0 && !splash_must_stop(splash)) {
        list_caught(splash, caught);
        centre_burst(splash, caught);
    }
}

static ls_status place_burst(lsi_request aim, ls_targets targets, ls_blast blast, ls_burst *burst,
                             size_t *caught) {
    ls_aim_options defaults = ls_aim_defaults();
    aim.options = aim.options ? aim.options : &defaults;
    lsi_splash splash = {aim,
                         targets,
                         blast,
                         blast.radius * RIM_SLACK,
                         budget_for(aim.projectile),
                         .refusal = LS_OUT_OF_RANGE};
    if (!is_sound_splash(&splash)) {
        return LS_INVALID;
    }
    search_bursts(&splash, caught);
    bool is_partial = is_spent(&splash.budget);
    if (splash.refusal == LS_INVALID) {
        return LS_INVALID;
    }
    if (!(splash.best.total > 0) || (is_partial && !has_work_limit(aim.projectile))) {
        return is_partial ? LS_NO_CONVERGENCE : splash.refusal;
    }
    /* The list must be whole, even after the limit. */
    splash.budget = budget_of(LSI_DEFAULT_WORK);
    list_caught(&splash, caught);
    splash.best.shot.has |= is_partial ? LS_SHOT_PARTIAL : 0;
    *burst = splash.best;
    return LS_OK;
}

ls_status ls_splash(const ls_projectile *projectile, const ls_body *shooter, ls_targets targets,
                    ls_blast blast, const ls_aim_options *options, ls_burst *burst,
                    size_t *caught) {
    return place_burst((lsi_request){projectile, shooter, NULL, NULL, options}, targets, blast,
                       burst, caught);
}

ls_status ls_turret_splash(const ls_turret *turret, const ls_projectile *projectile,
                           ls_targets targets, ls_blast blast, const ls_aim_options *options,
                           ls_burst *burst, size_t *caught) {
    return place_burst((lsi_request){projectile, NULL, turret, NULL, options}, targets, blast,
                       burst, caught);
}
