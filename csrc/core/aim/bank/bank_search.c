#include "bank_search.h"

#include "../hitbox/hitbox_parts.h"
#include "../hitbox/leeway.h"
#include "../hitbox/widest_part.h"
#include "../problem/bank_flight.h"
#include "../problem/strike.h"

/* Hits that differ by less, in time and direction, are one. */
#define SAME_HIT 1e-5

/* Of equally early hits the first stays, since it has the fewest bounces. */
#define EARLIER (1 - 1e-11)

/* The window of a hitbox's parts: the cells in half a line, and the most radians either way. */
#define PART_CELLS 8
#define WIDEST_WINDOW 1.4

lsi_affine lsi_image_map(const lsi_bank_search *search, const lsi_route *route, double last_share) {
    double depth = 1 / search->problem->options->bank->restitution;
    lsi_affine map = {diagonal(1), zero_vector()};
    for (int i = 0; i < route->count; i++) {
        map = through_mirror(&map, route->mirrors[i],
                             depth * (i + 1 < route->count ? 1 : last_share));
    }
    return map;
}

/* With a fixed elevation, the speed that a level way stands for: about enough for the range. */
static double middle_speed(const lsi_bank_search *search) {
    return sqrt(length(search->problem->projectile->pull) * search->range) + DBL_MIN;
}

bool lsi_launch_by_way(const lsi_bank_search *search, ls_vec3 way, const ls_shot *like,
                       ls_shot *shot) {
    const lsi_problem *problem = search->problem;
    const ls_aim_options *options = problem->options;
    ls_vec3 up = problem->projectile->up;
    ls_vec3 level = across(way, up);
    *shot = *like;
    shot->speed = problem->speed;
    if (options->mode == LS_AIM_GROUND_SPEED) {
        shot->speed = options->value / length(level);
    } else if (options->mode == LS_AIM_ELEVATION) {
        shot->speed = middle_speed(search) * length(level) / (1 - dot(way, up));
        way = add_scaled(scaled(unit_or(level, perpendicular(up)), cos(options->value)), up,
                         sin(options->value));
    }
    if (!(shot->speed <= smaller(problem->speed, LS_LARGEST))) {
        return false;
    }
    *shot = lsi_redirected(problem, shot, way);
    return is_sane_vector(shot->velocity) && !ls_launch_check(problem->projectile, shot->velocity);
}

ls_vec3 lsi_way_of(const lsi_bank_search *search, const ls_shot *shot) {
    if (search->problem->options->mode != LS_AIM_ELEVATION) {
        return shot->direction;
    }
    ls_vec3 up = search->problem->projectile->up;
    double from_down = 2 * atan(shot->speed / middle_speed(search));
    ls_vec3 level = unit_or(across(shot->direction, up), perpendicular(up));
    return add_scaled(scaled(level, sin(from_down)), up, -cos(from_down));
}

static bool is_barrel_blocked(const lsi_problem *problem, const ls_shot *shot) {
    const ls_aim_options *options = problem->options;
    return problem->turret &&
           (lsi_barrel_obstacle(problem, shot, options->bank->surface) ||
            (options->avoid && lsi_barrel_obstacle(problem, shot, options->avoid)));
}

/* LS_OUT_OF_RANGE if it does not hit. */
static lsi_verdict judge_bank(lsi_problem *problem, ls_shot *shot) {
    lsi_verdict verdict = {.status = LS_OUT_OF_RANGE};
    if (lsi_passed_speed_limits(problem, shot) || !lsi_bank_strike(problem, shot, &verdict.sides) ||
        !(shot->time <= problem->projectile->def.lifetime)) {
        return verdict;
    }
    if (lsi_fit_angles(problem, shot) != 0) {
        verdict.status = LS_JOINT_LIMIT;
        return verdict;
    }
    verdict.status =
        is_barrel_blocked(problem, shot) ? LS_BLOCKED : lsi_bank_legs_status(problem, shot);
    return verdict;
}

static bool is_known(const lsi_hits *hits, const ls_shot *shot) {
    for (int i = 0; i < hits->count; i++) {
        const ls_shot *known = &hits->shots[i];
        if (fabs(known->time - shot->time) <= SAME_HIT * shot->time &&
            distance(known->direction, shot->direction) <= SAME_HIT) {
            return true;
        }
    }
    return false;
}

static void keep_bank(lsi_bank_search *search, ls_status status, ls_shot *shot) {
    lsi_hits *hits = search->hits;
    search->refusal = lsi_furthest_refusal(search->refusal, status);
    bool is_wanted = hits->count < hits->capacity || shot->time < EARLIER * latest_wanted(search);
    if (status == LS_OK && is_wanted && !must_stop(search->problem) && !is_known(hits, shot)) {
        shot->has |= LS_SHOT_BOUNCES;
        add_in_order(hits, shot);
    }
}

bool lsi_offer_bank(lsi_bank_search *search, const ls_shot *shot) {
    if (is_known(search->hits, shot)) {
        return true;
    }
    ls_shot judged = *shot;
    ls_status status = judge_bank(search->problem, &judged).status;
    keep_bank(search, status, &judged);
    /* Another part of a hitbox may be allowed where its middle is not. */
    return search->hitbox_radius > 0 ? status == LS_OK : status != LS_OUT_OF_RANGE;
}

typedef struct bank_parts {
    lsi_bank_search *search;
    const ls_shot *middle;
    ls_vec3 way;
    lsi_turn_axes axes;
} bank_parts;

static lsi_verdict judge_part(void *context, lsi_spot spot, ls_shot *shot) {
    const bank_parts *part = context;
    ls_vec3 way =
        add_scaled(add_scaled(part->way, part->axes.lift, spot.at[0]), part->axes.side, spot.at[1]);
    if (!lsi_launch_by_way(part->search, unit_or(way, part->way), part->middle, shot)) {
        return (lsi_verdict){.status = LS_OUT_OF_RANGE};
    }
    lsi_verdict verdict = judge_bank(part->search->problem, shot);
    /* One that gets there with fewer bounces belongs to another search. */
    if (verdict.status == LS_OK && shot->bounces < part->middle->bounces) {
        verdict.status = LS_OUT_OF_RANGE;
    }
    return verdict;
}

void lsi_offer_bank_parts(lsi_bank_search *search, const ls_shot *shot, double angle) {
    lsi_problem *problem = search->problem;
    bank_parts part = {search, shot, lsi_way_of(search, shot), {zero_vector(), zero_vector()}};
    part.axes = lsi_turn_axes_of(problem, part.way);
    double half = tan(smaller(angle, WIDEST_WINDOW));
    lsi_window window = {
        problem, judge_part, &part, {half, problem->options->planar ? 0 : half}, PART_CELLS};
    ls_shot found = *shot;
    keep_bank(search, lsi_widest_part(&window, &found), &found);
}
