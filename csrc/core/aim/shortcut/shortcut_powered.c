/* These shots spread as a sphere, so the gap is the distance to its centre less its radius. Each
 * step goes to the root of the gap's parabola.
 *
 * The proof that a hit is the earliest uses the target's lead along the barrel, which is never more
 * than the gap. That lead bends one way throughout, or first down and then up, when a motor stops.
 * So if it starts above zero and falls through zero at the hit, it is above zero in between. */
#include "shortcut_powered.h"

#include "../../math/quadratic.h"
#include "../../physics/forces.h"
#include "../../physics/powered_flight.h"
#include "../problem/options.h"
#include "../problem/validate_shot.h"

#define MOST_POWERED_STEPS 10
#define POWERED_TOLERANCE 1e-10

static bool suits_powered(const lsi_problem *problem) {
    const ls_projectile *projectile = problem->projectile;
    const ls_body *body = target_body(problem->target);
    bool is_parabolic = !is_stepped(projectile) && steady_damping(projectile) == 0;
    return body && !problem->turret && promises(projectile, LSI_UNCAPPED) &&
           (promises(projectile, LSI_BOOSTED) ||
            (promises(projectile, LSI_STRAIGHT) && is_zero(problem->inherited))) &&
           (is_parabolic || is_zero(body->acceleration)) && suits_shortcuts(problem->options) &&
           problem->options->arc != LS_ARC_HIGH;
}

/* The target from the sphere's centre, and the sphere's radius. */
typedef struct sphere_view {
    ls_state target;
    lsi_headway radius;
} sphere_view;

LSI_INLINE sphere_view view_at(const lsi_problem *problem, const ls_body *body, double time) {
    const ls_projectile *projectile = problem->projectile;
    ls_state target = body_state(body, time);
    if (has_brake(projectile)) {
        return (sphere_view){target, lsi_braked_run(projectile, problem->speed, time)};
    }
    lsi_linear linear = lsi_linear_at(projectile, time);
    ls_state centre = linear_state(projectile, &linear, (ls_state){{0, 0, 0}, problem->inherited});
    lsi_headway boost = boost_at(projectile, &linear, time);
    return (sphere_view){
        {sub(target.position, centre.position), sub(target.velocity, centre.velocity)},
        {problem->speed * linear.coast + boost.length,
         problem->speed * linear.coast_rate + boost.rate}};
}

/* Whether a steady target never comes as near as a braked ball can roll. */
static bool is_past_brake(const lsi_problem *problem, const ls_body *body) {
    if (!has_brake(problem->projectile) || !is_zero(body->acceleration)) {
        return false;
    }
    double longest = lsi_braked_run(problem->projectile, problem->speed, LS_LARGEST).length;
    double nearest_at =
        clamped(-dot(body->position, body->velocity) / dot(body->velocity, body->velocity), 0,
                problem->projectile->def.lifetime);
    return length(body_state(body, nearest_at).position) > longest * (1 + 1e-6) + problem->blur;
}

ls_status lsi_shortcut_powered(const lsi_problem *problem, ls_shot *shot) {
    if (!suits_powered(problem)) {
        return LS_NO_CONVERGENCE;
    }
    const ls_projectile *projectile = problem->projectile;
    ls_body body = {problem->start.position, problem->start.velocity,
                    problem->target->as.body.acceleration};
    ls_vec3 bend = sub(body.acceleration, projectile->pull);
    double damping = steady_damping(projectile), step = step_of(projectile);
    sphere_view view = {{body.position, sub(body.velocity, problem->inherited)},
                        {0, problem->speed}};
    double time = 0;
    for (int i = 0; i < MOST_POWERED_STEPS; i++) {
        double range = length(view.target.position);
        ls_vec3 direction = scaled(view.target.position, 1 / range);
        double gap = range - view.radius.length;
        double receding = dot(view.target.velocity, direction);
        double slope = receding - view.radius.rate;
        if (fabs(gap) <= POWERED_TOLERANCE * range && i > 0) {
            ls_vec3 target = body_state(&body, time).position;
            if (!(slope < 0 && dot(body.position, direction) > 0 &&
                  range < 1e3 * (length(target) + problem->speed * time) &&
                  (view.radius.rate > 0 || !has_brake(projectile)))) {
                break;
            }
            *shot = lsi_shot_from(problem, &(lsi_pose){.direction = direction}, (ls_angles){0, 0},
                                  problem->speed, time, target);
            return LS_OK;
        }
        double passing = dot(view.target.velocity, view.target.velocity) - square(receding);
        double curve = i > 0 ? passing / range : 0;
        /* Between an engine's steps the shot does not curve. */
        if (!(fabs(gap) < -slope * step)) {
            curve +=
                dot(bend, direction) + damping * view.radius.rate - driving_at(projectile, time);
        }
        double ahead = falling_root(gap, slope, curve / 2);
        time += ahead * gap >= 0 || slope >= 0 ? ahead : -gap / slope;
        if (!(time > 0 && time <= projectile->def.lifetime)) {
            break;
        }
        view = view_at(problem, &body, time);
    }
    return is_past_brake(problem, &body) ? LS_OUT_OF_RANGE : LS_NO_CONVERGENCE;
}
