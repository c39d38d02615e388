/* The arcs through the target's position are found first, with nothing in their way. Each is then
 * judged as far as its first contact, and if it is refused, its neighbours are looked through. With
 * no such arc, the shot that misses the position least takes its place. */
#include "find_contacts.h"

#include "../problem/options.h"
#include "../problem/out_of_range.h"
#include "../search/best_effort.h"
#include "../search/find_hits.h"
#include "../shortcut/shortcut_hitbox.h"
#include "hitbox_parts.h"
#include "leeway.h"

/* The shot of a muzzle that is in the hitbox, once it points at the target's position. */
static bool find_point_blank(lsi_problem *problem, const lsi_hitbox *hitbox, ls_shot *shot) {
    ls_vec3 target = problem->start.position;
    if (dot(target, target) > square(hitbox->radius + problem->arm_size)) {
        return false;
    }
    const ls_turret *turret = problem->turret;
    lsi_pointing facing;
    point_barrel(problem, LSI_FRONT, target, &facing);
    *shot = (ls_shot){.direction = facing.pose.direction, .speed = problem->speed};
    if (problem->speed == LSI_INFINITY && !is_beam(problem)) {
        shot->speed = 0;
    }
    ls_vec3 pivot = zero_vector();
    if (turret) {
        ls_angles angles = lsi_angles_along(turret, &problem->axes, target, turret->angles);
        shot->yaw = angles.yaw;
        pivot = lsi_pivot_at(turret, &problem->axes, angles.yaw);
    }
    *shot = lsi_redirected(problem, shot, unit_or(sub(target, pivot), shot->direction));
    ls_vec3 offset = sub(sub(shot->origin, problem->origin), target);
    return hitbox_holds(hitbox, offset, problem->options->planar, problem->budget);
}

static ls_joint widened_joint(ls_joint joint, double margin) {
    bool goes_round = joint.max - joint.min + 2 * margin >= 2 * LSI_PI;
    return goes_round ? (ls_joint){-LSI_INFINITY, LSI_INFINITY, joint.speed}
                      : (ls_joint){joint.min - margin, joint.max + margin, joint.speed};
}

/* A turret that can also point at the position of a hitbox whose edge is within this one's limits.
 * Near the longest range, the angle that a hitbox spans grows as the root of its size. */
static ls_turret widened_turret(const lsi_problem *problem, const lsi_hitbox *hitbox) {
    ls_turret turret = *problem->turret;
    double margin = smaller(2 * sqrt(hitbox->radius / length(problem->start.position)), LSI_PI);
    turret.def.yaw = widened_joint(turret.def.yaw, margin);
    if (!turret.def.planar) {
        turret.def.pitch = widened_joint(turret.def.pitch, margin);
    }
    if (stops_at_vertical(problem->turret)) {
        turret.def.pitch.min = larger(turret.def.pitch.min, -LSI_PI / 2);
        turret.def.pitch.max = smaller(turret.def.pitch.max, LSI_PI / 2);
    }
    return turret;
}

/* The hits on the target's position, without the limits that a shot at another part may meet. */
static ls_status find_arcs(lsi_problem *problem, const lsi_hitbox *hitbox, ls_arc kind,
                           lsi_hits *arcs) {
    const ls_projectile *projectile = problem->projectile;
    const ls_aim_options *options = problem->options;
    const ls_turret *turret = problem->turret;
    ls_aim_options open = *options;
    open.hitbox = open.avoid = NULL;
    open.clearance = 0;
    open.arc = kind;
    problem->options = &open;
    ls_projectile uncapped;
    if (!promises(projectile, LSI_UNCAPPED)) {
        uncapped = lsi_uncapped(projectile);
        problem->projectile = &uncapped;
    }
    ls_turret wider;
    if (turret) {
        wider = widened_turret(problem, hitbox);
        problem->turret = &wider;
    }
    arcs->count = 0;
    ls_status status = lsi_find_hits(problem, arcs);
    problem->projectile = projectile;
    problem->options = options;
    problem->turret = turret;
    return status;
}

typedef struct contact_search {
    lsi_problem *problem;
    lsi_hitbox hitbox;
    lsi_hits *hits;
    ls_status refusal;     /* the one that got furthest */
    ls_status last_status; /* of the shot that was last judged */
} contact_search;

static bool wants_more(const contact_search *search) {
    return search->hits->count < search->hits->capacity && !must_stop(search->problem);
}

static void note_refusal(contact_search *search, ls_status status) {
    search->refusal = lsi_furthest_refusal(search->refusal, status);
    search->last_status = status;
}

