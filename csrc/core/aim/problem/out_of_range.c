#include "out_of_range.h"

#include "../../physics/envelope.h"
#include "../../physics/forces.h"
#include "strike.h"

#define APART_TICKS 16

typedef struct range_search {
    lsi_problem *problem;
    lsi_envelope shots;
    double margin;
} range_search;

/* Whether a plane square to `axis` keeps the target from every shot, between two times. */
static bool is_apart(const range_search *search, ls_vec3 axis, double from, double to) {
    lsi_problem *problem = search->problem;
    spend(problem->budget, APART_TICKS);
    double furthest = lsi_envelope_furthest(&search->shots, axis, from, to);
    double least =
        lsi_target_least_along(problem->target, problem->delay + from, problem->delay + to,
                               problem->origin, axis, problem->budget);
    return least - furthest > search->margin + 1e-9 * (fabs(least) + fabs(furthest));
}

double lsi_first_in_range(lsi_problem *problem, double speed, double margin, double time) {
    const ls_projectile *projectile = problem->projectile;
    double lifetime = projectile->def.lifetime;
    speed += length(problem->spin) * problem->arm_size;
    range_search search = {problem, lsi_envelope_of(projectile, problem->inherited, speed),
                           margin + problem->arm_size + 4 * problem->blur};
    bool is_bounded = target_is_bounded(problem->target);

    double span = time > 0 ? time
                           : length(problem->start.position) /
                                 (speed + distance(problem->start.velocity, problem->inherited));
    while (!must_stop(problem)) {
        ls_vec3 away =
            sub(target_after(problem, time).position, lsi_envelope_centre(&search.shots, time));
        ls_vec3 axis = unit_or(away, vec3(1, 0, 0));
        ls_vec3 narrow;
        if (lsi_envelope_narrow_axis(&search.shots, away, &narrow) &&
            is_apart(&search, narrow, time, time)) {
            axis = narrow;
        }
        if (is_bounded && time > 0 && is_apart(&search, axis, time, lifetime)) {
            return LSI_INFINITY;
        }
        /* A hop shorter than the scan's own step saves nothing. */
        double smooth = lsi_smooth_after(problem, time) - time;
        double least_span = smaller(smaller(smooth, larger(time, span) / 4), lifetime - time);
        span = is_bounded ? larger(span, least_span) : smaller(span, smooth);
        while (!is_apart(&search, axis, time, smaller(time + span, lifetime))) {
            span = smaller(span, lifetime - time) / 2;
            if (!(span >= least_span && span > 1e-6 * time && span > 0)) {
                return time;
            }
        }
        time += span;
        span *= 2;
        if (!(time < lifetime)) {
            return LSI_INFINITY;
        }
    }
    return time;
}

bool lsi_stays_out_of_range(lsi_problem *problem, double span) {
    const ls_projectile *projectile = problem->projectile;
    if (!(problem->speed < LSI_INFINITY && promises(projectile, LSI_BOUNDED) &&
          target_is_bounded(problem->target))) {
        return false;
    }
    /* Launching later is as if the target had moved, and the inherited velocity changed. */
    double gained = problem->turret ? 0 : length(problem->shooter->acceleration) * span;
    double pace = lsi_target_top_speed(problem->target, problem->delay,
                                       problem->delay + span + projectile->def.lifetime,
                                       launcher_velocity(problem));
    double speed = problem->speed + fabs(projectile->def.inherit) * gained;
    double radius = problem->options->hitbox ? hitbox_of_problem(problem).radius : 0;
    return lsi_first_in_range(problem, speed, (pace + gained) * span + radius, 0) == LSI_INFINITY;
}
