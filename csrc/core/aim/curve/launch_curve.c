#include "launch_curve.h"

#include "../../physics/forces.h"
#include "condition.h"
#include "guess.h"
#include "phased_curve.h"

/* Shares of the distances involved. */
#define EXACT_TOLERANCE 1e-13
#define SPIN_TOLERANCE 1e-12
#define AIR_TOLERANCE 3e-8

/* Far from the condition, a sample need only be right to this share of its gap. */
#define ROUGH_SHARE 0.1

#define SAMPLE_TICKS 8

#define MOST_CORRECTIONS 40
#define MOST_ROUGH_CORRECTIONS 8

/* Under smooth forces, shooting has failed once this many corrections have gained nothing. */
#define MOST_IDLE_CORRECTIONS 10

void lsi_curve_init(lsi_curve *curve, lsi_problem *problem, int branch, ls_aim_mode mode,
                    double value) {
    const ls_projectile *projectile = problem->projectile;
    curve->problem = problem;
    curve->branch = branch;
    curve->mode = mode;
    curve->value = value;
    curve->precise = !has_condition(mode);
    curve->air = airspace_of(problem);
    curve->air.bridges_slivers = widest_sliver(projectile, 1) > 0;
    curve->trial.flown = false;

    curve->fastest = mode == LS_AIM_FIXED_SPEED ? value : 2 * problem->speed;
    if (mode != LS_AIM_FIXED_SPEED && lsi_can_be_unstable(projectile)) {
        double fastest = lsi_fastest_useful(projectile, problem->inherited);
        curve->fastest = problem->speed < LSI_INFINITY
                             ? clamped(fastest, problem->speed, curve->fastest)
                             : fastest;
    }
}

/* One launch, and how a change of its velocity moves the aim point. */
typedef struct probe {
    ls_vec3 direction;
    double along, aside; /* aim point per velocity, along the barrel and square to it */
} probe;

static ls_vec3 aim_for_velocity(const probe *launch, ls_vec3 change) {
    double along = dot(change, launch->direction) * (launch->along - launch->aside);
    return add_scaled(scaled(change, launch->aside), launch->direction, along);
}

/* The change of aim that moves the shot's end by this much, if the muzzle stayed put. */
static ls_vec3 aim_change(const lsi_curve *curve, const probe *launch, ls_vec3 position_change) {
    return aim_for_velocity(launch, transformed(&curve->trial.correction, position_change));
}

/* What a move of the muzzle does to the shot's end beyond what the aim point allows for. */
static ls_vec3 side_effect(const lsi_curve *curve, const probe *launch, ls_vec3 moved) {
    ls_vec3 inherited = cross(curve->problem->spin, moved);
    return add(sub(aim_change(curve, launch, moved), moved), aim_for_velocity(launch, inherited));
}

/* Corrects a change of aim for a turret, whose muzzle swings with the aim, and inherits another
 * velocity if the base spins. */
static lsi_matrix muzzle_gain(const lsi_curve *curve, const probe *launch,
                              const lsi_sample *sample) {
    const lsi_problem *problem = curve->problem;
    const lsi_pose *pose = &sample->pointing.pose;
    if (problem->arm_size == 0 || sample->pointing.shortfall > 0) {
        return diagonal(1);
    }
    lsi_joint_rates aim = lsi_joint_rates_of(problem->turret, &problem->axes, pose, sample->aim);
    lsi_joint_rates arm = lsi_joint_rates_of(problem->turret, &problem->axes, pose, pose->arm);
    lsi_matrix plain = {aim.by_yaw, aim.by_pitch, pose->direction};
    lsi_matrix real = {add(aim.by_yaw, side_effect(curve, launch, arm.by_yaw)),
                       add(aim.by_pitch, side_effect(curve, launch, arm.by_pitch)),
                       pose->direction};
    lsi_matrix inverse = inverted(&real);
    lsi_matrix gain = product(&plain, &inverse);
    bool is_tame = dot(gain.x, gain.x) + dot(gain.y, gain.y) + dot(gain.z, gain.z) < 100;
    return is_tame && sample->pointing.off_axis > 1e-9 * length(sample->aim) ? gain : diagonal(1);
}

/* Broyden's update. Newton's step knows nothing of the jumps in a custom force, or of how the
 * derivatives change toward a far target; this learns them where they slow it down. */
