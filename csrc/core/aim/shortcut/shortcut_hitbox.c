/* Seen from the target, the shot flies straight at the hitbox's centre with some velocity w. It
 * still hits while w stays behind every plane through the muzzle that touches the hitbox's outline.
 * With such a plane's inward normal n, the direction d may turn until speed * d.n has lost w.n. So
 * the angle of d to that plane may fall from asin(d.n) to asin(d.n - w.n / speed). */
#include "shortcut_hitbox.h"

#include "../../collision/bounds.h"
#include "../../collision/shape.h"
#include "../../target/target_kind.h"
#include "../problem/options.h"
#include "lead_inline.h"

/* Angles are given as their sines, which up to here are within a tenth of them. */
#define LARGEST_SINE 0.65

/* Keeps a shot that is off by just its leeway clear of rounding. */
#define SAFE_SHARE (1 - 1e-6)

/* A squared gap under this share of the squared coordinates may be lost in their rounding. */
#define LEAST_GAP 1e-28

/* Shrinking the hitbox may cost so much of the leeway. Growing it would add as much, and the true
 * one is between the two, so with sines this small the result is within a fifth. */
#define LEAST_KEPT_SHARE 0.91
#define LARGEST_SHRUNK_SINE 0.3

/* A direction that would end this far behind a plane, as a sine, has made a large turn. */
#define DEEPEST_SINE 0.95

/* Over the root of 2, for two joints that turn at once. */
#define BOTH_JOINTS 1.5

typedef struct sight_line {
    ls_vec3 centre; /* from the muzzle */
    ls_vec3 direction;
    double flown; /* by a shot that goes on to the centre, so that w / speed = centre / flown */
    bool is_flat;
} sight_line;

/* sin(asin(along) - asin(along - spare)), or more than LARGEST_SINE if the turn is large. */
LSI_INLINE double turn_sine(double along, double spare) {
    double after = along - spare;
    if (!(spare < LARGEST_SINE && after > -DEEPEST_SINE)) {
        return 1;
    }
    return along * sqrt(1 - after * after) - after * sqrt(larger(1 - along * along, 0));
}

/* Round a ball, w.n is the same for every plane, and the least turn is where d.n is half of it. */
LSI_INLINE double ball_leeway(const sight_line *line, double radius, double range) {
    double sine = radius / range, spare = radius / line->flown;
    double ahead = dot(line->direction, line->centre) / range;
    double swing = sqrt(larger((1 - sine * sine) * (1 - ahead * ahead), 0));
    double low = sine * ahead - swing, high = sine * ahead + swing;
    double nearer = spare / 2 > sine * ahead ? high : low;
    return turn_sine(line->is_flat ? nearer : clamped(spare / 2, low, high), spare);
}

/* A line of sight as seen along one of a box's edges, mirrored so that the centre has no negative
 * coordinate. */
typedef struct side_view {
    double centre[2], direction[2], half[2];
} side_view;

/* Lowers `least` to the turn that the plane through the corner (x, y) allows. */
LSI_INLINE double corner_leeway(const side_view *view, double flown, double x, double y,
                                double least) {
    double depth = x * view->centre[1] - y * view->centre[0], squared = x * x + y * y;
    /* No turn is less than w.n / speed. */
    if (depth * depth >= squared * square(least * flown)) {
        return least;
    }
    double scale = copysign(1 / sqrt(squared), depth);
    double along = (x * view->direction[1] - y * view->direction[0]) * scale;
    return smaller(turn_sine(along, depth * scale / flown), least);
}

LSI_INLINE double rectangle_leeway(const sight_line *line, ls_vec3 half, int edge, double least) {
    side_view view;
    for (int i = 0; i < 2; i++) {
        int axis = (edge + 1 + i) % 3;
        double centre = component(line->centre, axis);
        view.centre[i] = fabs(centre);
        view.direction[i] = copysign(1, centre) * component(line->direction, axis);
        view.half[i] = component(half, axis);
    }
    double near_x = view.centre[0] - view.half[0], far_x = view.centre[0] + view.half[0];
    double near_y = view.centre[1] - view.half[1], far_y = view.centre[1] + view.half[1];
    if (near_x <= 0 && near_y <= 0) {
        return least;
    }
    least = corner_leeway(&view, line->flown, near_x, near_x > 0 ? far_y : near_y, least);
    return corner_leeway(&view, line->flown, near_y > 0 ? far_x : near_x, near_y, least);
}

static double box_leeway(const sight_line *line, ls_vec3 half) {
    double least = rectangle_leeway(line, half, 2, 1);
    return line->is_flat ? least
                         : rectangle_leeway(line, half, 0, rectangle_leeway(line, half, 1, least));
}

