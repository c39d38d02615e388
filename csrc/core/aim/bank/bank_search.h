/* What the searches for bank shots share: the launches to choose from, and the hits so far. The
 * searches only propose. Every shot is judged here, by flying it. */
#ifndef LSI_BANK_SEARCH_H
#define LSI_BANK_SEARCH_H

#include "../problem/problem.h"
#include "wedge.h"

/* The planes that a shot's centre turns at, in order, measured from the problem's origin. */
typedef struct lsi_route {
    ls_plane mirrors[LS_MAX_BANK_BOUNCES];
    int count;
} lsi_route;

typedef struct lsi_bank_search {
    lsi_problem *problem;
    lsi_hits *hits;
    ls_status refusal;
    double range;         /* the problem's size: above zero */
    double hitbox_radius; /* 0 with no hitbox */
} lsi_bank_search;

/* No later hit is wanted. */
LSI_INLINE double latest_wanted(const lsi_bank_search *search) {
    const lsi_hits *hits = search->hits;
    return hits->count == hits->capacity ? hits->shots[hits->count - 1].time
                                         : search->problem->projectile->def.lifetime;
}

/* For aiming at a point with nothing in the way. */
LSI_INLINE ls_aim_options options_in_the_open(const ls_aim_options *options) {
    ls_aim_options open = *options;
    open.avoid = open.hitbox = NULL;
    open.bank = NULL;
    open.clearance = 0;
    return open;
}

/* Takes a point to its image behind the route's mirrors. Its depth in the last of them is scaled by
 * `last_share`: 0 gives the image of the point's foot on that mirror. */
lsi_affine lsi_image_map(const lsi_bank_search *search, const lsi_route *route, double last_share);

/* A shot with only a time, and a turret's present pose. */
LSI_INLINE ls_shot seed_at(const lsi_problem *problem, double time) {
    ls_angles angles = problem->turret ? problem->turret->angles : (ls_angles){0, 0};
    return (ls_shot){.time = time, .yaw = angles.yaw, .pitch = angles.pitch};
}

/* The launches that the options allow have as many free numbers as a direction has, so each is
 * named by a unit vector, its way. At a fixed speed that is the barrel's direction. With a fixed
 * elevation, its height stands for the speed. `like` gives the time, and a turret's nearest pose.
 * False if there is no such launch. */
bool lsi_launch_by_way(const lsi_bank_search *search, ls_vec3 way, const ls_shot *like,
                       ls_shot *shot);
ls_vec3 lsi_way_of(const lsi_bank_search *search, const ls_shot *shot);

/* Keeps a shot that is meant to be at the target's position at its `time`, if it really hits and is
 * allowed. True if it hits, allowed or not. */
bool lsi_offer_bank(lsi_bank_search *search, const ls_shot *shot);

/* With a hitbox, when that has failed: goes for the middle of the widest part that can be hit,
 * within `angle` of the shot's way. */
void lsi_offer_bank_parts(lsi_bank_search *search, const ls_shot *shot, double angle);

#endif
