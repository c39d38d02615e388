#include "condition.h"

#include "../../physics/extremes.h"

/* A gap is weight * |level| + rest. The first term has a corner where the barrel passes the
 * vertical, so it is kept apart from what may be differenced. */
typedef struct gap_terms {
    ls_vec3 level; /* the horizontal part of the reach along the barrel */
    double weight, rest;
} gap_terms;

/* How much higher a shot that is rising at `time` would get in a vacuum. Under an engine that is
 * the rest of its step and then the later ones, so that nothing jumps at its top. */
static double climb_left(const ls_projectile *projectile, double time, double rise) {
    double gravity = length(gravity_of(projectile)), step = step_of(projectile);
    double rest = is_stepped(projectile) ? (whole_steps(projectile, time) + 1) * step - time : 0;
    double next = larger(rise - gravity * step, 0);
    return rise * rest + next * (next / gravity + step) / 2;
}

/* Heights are compared as the upward speeds that would reach them in a vacuum. An arc that is still
 * rising, or never rose, is given the height that makes this carry on smoothly. */
static double apex_gap(const lsi_curve *curve, const lsi_sample *sample) {
    lsi_problem *problem = curve->problem;
    const lsi_pose *pose = &sample->pointing.pose;
    double speed = needed_speed(curve, sample);
    lsi_launch launch = launch_from(problem, pose, speed);
    launch.state.position = add(problem->origin, pose->arm);
    lsi_summit summit = lsi_summit_of(&curve->air, launch, sample->time);
    double gravity = length(gravity_of(problem->projectile));
    double climb = climb_left(problem->projectile, sample->time, larger(summit.last_rise, 0));
    double rise = sqrt(2 * gravity * (larger(summit.height, 0) + climb));
    if (rise == 0) {
        rise = smaller(summit.first_rise, 0);
    }
    return sample->time * (rise - sqrt(2 * gravity * curve->value));
}

static lsi_launch arriving_launch(const lsi_curve *curve, const lsi_sample *sample) {
    double speed = larger(needed_speed(curve, sample), 0);
    return launch_from(curve->problem, &sample->pointing.pose, speed);
}

static double arrival_gap(const lsi_curve *curve, const lsi_sample *sample) {
    if (sample->time == 0) {
        return sample->pointing.reach;
    }
    /* No speed is below zero, but the gap must go on falling there. */
    lsi_launch launch = arriving_launch(curve, sample);
    return sample->time * (lsi_arrival_speed(&curve->air, launch, sample->time) - curve->value) +
           smaller(sample->pointing.reach - sample->boost, 0);
}

/* Under an engine the speed of arrival is level within a step, so its gap is a sawtooth. Measures a
 * tooth. More than a tooth from zero, the slope is given the jumps' mean rate in place of the part
 * of a jump that it may have caught within `stride`. */
static void measure_teeth(const lsi_curve *curve, lsi_sample *sample, double stride) {
    double time = sample->time, step = step_of(curve->problem->projectile);
    lsi_launch launch = arriving_launch(curve, sample);
    double speed = lsi_arrival_speed(&curve->air, launch, time);
    double jump = time * (lsi_arrival_speed(&curve->air, launch, time + step) - speed);
    sample->tooth = fabs(jump);
    if (fabs(sample->gap) > sample->tooth) {
        double caught = time * (lsi_arrival_speed(&curve->air, launch, time + stride) - speed);
        sample->slope += jump / step - caught / stride;
    }
}

static gap_terms terms_of(const lsi_curve *curve, const lsi_sample *sample) {
    const ls_projectile *projectile = curve->problem->projectile;
    double reach = sample->pointing.reach;
    ls_vec3 barrel = scaled(sample->pointing.pose.direction, fabs(reach));
    ls_vec3 level = across(barrel, projectile->up);
    if (curve->mode == LS_AIM_ELEVATION) {
        /* reach * sin(wanted - actual elevation), turned over for a shot downward. */
        double lift = copysign(cos(curve->value), curve->value) * dot(barrel, projectile->up);
        return (gap_terms){level, fabs(sin(curve->value)), -lift};
    }
    if (curve->mode == LS_AIM_GROUND_SPEED) {
        double speed = needed_speed(curve, sample);
        double own = reach - sample->boost;
        level = sample->boost > 0 ? scaled(level, larger(own, 0) / reach) : level;
        return (gap_terms){level, 1, -curve->value * (speed > 0 ? own / speed : sample->coast)};
    }
    if (curve->mode == LS_AIM_ARRIVAL_SPEED) {
        return (gap_terms){level, 0, arrival_gap(curve, sample)};
    }
    return (gap_terms){level, 0, curve->mode == LS_AIM_APEX ? apex_gap(curve, sample) : reach};
}

double lsi_gap(const lsi_curve *curve, const lsi_sample *sample) {
    gap_terms terms = terms_of(curve, sample);
    return terms.weight * length(terms.level) + terms.rest;
}

void lsi_measure(const lsi_curve *curve, lsi_sample *sample) {
    const lsi_problem *problem = curve->problem;
    if (!has_condition(curve->mode)) {
        measure_speed(curve, sample, 0, 0);
        return;
    }
    /* The slope comes from a second sample along the tangent, which needs no shooting. A flown
     * condition is noisier than the closed forms, and takes a longer stride. */
    bool is_flown = (curve->mode == LS_AIM_APEX || curve->mode == LS_AIM_ARRIVAL_SPEED) &&
                    !has_closed_form(problem->projectile);
    double span = sample->time;
    if (span == 0) {
        bool is_speed = curve->mode == LS_AIM_GROUND_SPEED || curve->mode == LS_AIM_ARRIVAL_SPEED;
        double pace = length(sample->aim_rate) + (is_speed ? curve->value : 0);
        span = smaller(length(sample->aim) / pace, problem->projectile->def.lifetime);
    }
    double stride = span * (is_flown ? 1e-4 : 1e-7);
    lsi_sample ahead = *sample;
    ahead.time += stride;
    ahead.boost += stride * sample->boost_rate;
    ahead.coast += stride * sample->coast_rate;
    point_barrel(problem, curve->branch, add_scaled(sample->aim, sample->aim_rate, stride),
                 &ahead.pointing);
    gap_terms now = terms_of(curve, sample);
    gap_terms next = terms_of(curve, &ahead);
    ls_vec3 moved = sub(next.level, now.level);
    double change =
        now.weight * dot(unit_or(now.level, zero_vector()), moved) + next.rest - now.rest;
    sample->gap = now.weight * length(now.level) + now.rest;
    sample->slope = stride > 0 ? change / stride : 0;
    sample->front_rate = 0;
    if (curve->mode == LS_AIM_ARRIVAL_SPEED && is_stepped(problem->projectile) &&
        sample->time > 0) {
        measure_teeth(curve, sample, stride);
    }
}