/* The hitbox grown by the projectile. False unless that is a ball or a box about the position. */
LSI_INLINE bool plain_outline(const ls_surface *hitbox, lsi_shape *outline) {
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

/* Whether the shot flies straight and steadily, as the target sees it. */
LSI_INLINE bool looks_straight(const ls_projectile *projectile, const ls_body *target) {
    if (promises(projectile, LSI_PARABOLIC)) {
        return is_zero(sub(target->acceleration, projectile->pull));
    }
    return has_closed_form(projectile) && promises(projectile, LSI_RESISTIVE | LSI_UNCAPPED) &&
           is_zero(projectile->pull) && is_zero(target->acceleration) &&
           steady_damping(projectile) == 0;
}

/* False if the muzzle is near, the leeway large, or a shot at the very edge might not get there
 * within its lifetime. `drift` is the target's speed, less what the shot inherits. */
LSI_INLINE bool find_leeway(const ls_projectile *projectile, const sight_line *line,
                            const lsi_shape *outline, double speed, double drift, double *leeway) {
    double range = length(line->centre), radius = outer_radius(outline);
    if (!(radius < range && range + radius < (speed - drift) * projectile->def.lifetime)) {
        return false;
    }
    double sine = is_zero(outline->half) ? ball_leeway(line, outline->radius, range)
                                         : box_leeway(line, outline->half);
    *leeway = larger(sine * SAFE_SHARE, 0);
    return sine < LARGEST_SINE;
}

/* Whether nothing but the hitbox stands between this call and the plain chase of lead_inline.h. */
LSI_INLINE bool is_plain_chase(const ls_projectile *projectile, const ls_aim_options *options) {
    ls_aim_options at_point = *options;
    at_point.hitbox = NULL;
    return suits_shortcuts(&at_point) && options->arc != LS_ARC_HIGH &&
           promises(projectile, LSI_UNCAPPED);
}

bool lsi_shortcut_hitbox(const ls_projectile *projectile, const ls_body *shooter,
                         const ls_target *target, const ls_aim_options *options, ls_shot *shot) {
    const ls_body *body = target_body(target);
    lsi_shape outline = shape_of(projectile);
    if (!body || !looks_straight(projectile, body) || !plain_outline(options->hitbox, &outline) ||
        !is_plain_chase(projectile, options)) {
        return false;
    }
    ls_state from = body_state(shooter, options->delay);
    ls_state start = body_state_from(body, options->delay, from.position);
    ls_vec3 inherited = scaled(from.velocity, projectile->def.inherit);
    ls_vec3 drift = sub(start.velocity, inherited);
    double speed = speed_of_call(projectile, options), excess = speed * speed - dot(drift, drift);
    if (!(excess > 0 && is_moderate_chase(zero_vector(), start.position, drift, speed) &&
          dot(start.position, start.position) > LEAST_GAP * dot(from.position, from.position))) {
        return false;
    }
    ls_lead_result lead = lead_slower(start.position, drift, speed, excess);
    sight_line line = {start.position, lead.direction, speed * lead.time, options->planar};
    double leeway;
    if (!find_leeway(projectile, &line, &outline, speed, length(drift), &leeway)) {
        return false;
    }
    /* The share of the way to the centre that is inside the hitbox. */
    double inside = outline.radius / length(line.centre);
    if (!is_zero(outline.half)) {
        inside = smaller(outline.half.x / fabs(line.centre.x), 1);
        inside = smaller(outline.half.y / fabs(line.centre.y), inside);
        inside = smaller(outline.half.z / fabs(line.centre.z), inside);
    }
    ls_body flight = {from.position, add_scaled(inherited, lead.direction, speed),
                      projectile->pull};
    double time = lead.time * (1 - inside);
    *shot = (ls_shot){.origin = flight.position,
                      .velocity = flight.velocity,
                      .direction = lead.direction,
                      .point = body_state(&flight, time).position,
                      .speed = speed,
                      .delay = options->delay,
                      .time = time,
                      .leeway = leeway,
                      .has = LS_SHOT_LEEWAY};
    return true;
}

/* The furthest that a turn of the barrel by a small angle can move the muzzle. */
static double muzzle_swing(const lsi_problem *problem, const ls_shot *shot, double angle) {
    double most = problem->arm_size * angle;
    /* In 3D both joints turn, and the yaw by more the steeper the barrel is. */
    return problem->options->planar
               ? most
               : BOTH_JOINTS * most / larger(fabs(cos(shot->pitch)) - angle, 0);
}

bool lsi_straight_leeway(const lsi_problem *problem, const ls_shot *shot, double *leeway) {
    const ls_projectile *projectile = problem->projectile;
    const ls_body *body = target_body(problem->target);
    lsi_shape outline = shape_of(projectile);
    if (!body || !looks_straight(projectile, body) || !is_zero(problem->spin) ||
        (shot->has & LS_SHOT_BOUNCES) || shot->speed == LSI_INFINITY ||
        !plain_outline(problem->options->hitbox, &outline)) {
        return false;
    }
    ls_vec3 centre = sub(problem->start.position, sub(shot->origin, problem->origin));
    ls_vec3 closing = sub(shot->velocity, problem->start.velocity);
    double time = dot(centre, closing) / dot(closing, closing);
    sight_line line = {scaled(closing, time), shot->direction, shot->speed * time,
                       problem->options->planar};
    double drift = distance(problem->start.velocity, problem->inherited), steady;
    if (!(time > 0 && find_leeway(projectile, &line, &outline, shot->speed, drift, &steady))) {
        return false;
    }
    /* Whatever hits a hitbox that is smaller by this much hits the true one, from where the muzzle
     * has swung to, and although the shot was not quite at the centre. */
    double margin =
        distance(centre, line.centre) + (problem->turret ? muzzle_swing(problem, shot, steady) : 0);
    bool is_ball = is_zero(outline.half);
    ls_vec3 inset = vec3(margin, margin, line.is_flat ? 0 : margin);
    outline =
        is_ball ? ball_shape(outline.radius - margin) : (lsi_shape){0, sub(outline.half, inset)};
    ls_vec3 half = outline.half;
    return smaller(smaller(half.x, half.y), smaller(half.z, outline.radius)) >= 0 &&
           find_leeway(projectile, &line, &outline, shot->speed, drift, leeway) &&
           *leeway >= LEAST_KEPT_SHARE * steady && steady < LARGEST_SHRUNK_SINE;
}
