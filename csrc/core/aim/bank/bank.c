#include "bank.h"

#include "../../collision/grid_sight.h"
#include "../../collision/surface_kind.h"
#include "../../physics/straight.h"
#include "../hitbox/find_contacts.h"
#include "../problem/bank_flight.h"
#include "../problem/strike.h"
#include "bank_fan.h"
#include "bank_mirrors.h"
#include "bank_tiles.h"

/* The search for a hitbox's parts has to know what hides them, so the bank is one more obstacle. */
static void find_direct_contacts(lsi_bank_search *search, ls_aim_options *direct) {
    lsi_problem *problem = search->problem;
    const ls_aim_options *options = problem->options;
    ls_surface both[2] = {*options->bank->surface, ls_surface_list(NULL, 0)};
    if (options->avoid) {
        both[1] = *options->avoid;
    }
    ls_surface obstacles = ls_surface_list(both, 2);
    direct->avoid = options->avoid ? &obstacles : options->bank->surface;
    problem->options = direct;
    search->refusal = lsi_find_contacts(problem, search->hits);
    problem->options = options;
    for (int i = 0; i < search->hits->count; i++) {
        search->hits->shots[i].has |= LS_SHOT_BOUNCES;
    }
}

/* Saves flying a direct shot that is plainly blocked. */
static bool is_behind_tiles(const lsi_problem *problem, const ls_shot *shot) {
    return flies_straight(problem->projectile) &&
           lsi_tile_in_the_way(problem->options->bank->surface, shot->origin,
                               sub(shot->point, shot->origin));
}

/* A flight runs along a face that would block an aim, so the flight is the judge. */
static void find_direct_hits(lsi_bank_search *search, const ls_aim_options *direct) {
    lsi_problem *problem = search->problem;
    const ls_aim_options *options = problem->options;
    ls_shot shots[LS_MAX_SOLUTIONS];
    bool is_outrun = flies_straight(problem->projectile) && target_body(problem->target) &&
                     is_zero(problem->target->as.body.acceleration) &&
                     promises(problem->projectile, LSI_PARABOLIC) &&
                     problem->speed > distance(problem->start.velocity, problem->inherited);
    lsi_hits arcs = {shots, 0, is_outrun ? 1 : LS_MAX_SOLUTIONS, search->hits->is_probe};
    problem->options = direct;
    ls_status status = lsi_find_contacts(problem, &arcs);
    problem->options = options;
    search->refusal = status == LS_OK ? LS_BLOCKED : status;
    for (int i = 0; i < arcs.count && shots[i].time <= latest_wanted(search); i++) {
        if (!is_behind_tiles(problem, &shots[i])) {
            lsi_offer_bank(search, &shots[i]);
        }
    }
}

static ls_status find_banks(lsi_problem *problem, lsi_hits *hits) {
    const ls_aim_options *options = problem->options;
    const ls_bank *bank = options->bank;
    lsi_bank_search search = {problem, hits, LS_OUT_OF_RANGE, 0, 0};
    search.hitbox_radius = options->hitbox ? hitbox_of_problem(problem).radius : 0;
    search.range = length(problem->start.position) + problem->arm_size + search.hitbox_radius;
    ls_aim_options direct = *options;
    direct.bank = NULL;
    if (options->hitbox) {
        find_direct_contacts(&search, &direct);
    }
    /* That search also keeps its `clearance` from the bank, which is not asked for. */
    if (!options->hitbox || (hits->count == 0 && options->clearance > 0)) {
        find_direct_hits(&search, &direct);
    }
    bool is_at_muzzle = !(search.range > 4 * problem->blur + 1 / LS_LARGEST);
    bool can_rebound = bank->restitution > 1 / LS_LARGEST && !is_at_muzzle;
    bool has_images = flies_straight(problem->projectile) && options->mode == LS_AIM_FIXED_SPEED;
    for (int bounces = 1; bounces <= bank->most && can_rebound; bounces++) {
        if (latest_wanted(&search) == 0 || must_stop(problem)) {
            break;
        }
        if (has_images && !(bounces == 1 && lsi_search_bank_tiles(&search))) {
            lsi_search_bank_mirrors(&search, bounces);
        }
        if (!has_images || lsi_surface_has_curves(bank->surface)) {
            lsi_search_bank_fan(&search, bounces);
        }
    }
    return hits->count > 0 ? LS_OK : search.refusal;
}

/* Slowed, a beam's earliest route is its shortest. */
static ls_status find_beam_banks(lsi_problem *problem, lsi_hits *hits) {
    lsi_slowed_beam slow;
    lsi_slow_beam(problem, &slow);
    ls_status status = find_banks(&slow.problem, hits);
    for (int i = 0; i < hits->count; i++) {
        hits->shots[i].speed = LSI_INFINITY;
        hits->shots[i].time = 0;
    }
    return status;
}

ls_status lsi_find_shots(lsi_problem *problem, lsi_hits *hits) {
    if (!problem->options->bank) {
        return lsi_find_contacts(problem, hits);
    }
    return is_beam(problem) ? find_beam_banks(problem, hits) : find_banks(problem, hits);
}
