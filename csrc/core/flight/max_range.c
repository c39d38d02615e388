/* The longest throw: a scan of the elevations, then a golden section about the best. */
#include "../math/golden_section.h"
#include "../physics/forces.h"
#include "../physics/projectile_def.h"
#include "../trajectory/leg.h"
#include "../trajectory/piece_crossing.h"

#define SCANNED_ELEVATIONS 18
#define ELEVATION_PRECISION 1e-6 /* radians */

typedef struct thrower {
    ls_projectile projectile;
    double height;
    lsi_budget budget;
    bool failed;
} thrower;

/* The level distance at which a shot comes down through the height. For one that never does, below
 * zero: by how far it stays under the height, or without limit if it stays above. */
static double range_at(thrower *gun, double elevation) {
    const ls_projectile *projectile = &gun->projectile;
    ls_vec3 up = projectile->up, level = perpendicular(up);
    level = level.x < 0 ? scaled(level, -1) : level;
    ls_vec3 heading = add_scaled(scaled(level, cos(elevation)), up, sin(elevation));
    lsi_leg leg;
    leg_start(&leg, (lsi_launch){{zero_vector(), scaled(heading, projectile->def.speed)}, heading});
    double highest = -LSI_INFINITY;
    lsi_piece piece;
    do {
        if (leg.pieces > LS_MAX_STEPS ||
            !lsi_leg_next(projectile, &leg, LSI_RESOLUTION, &gun->budget, &piece)) {
            gun->failed = true;
            break;
        }
        double until = piece_until(&piece, projectile->def.lifetime);
        double top = lsi_piece_furthest(&piece, up, piece.from, until);
        ls_state last = piece_state(&piece, until);
        highest = larger(dot(piece_state(&piece, top).position, up), highest);
        if (highest >= gun->height && dot(last.position, up) < gun->height) {
            lsi_barrier ground = {up, gun->height, 0, 0};
            double time = smaller(lsi_piece_crossing(&piece, &ground, top, until), until);
            return length(across(piece_state(&piece, time).position, up));
        }
        if (highest < gun->height && lsi_falls_for_good(projectile, last.velocity)) {
            break;
        }
    } while (piece.ends < projectile->def.lifetime);
    return highest < gun->height ? highest - gun->height : -LSI_INFINITY;
}

static ls_range search_elevations(thrower *gun) {
    double spacing = LSI_PI / SCANNED_ELEVATIONS;
    ls_range best = {-LSI_INFINITY, 0};
    for (int i = 0; i <= SCANNED_ELEVATIONS && !gun->failed; i++) {
        double elevation = LSI_PI / 2 - i * spacing;
        double found = range_at(gun, elevation);
        best = found > best.distance ? (ls_range){found, elevation} : best;
    }
    lsi_section section = {larger(best.elevation - spacing, -LSI_PI / 2), best.elevation,
                           smaller(best.elevation + spacing, LSI_PI / 2), -best.distance};
    while (section.high - section.low > ELEVATION_PRECISION && !gun->failed) {
        double tried = section_next(&section);
        section_narrow(&section, tried, -range_at(gun, tried));
    }
    return (ls_range){-section.least, section.best};
}

/* False unless the longest throw is a parabola that lands within the lifetime. */
static bool is_vacuum_range(const ls_projectile *projectile, double height, ls_range *range) {
    double speed = projectile->def.speed, gravity = -dot(projectile->pull, projectile->up);
    double landing = sqrt(square(speed) - 2 * gravity * height);
    *range = (ls_range){speed * landing / gravity, atan2(speed, landing)};
    return promises(projectile, LSI_PARABOLIC) &&
           is_zero(sub(projectile->pull, gravity_of(projectile))) &&
           sqrt(square(speed) + square(landing)) <= gravity * projectile->def.lifetime;
}

ls_status ls_max_range(const ls_projectile *projectile, double height, ls_range *range) {
    if (!(projectile && range && is_sane(height) && is_sane_size(projectile->def.speed)) ||
        is_zero(projectile->up)) {
        return LS_INVALID;
    }
    ls_range best;
    if (!is_vacuum_range(projectile, height, &best)) {
        thrower gun = {lsi_in_still_air(projectile), height, budget_for(projectile), false};
        best = search_elevations(&gun);
        if (gun.failed) {
            return is_spent(&gun.budget) ? LS_NO_CONVERGENCE : LS_INVALID;
        }
    }
    if (!(best.distance >= 0)) {
        return LS_OUT_OF_RANGE;
    }
    *range = best;
    return LS_OK;
}
