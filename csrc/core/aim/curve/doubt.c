#include "doubt.h"

#include "../../physics/forces.h"

/* The doubtful zone is this many times what the pose can move the shot by. */
#define DOUBT_ZONE 3.0

/* About the nearest that the aim point comes, in a stretch, to the line along `axis` through the
 * base; or to the base itself, if `axis` is zero. */
static double nearest_pass(const lsi_sample *a, const lsi_sample *b, ls_vec3 axis) {
    ls_vec3 from = across(a->aim, axis), chord = sub(across(b->aim, axis), from);
    double share = clamped(-dot(from, chord) / dot(chord, chord), 0, 1);
    ls_vec3 bend = across(scaled(sub(b->aim_rate, a->aim_rate), (b->time - a->time) / 4), axis);
    return length(add_scaled(from, chord, share)) - length(bend);
}

/* How far a change of pose can move the shot by a sample's time. */
static double pose_reach(const lsi_problem *problem, const lsi_sample *sample) {
    return problem->arm_size * (1 + length(problem->spin) * sample->coast);
}

void lsi_note_doubt(lsi_problem *problem, const lsi_sample *a, const lsi_sample *b) {
    double zone = DOUBT_ZONE * pose_reach(problem, b);
    if (a->beyond && b->beyond) {
        return;
    }
    if (has_condition(problem->options->mode) && a->gap * b->gap > 0 &&
        smaller(fabs(a->gap), fabs(b->gap)) > zone) {
        return;
    }
    if (problem->options->mode != LS_AIM_TIME && a->gap > zone && b->gap > zone) {
        return;
    }
    if (isnan(a->gap + b->gap) || nearest_pass(a, b, problem->axes.up) < zone) {
        add_doubt(problem, a->time, b->time);
    }
}

void lsi_note_close_pass(const lsi_curve *curve, const lsi_sample *a, const lsi_sample *b) {
    lsi_problem *problem = curve->problem;
    const ls_turret *turret = problem->turret;
    if (!turret || curve->branch != LSI_FRONT) {
        return;
    }
    const ls_projectile *projectile = problem->projectile;
    bool is_unknown = isnan(a->gap + b->gap);
    if (!problem->passed_axis && stops_at_vertical(turret) && has_branch(turret, LSI_BACK)) {
        double overhang = fabs(turret->muzzle.y) - turret->pivot.z;
        double beside = overhang + fabs(turret->pivot.x + turret->muzzle.x);
        problem->passed_axis = is_unknown || nearest_pass(a, b, problem->axes.up) <=
                                                 2 * beside + pose_reach(problem, b);
    }
    if (!problem->passed_base && has_branch(turret, LSI_BACK | LSI_REVERSED)) {
        /* Air wears a launch speed down, so it takes more reach to make up for another muzzle. */
        double airspeed = airspeed_at(projectile, problem->inherited) +
                          airspeed_at(projectile, projectile->terminal);
        double wear = has_closed_form(projectile) ? 0 : stiffness(projectile, airspeed) * b->time;
        problem->passed_base =
            is_unknown || !(has_closed_form(projectile) || is_smooth(projectile)) ||
            !(nearest_pass(a, b, zero_vector()) > DOUBT_ZONE * pose_reach(problem, b) * (1 + wear));
    }
}

bool lsi_may_hit_in_branch(const lsi_problem *problem, int branch) {
    if (!has_branch(problem->turret, branch)) {
        return false;
    }
    if (branch & LSI_REVERSED) {
        return problem->passed_base;
    }
    return branch == LSI_FRONT || !stops_at_vertical(problem->turret) || problem->passed_axis;
}