/* A judgement that the budget cut short means nothing. */
static bool take(contact_search *search, ls_status status, const ls_shot *shot) {
    if (status == LS_OK && !must_stop(search->problem)) {
        add_in_order(search->hits, shot);
    }
    note_refusal(search, status);
    return status == LS_OK;
}

/* For a free speed. `arc` is NULL if there is none through the position. */
static void try_aimed_parts(contact_search *search, const ls_shot *arc) {
    ls_shot shot;
    take(search, lsi_part_by_aiming(search->problem, &search->hitbox, arc, &shot), &shot);
}

static void try_parts(contact_search *search, const ls_shot *arc, const lsi_hits *arcs) {
    lsi_problem *problem = search->problem;
    const ls_aim_options *options = problem->options;
    ls_shot shot, other;
    if (search->hitbox.radius == 0) {
        return;
    }
    if (options->mode != LS_AIM_FIXED_SPEED) {
        try_aimed_parts(search, arc);
        return;
    }
    lsi_hits rivals = *arcs;
    if (options->arc != LS_ARC_ANY) {
        rivals = (lsi_hits){&other, .capacity = 1};
        find_arcs(problem, &search->hitbox, options->arc == LS_ARC_LOW ? LS_ARC_HIGH : LS_ARC_LOW,
                  &rivals);
    }
    bool is_blocked = search->last_status == LS_BLOCKED;
    take(search, lsi_part_by_turning(problem, &search->hitbox, arc, is_blocked, &rivals, &shot),
         &shot);
}

static bool try_position(contact_search *search, ls_shot shot) {
    return take(search, lsi_judge_strike(search->problem, &search->hitbox, true, &shot).status,
                &shot);
}

/* The searches for points keep to the true limits, so they may pick another pose, or speed. */
static bool try_allowed_position(contact_search *search) {
    ls_shot shot;
    ls_status status = lsi_find_hits(search->problem, &(lsi_hits){&shot, .capacity = 1});
    if (status != LS_OK) {
        note_refusal(search, status);
        return false;
    }
    return try_position(search, shot);
}

static void try_arcs(contact_search *search, const lsi_hits *arcs, int first) {
    ls_aim_mode mode = search->problem->options->mode;
    for (int i = first; i < arcs->count && wants_more(search); i++) {
        bool is_hit = try_position(search, arcs->shots[i]) ||
                      (picks_among_allowed(mode) && try_allowed_position(search));
        /* Aiming at other places gives the earliest arc's shots. */
        if (!is_hit && (i == 0 || mode == LS_AIM_FIXED_SPEED)) {
            try_parts(search, &arcs->shots[i], arcs);
        }
    }
}

static void try_nearest_shot(contact_search *search) {
    lsi_problem *problem = search->problem;
    const ls_aim_options *options = problem->options;
    ls_aim_options fixed = *options;
    fixed.mode = LS_AIM_FIXED_SPEED;
    ls_aim_options now = fixed;
    now.hitbox = NULL;
    now.delay = problem->delay;
    now.slew = false;
    now.wait = LS_UNSET;
    lsi_problem at_point = *problem;
    at_point.options = &now;
    ls_shot nearest = lsi_best_effort(&at_point, LS_NO_CONVERGENCE);
    /* With no miss at all, it is an arc of the other kind. */
    if (nearest.miss > 0 && nearest.miss <= search->hitbox.radius) {
        /* A shot that comes to rest is as near for the rest of its life, and its neighbours would
         * be flown for that long. */
        ls_surface ball = ls_surface_sphere(zero_vector(), search->hitbox.radius);
        lsi_hitbox outer = lsi_hitbox_of(&ball, ball_shape(0));
        if (!lsi_strike(problem, &search->hitbox, &nearest)) {
            lsi_strike(problem, &outer, &nearest);
        }
        problem->options = &fixed;
        try_parts(search, &nearest, &(lsi_hits){.count = 0});
        problem->options = options;
    }
}

static void try_near_miss(contact_search *search) {
    lsi_problem *problem = search->problem;
    const ls_aim_options *options = problem->options;
    double radius = search->hitbox.radius;
    if (radius == 0 || (options->arc == LS_ARC_HIGH && is_zero(problem->projectile->pull)) ||
        (problem->speed < LSI_INFINITY && promises(problem->projectile, LSI_BOUNDED) &&
         lsi_first_in_range(problem, problem->speed, radius, 0) == LSI_INFINITY)) {
        return;
    }
    /* As the position goes out of range, a speed that is picked has come up to its limit. */
    bool is_fixed = options->mode == LS_AIM_FIXED_SPEED;
    bool has_one_limit = problem->speed < LSI_INFINITY && options->max_ground_speed == LS_UNSET &&
                         options->max_up_speed == LS_UNSET;
    if (is_fixed || (picks_among_allowed(options->mode) && has_one_limit)) {
        try_nearest_shot(search);
    }
    if (!is_fixed && search->hits->count == 0) {
        try_aimed_parts(search, NULL);
    }
}

