#include "burst_space.h"

#include "../aim/problem/options.h"
#include "../collision/bounds.h"

/* Targets within this share of the blast of a plane are in it. */
#define FLATNESS 1e-9

static void include_place(lsi_bounds *bounds, ls_vec3 place) {
    if (is_sane_vector(place)) {
        *bounds = including(*bounds, place);
    }
}

static ls_vec3 place_at(lsi_splash *splash, size_t index, double moment) {
    return seen_from(splash, index, moment, zero_vector()).position;
}

/* About the latest that a burst could come near a foe that cannot itself be hit. */
static double moment_to_reach(const lsi_splash *splash, ls_vec3 place) {
    const lsi_request *aim = &splash->aim;
    double speed = speed_of_call(aim->projectile, aim->options);
    double time = speed > 0 ? 2 * distance(place, launcher_place(splash)) / speed : 0;
    time = aim->options->mode == LS_AIM_TIME ? aim->options->value : time;
    return aim->options->delay + smaller(time, aim->projectile->def.lifetime);
}

/* The bounds of the foes, as they are when shots can get to them. */
static lsi_bounds mark_out(lsi_splash *splash, lsi_burst_space *space) {
    lsi_bounds bounds = empty_bounds();
    space->earliest = space->latest = splash->aim.options->delay;
    for (size_t i = 0; i < splash->targets.count && !splash_must_stop(splash); i++) {
        if (!(weight_of(splash, i) > 0)) {
            continue;
        }
        ls_shot shot;
        ls_vec3 now = place_at(splash, i, space->earliest);
        bool is_hit = lsi_aim_burst(splash, &splash->targets.first[i], &shot);
        double moment = is_hit ? burst_moment(&shot) : moment_to_reach(splash, now);
        if (is_hit && splash->best.total == 0) {
            lsi_offer_burst(splash, &shot);
        }
        include_place(&bounds, now);
        include_place(&bounds, is_hit ? shot.point : place_at(splash, i, moment));
        space->latest = larger(moment, space->latest);
    }
    return bounds;
}

/* Of the targets at the first and last moments, the longest offset from `anchor` that is left once
 * the parts along two unit axes are taken out. Either may be zero. */
static ls_vec3 furthest_across(lsi_splash *splash, const lsi_burst_space *space, ls_vec3 anchor,
                               ls_vec3 first, ls_vec3 second) {
    ls_vec3 furthest = zero_vector();
    for (size_t i = 0; i < 2 * splash->targets.count; i++) {
        double moment = i % 2 ? space->latest : space->earliest;
        ls_vec3 offset = seen_from(splash, i / 2, moment, anchor).position;
        offset = across(across(offset, first), second);
        furthest = dot(offset, offset) > dot(furthest, furthest) ? offset : furthest;
    }
    double blur = FLATNESS * splash->blast.radius + 64 * DBL_EPSILON * largest_component(anchor);
    return length(furthest) > blur ? unit_or(furthest, furthest) : zero_vector();
}

/* Where the targets keep to a plane, bursts do. Where they leave it open, it is level. */
static void fit_space(lsi_splash *splash, lsi_bounds bounds, lsi_burst_space *space) {
    ls_vec3 *axes = space->axes, size = sub(bounds.max, bounds.min);
    space->centre = midway(bounds.min, bounds.max);
    space->half = largest_component(size) / 2 + 2 * splash->blast.radius;
    space->dimension = splash->aim.options->planar ? 2 : 3;
    for (int axis = 0; axis < 3; axis++) {
        axes[axis] = axis_vector(axis);
    }
    if (space->dimension == 2) {
        return;
    }
    ls_vec3 none = zero_vector(), anchor = place_at(splash, 0, space->earliest);
    ls_vec3 first = furthest_across(splash, space, anchor, none, none);
    ls_vec3 second = furthest_across(splash, space, anchor, first, none);
    if (!is_zero(furthest_across(splash, space, anchor, first, second))) {
        return;
    }
    ls_vec3 up = unit_or(splash->aim.projectile->up, vec3(0, 1, 0));
    axes[0] = is_zero(first) ? perpendicular(up) : first;
    axes[1] = is_zero(second) ? unit_or(cross(up, axes[0]), perpendicular(axes[0])) : second;
    axes[2] = cross(axes[0], axes[1]);
    space->centre = add(anchor, across(sub(space->centre, anchor), axes[2]));
    space->half = length(size) / 2 + 2 * splash->blast.radius;
    space->dimension = 2;
}

bool lsi_find_burst_space(lsi_splash *splash, lsi_burst_space *space) {
    lsi_bounds bounds = mark_out(splash, space);
    if (bounds.min.x > bounds.max.x) {
        return false;
    }
    fit_space(splash, bounds, space);
    return true;
}