static void learn(lsi_matrix *gain, ls_vec3 step, ls_vec3 residual_drop) {
    ls_vec3 expected = transformed(gain, residual_drop);
    double overlap = dot(step, expected);
    if (fabs(overlap) > 0.05 * dot(step, step)) {
        *gain = plus_outer(gain, scaled(sub(step, expected), 1 / overlap), projected(gain, step));
    } else {
        *gain = diagonal(1);
    }
}

/* A rocket launched slowly tumbles, and has no launch at all for a near target, so under a force
 * slower launches are extrapolated too. That fails in a gale. */
static bool keeps_its_speed(const lsi_curve *curve) {
    const ls_projectile *projectile = curve->problem->projectile;
    return curve->mode == LS_AIM_FIXED_SPEED && !is_smooth(projectile) &&
           (!has_air_drag(projectile) ||
            2 * airspeed_at(projectile, curve->problem->inherited) < curve->value);
}

/* The launches that are really flown at one time. Others are extrapolated from the nearest. */
typedef struct flown_range {
    double nearest, furthest; /* reaches */
    double fastest;
} flown_range;

static flown_range flown_range_at(const lsi_curve *curve, double coast) {
    const ls_projectile *projectile = curve->problem->projectile;
    flown_range range = {0, reach_of_speed(projectile, coast, curve->fastest), curve->fastest};
    if (curve->mode != LS_AIM_FIXED_SPEED && range.furthest > longest_reach(projectile)) {
        range.furthest = longest_reach(projectile);
        range.fastest = speed_of_reach(projectile, coast, range.furthest);
    }
    range.nearest = keeps_its_speed(curve) ? range.furthest : 0;
    return range;
}

/* What one flight says of an aim point. */
typedef struct correction {
    ls_vec3 change, aim_rate;
    double error;     /* of the flight */
    double tolerance; /* the change that is too small to matter */
} correction;

static double rough_error(const lsi_curve *curve, const lsi_sample *sample) {
    return curve->precise && !sample->beyond ? 0 : ROUGH_SHARE * fabs(sample->gap);
}

static bool correct(lsi_curve *curve, const lsi_sample *sample, const flown_range *range,
                    ls_vec3 target_velocity, double rounding, correction *found) {
    lsi_problem *problem = curve->problem;
    const ls_projectile *projectile = problem->projectile;
    const lsi_pose *pose = &sample->pointing.pose;

    double coast = sample->coast;
    double reach = clamped(sample->pointing.reach, range->nearest, range->furthest);
    double speed =
        reach == range->furthest ? range->fastest : speed_of_reach(projectile, coast, reach);
    double share = has_closed_form(projectile) ? SPIN_TOLERANCE : AIR_TOLERANCE;
    found->tolerance = rounding + share * (distance(sample->target, pose->arm) + reach);
    ls_state end;
    if (!lsi_shoot(&curve->air, &curve->trial, launch_from(problem, pose, speed), sample->time,
                   larger(found->tolerance, rough_error(curve, sample) / 4), &end, &found->error)) {
        return false;
    }

    probe launch = {pose->direction, coast / slowing_of(projectile, coast, speed),
                    speed > 0 ? reach / speed : coast};
    ls_vec3 miss = sub(sample->target, end.position);
    ls_vec3 change = aim_change(curve, &launch, miss);
    found->change = sub(add(add_scaled(pose->arm, pose->direction, reach), change), sample->aim);
    double growth = speed * sample->coast_rate * launch.along / coast;
    found->aim_rate = add_scaled(aim_change(curve, &launch, sub(target_velocity, end.velocity)),
                                 launch.direction, growth);
    if (problem->turret) {
        lsi_matrix swing = muzzle_gain(curve, &launch, sample);
        found->change = transformed(&swing, found->change);
        found->aim_rate = transformed(&swing, found->aim_rate);
    }
    /* A force may turn a small change of aim into a large miss, and rounding may lose it whole. */
    if (dot(miss, miss) > 4 * dot(change, change)) {
        found->tolerance *= length(change) / length(miss);
        return found->tolerance > 0 || largest_component(miss) <= rounding;
    }
    return true;
}