static void search_arcs(contact_search *search) {
    lsi_problem *problem = search->problem;
    const ls_aim_options *options = problem->options;
    ls_shot shots[LS_MAX_SOLUTIONS];
    /* One arc is much quicker to find than all, and is mostly enough. */
    lsi_hits arcs = *search->hits;
    arcs.shots = shots;
    ls_status status = find_arcs(problem, &search->hitbox, options->arc, &arcs);
    note_refusal(search, status);
    if (status != LS_OK) {
        try_near_miss(search);
        return;
    }
    try_arcs(search, &arcs, 0);
    if (arcs.capacity == 1 && has_condition(options->mode) && wants_more(search)) {
        arcs.capacity = LS_MAX_SOLUTIONS;
        find_arcs(problem, &search->hitbox, options->arc, &arcs);
        try_arcs(search, &arcs, 1);
    }
    if (search->hits->count == 0 && problem->turret && !picks_among_allowed(options->mode) &&
        (has_branch(problem->turret, LSI_BACK) || problem->turret->muzzle.z < 0)) {
        try_allowed_position(search);
    }
}

ls_status lsi_find_contacts(lsi_problem *problem, lsi_hits *hits) {
    if (!problem->options->hitbox) {
        return lsi_find_hits(problem, hits);
    }
    contact_search search = {problem, hitbox_of_problem(problem), hits, .refusal = LS_OUT_OF_RANGE};
    ls_shot shot;
    /* A point has no inside: a target at the muzzle is too close, as with no hitbox. */
    if (!(search.hitbox.radius > 0 && find_point_blank(problem, &search.hitbox, &shot) &&
          try_position(&search, shot))) {
        search_arcs(&search);
    }
    return hits->count > 0 ? LS_OK : search.refusal;
}

void lsi_add_leeways(lsi_problem *problem, lsi_hits *hits) {
    lsi_hitbox hitbox = hitbox_of_problem(problem);
    for (int i = 0; i < hits->count; i++) {
        ls_shot *shot = &hits->shots[i];
        if (shot->has & LS_SHOT_LEEWAY) {
            continue;
        }
        if (shot->delay != problem->delay) {
            lsi_problem_launch_at(problem, shot->delay);
        }
        if (moves_launch(problem->options) && !problem->options->bank) {
            /* That search may have fallen back on shots at the position. */
            lsi_strike(problem, &hitbox, shot);
        }
        if (!lsi_straight_leeway(problem, shot, &shot->leeway)) {
            shot->leeway = lsi_leeway(problem, &hitbox, shot);
        }
        shot->has |= LS_SHOT_LEEWAY;
    }
}

void lsi_effort_at_hitbox(lsi_problem *problem, ls_shot *shot) {
    lsi_problem_launch_at(problem, shot->delay);
    lsi_hitbox hitbox = hitbox_of_problem(problem);
    shot->has |= LS_SHOT_LEEWAY;
    if (lsi_strike(problem, &hitbox, shot)) {
        shot->miss = 0;
        shot->leeway = lsi_leeway(problem, &hitbox, shot);
        return;
    }
    ls_vec3 target = sub(shot->point, problem->origin), muzzle = sub(shot->origin, problem->origin);
    double ahead = larger(dot(sub(target, muzzle), shot->direction), 0);
    ls_state end = {muzzle, zero_vector()};
    lsi_airspace air = airspace_of(problem);
    lsi_trial trial = {.flown = false};
    lsi_launch launch = {{muzzle, shot->velocity}, shot->direction};
    if (shot->speed == LSI_INFINITY) {
        end.position = add_scaled(muzzle, shot->direction, ahead);
    } else if (shot->time > 0 && !lsi_shoot_finely(&air, &trial, launch, shot->time, &end)) {
        return;
    }
    lsi_nearest nearest = lsi_hitbox_nearest(&hitbox, sub(end.position, target), shot->miss,
                                             problem->options->planar, problem->budget);
    shot->miss = nearest.gap < LSI_INFINITY ? larger(nearest.gap, 0) : shot->miss;
}
