/* Seen from the target, the shot flies straight at the hitbox's centre with some velocity w. It
 * still hits while w stays behind every plane through the muzzle that touches the hitbox's outline.
 * With such a plane's inward normal n, the direction d may turn until speed * d.n has lost w.n. So
 * the angle of d to that plane may fall from asin(d.n) to asin(d.n - w.n / speed). */
#include "shortcut_hitbox.h"

#include "../collision/bounds.h"
#include "../collision/shape.h"
#include "../target/target_kind.h"
#include "shortcut_vacuum.h"

/* Angles are given as their sines, which up to here are within a tenth of them. */
#define LARGEST_SINE 0.65

/* Keeps a shot that is off by just its leeway clear of rounding. */
#define SAFE_SHARE (1 - 1e-6)

typedef struct sight_line {
    ls_vec3 centre; /* from the muzzle */
    ls_vec3 direction;
    double flown; /* by a shot that goes on to the centre, so that w / speed = centre / flown */
    bool is_flat;
} sight_line;

/* sin(asin(along) - asin(along - spare)), or more than LARGEST_SINE if the turn is large. */
static double turn_sine(double along, double spare) {
    double after = along - spare;
    if (!(spare < LARGEST_SINE && after > -LARGEST_SINE - 0.3)) {
        return 1;
    }
    return along * sqrt(1 - after * after) - after * sqrt(larger(1 - along * along, 0));
}

/* Round a ball, w.n is the same for every plane, and the least turn is where d.n is half of it. */
static double ball_leeway(const sight_line *line, double radius, double range) {
    double sine = radius / range, spare = radius / line->flown;
    double ahead = dot(line->direction, line->centre) / range;
    double swing = sqrt(larger((1 - sine * sine) * (1 - ahead * ahead), 0));
    double low = sine * ahead - swing, high = sine * ahead + swing;
    double nearer = spare / 2 > sine * ahead ? high : low;
    return turn_sine(line->is_flat ? nearer : clamped(spare / 2, low, high), spare);
}

/* The turn that the plane through the muzzle and an edge allows, if it only touches the box. */
static double edge_leeway(const sight_line *line, ls_vec3 half, ls_vec3 corner, ls_vec3 edge) {
    ls_vec3 normal = cross(add(line->centre, corner), edge);
    double depth = dot(normal, line->centre);
    if (fabs(depth) < box_reach(half, normal) * (1 - 1e-9) || is_zero(normal)) {
        return 1;
    }
    double scale = copysign(1 / length(normal), depth);
    return turn_sine(dot(normal, line->direction) * scale, depth * scale / line->flown);
}

static double box_leeway(const sight_line *line, ls_vec3 half) {
    double least = 1;
    for (int i = 0; i < 4; i++) {
        double first = i & 1 ? 1 : -1, second = i & 2 ? 1 : -1;
        ls_vec3 corner = vec3(first * half.x, second * half.y, 0);
        least = smaller(edge_leeway(line, half, corner, vec3(0, 0, 1)), least);
        if (!line->is_flat) {
            corner = vec3(first * half.x, 0, second * half.z);
            least = smaller(edge_leeway(line, half, corner, vec3(0, 1, 0)), least);
            corner = vec3(0, first * half.y, second * half.z);
            least = smaller(edge_leeway(line, half, corner, vec3(1, 0, 0)), least);
        }
    }
    return least;
}

/* The hitbox grown by the projectile. False unless that is a ball or a box about the position. */
static bool plain_outline(const ls_surface *hitbox, lsi_shape *outline) {
    if (hitbox->kind == LS_SURFACE_SPHERE && is_zero(hitbox->as.sphere.centre)) {
        outline->radius += hitbox->as.sphere.radius;
    } else if (hitbox->kind == LS_SURFACE_BOX &&
               is_zero(add(hitbox->as.box.min, hitbox->as.box.max))) {
        outline->half = add(outline->half, hitbox->as.box.max);
    } else {
        return false;
    }
    return outline->radius == 0 || is_zero(outline->half);
}

bool lsi_shortcut_hitbox(const ls_projectile *projectile, const ls_body *shooter,
                         const ls_target *target, const ls_aim_options *options, ls_shot *shot) {
    const ls_body *body = target_body(target);
    lsi_shape outline = shape_of(projectile);
    if (!body || !is_zero(sub(body->acceleration, projectile->pull)) ||
        !plain_outline(options->hitbox, &outline) || options->arc == LS_ARC_HIGH) {
        return false;
    }
    ls_aim_options at_point = *options;
    at_point.hitbox = NULL;
    double speed = speed_of_call(projectile, options);
    ls_shot found;
    if (lsi_shortcut_vacuum(projectile, shooter, target, &at_point, speed, &found) != LS_OK) {
        return false;
    }
    ls_state start = body_state_from(body, options->delay, found.origin);
    sight_line line = {start.position, found.direction, speed * found.time, options->planar};
    double range = length(line.centre), reach = outer_radius(&outline);
    /* A shot at the very edge must get there too, within its lifetime. */
    double drift = distance(start.velocity, add_scaled(found.velocity, found.direction, -speed));
    if (!(reach < range && range + reach < (speed - drift) * projectile->def.lifetime)) {
        return false;
    }
    /* The share of the way to the centre that is inside the hitbox. */
    double inside = outline.radius / range;
    if (is_zero(outline.half)) {
        found.leeway = ball_leeway(&line, outline.radius, range);
    } else {
        found.leeway = box_leeway(&line, outline.half);
        inside = smaller(outline.half.x / fabs(line.centre.x), 1);
        inside = smaller(outline.half.y / fabs(line.centre.y), inside);
        inside = smaller(outline.half.z / fabs(line.centre.z), inside);
    }
    if (!(found.leeway < LARGEST_SINE)) {
        return false;
    }
    found.leeway = larger(found.leeway * SAFE_SHARE, 0);
    found.has = LS_SHOT_LEEWAY;
    found.time *= 1 - inside;
    found.point =
        body_state(&(ls_body){found.origin, found.velocity, projectile->pull}, found.time).position;
    *shot = found;
    return true;
}