/* Newton's method on the aim point: fly its launch, and move it by what the miss asks for. */
static void shoot_for(lsi_curve *curve, lsi_sample *sample, ls_vec3 target_velocity) {
    lsi_problem *problem = curve->problem;
    bool is_fixed = curve->mode == LS_AIM_FIXED_SPEED;
    flown_range range = flown_range_at(curve, sample->coast);
    double rounding = sample->tolerance;
    point_barrel(problem, curve->branch, sample->aim, &sample->pointing);
    sample->gap = is_fixed ? sample->pointing.reach - range.furthest : length(sample->target);
    sample->converged = false;

    lsi_matrix gain = diagonal(1);
    ls_vec3 step = zero_vector();
    ls_vec3 last_change = zero_vector();
    double last_size = LSI_INFINITY, least_size = LSI_INFINITY;
    int last_gain = 0;
    correction found;
    for (int i = 0;
         i < MOST_CORRECTIONS && spend(problem->budget, SAMPLE_TICKS) && !must_stop(problem) &&
         correct(curve, sample, &range, target_velocity, rounding, &found);
         i++) {
        double size = length(found.change);
        if (size > 0.2 * last_size) {
            learn(&gain, step, sub(last_change, found.change));
        }
        step = transformed(&gain, found.change);
        last_change = found.change;
        /* Nothing is learned from a change that is mostly a rough flight's error. */
        last_size = size > 10 * found.error ? size : LSI_INFINITY;

        sample->aim = add(sample->aim, step);
        sample->aim_rate = found.aim_rate;
        sample->tolerance = found.tolerance;
        sample->converged = size + found.error <= found.tolerance;
        point_barrel(problem, curve->branch, sample->aim, &sample->pointing);
        double excess = sample->pointing.reach - range.furthest;
        sample->beyond = !is_fixed && excess > 2 * found.tolerance;
        sample->gap = is_fixed || sample->beyond ? excess : lsi_gap(curve, sample);

        double rough = rough_error(curve, sample);
        bool is_stuck = i >= MOST_ROUGH_CORRECTIONS && size < 20 * rough;
        if (sample->converged || size + found.error <= rough || is_stuck) {
            if (is_fixed || sample->beyond) {
                measure_speed(curve, sample, range.fastest, range.furthest);
            } else {
                lsi_measure(curve, sample);
            }
            return;
        }
        if (size < 0.9 * least_size) {
            least_size = size;
            last_gain = i;
        } else if (i - last_gain >= MOST_IDLE_CORRECTIONS && is_smooth(problem->projectile)) {
            break;
        }
    }
    sample->gap = (double)NAN;
}

void lsi_curve_at(lsi_curve *curve, double time, const lsi_sample *near, lsi_sample *sample) {
    lsi_problem *problem = curve->problem;
    const ls_projectile *projectile = problem->projectile;
    ls_state target = target_after(problem, time);
    lsi_linear linear = lsi_linear_at(projectile, time);
    spend(problem->budget, SAMPLE_TICKS);
    sample->time = time;
    sample->tooth = 0;
    sample->beyond = sample->is_flown = false;
    sample->target = target.position;
    sample->coast = linear.coast;
    sample->coast_rate = linear.coast_rate;
    lsi_headway boost =
        has_motor(projectile) ? estimated_boost(projectile, &linear, time) : (lsi_headway){0, 0};
    sample->boost = boost.length;
    sample->boost_rate = boost.rate;
    /* The clock is rounded too, which matters for a fast target after a long delay. */
    sample->tolerance =
        problem->blur +
        DBL_EPSILON * (problem->delay + time) * 2 * largest_component(target.velocity) +
        4 * DBL_EPSILON * problem->arm_size;

    if (time > 0 && !(promises(projectile, LSI_BOOSTED) && is_zero(problem->spin))) {
        sample->aim = lsi_guess_aim(curve, sample, &linear, near);
        if (projectile->has_phases) {
            lsi_shoot_in_phases(curve, sample, near, target.velocity);
        } else {
            shoot_for(curve, sample, target.velocity);
        }
        return;
    }
    ls_state unpowered =
        linear_state(projectile, &linear, (ls_state){zero_vector(), problem->inherited});
    sample->aim = sub(target.position, unpowered.position);
    sample->aim_rate = sub(target.velocity, unpowered.velocity);
    sample->tolerance +=
        EXACT_TOLERANCE * (largest_component(target.position) + largest_component(sample->aim));
    sample->converged = true;
    point_barrel(problem, curve->branch, sample->aim, &sample->pointing);
    if (curve->mode == LS_AIM_FIXED_SPEED) {
        measure_speed(curve, sample, curve->value, curve->value * linear.coast + boost.length);
    } else if (!promises(projectile, LSI_BOOSTED) && curve->fastest < LSI_INFINITY &&
               sample->pointing.reach > sample->tolerance) {
        /* No speed is enough in no time. */
        sample->beyond = true;
        measure_speed(curve, sample, curve->fastest, 0);
    } else {
        lsi_measure(curve, sample);
    }
}
