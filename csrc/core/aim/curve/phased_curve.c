/* A motor makes a flight depend on its heading as well as its velocity, and a clamp can make it
 * deaf to its speed. So the neighbours of a launch are turned barrels, and at a fixed speed no
 * other speed is flown. The shots of that speed form a shell, the front. Newton's method looks for
 * the point of it that is nearest to the target; the gap is the distance from there, and the reach
 * is the size of the front, as the neighbours measure it. */
#include "phased_curve.h"

#include "../../physics/phases.h"
#include "../../physics/volley.h"
#include "condition.h"

#define MOST_VOLLEYS 30
#define MOST_RETREATS 4
#define VOLLEY_TICKS 12

/* The radians by which a neighbour's barrel is turned. */
#define BARREL_NUDGE 1e-6

/* A correction this small, in radians, leaves an error of its square and needs no more flights. */
#define LAST_CORRECTION 2e-5

/* Shares of the flight's size. */
#define PHASED_TOLERANCE 3e-8
#define ROUGHEST_VOLLEY 1e-4

/* The most that a front's size counts for, as a multiple of a straight flight's reach. */
#define WIDEST_FRONT 1.5

/* Far from the front, its nearest point need only be known to this share of the gap. */
#define ROUGH_SIDEWAYS 0.25

/* A launch with its neighbours, flown. The first two columns are for turns of the barrel. */
typedef struct volley_reading {
    lsi_pose pose;
    double speed;
    ls_state end;
    lsi_matrix by_change; /* the end, by the two turns and by the reach */
    lsi_matrix to_aim;    /* the aim point, by the same */
    double reach, reach_rate;
} volley_reading;

static bool is_speed_fixed(const lsi_curve *curve) {
    return curve->mode == LS_AIM_FIXED_SPEED;
}

/* The speed to fly for an aim point. Others are extrapolated from it. */
static double speed_to_fly(const lsi_curve *curve, const lsi_sample *sample, double *fastest) {
    const lsi_problem *problem = curve->problem;
    const ls_projectile *projectile = problem->projectile;
    if (is_speed_fixed(curve)) {
        return *fastest = curve->value;
    }
    const lsi_pose *pose = &sample->pointing.pose;
    lsi_launch at_rest = launch_from(problem, pose, 0);
    *fastest = smaller(curve->fastest, lsi_fastest_heeded(projectile, at_rest));
    if (has_air_drag(projectile)) {
        *fastest =
            smaller(speed_of_reach(projectile, sample->coast, longest_reach(projectile)), *fastest);
    }
    double slowest =
        sample->boost > 0 ? 0 : LAST_CORRECTION * length(sample->target) / sample->time;
    return smaller(larger(needed_speed(curve, sample), slowest), *fastest);
}

static bool read_volley(lsi_curve *curve, const lsi_sample *sample, double speed, double roughness,
                        volley_reading *read) {
    lsi_problem *problem = curve->problem;
    const ls_projectile *projectile = problem->projectile;
    const lsi_pose *pose = &sample->pointing.pose;
    ls_vec3 direction = pose->direction, side = perpendicular(direction);
    ls_vec3 sides[2] = {side, cross(direction, side)};
    int turns = curve->air.planar ? 1 : 2, count = 1;
    lsi_launch launches[4] = {launch_from(problem, pose, speed)};
    for (int i = 0; i < turns; i++) {
        lsi_pointing turned = {.pose.direction = add_scaled(direction, sides[i], BARREL_NUDGE)};
        if (problem->turret) {
            double lever = fabs(sample->pointing.reach) + problem->arm_size;
            point_barrel(problem, curve->branch,
                         add_scaled(sample->aim, sides[i], BARREL_NUDGE * lever), &turned);
        }
        launches[count++] = launch_from(problem, &turned.pose, speed);
    }
    /* The neighbour in speed is a slower one, since a clamp may cut a faster one. */
    double slower =
        -BARREL_NUDGE * (speed + (length(sample->target) + sample->boost) / sample->time);
    slower = speed + slower > 0 ? slower : -slower;
    if (!is_speed_fixed(curve)) {
        launches[count++] = launch_from(problem, pose, speed + slower);
    }
    ls_state ends[4];
    if (!lsi_fly_volley(&curve->air, launches, count, sample->time, roughness, ends)) {
        return false;
    }

    ls_vec3 moves[2] = {vec3(0, 0, 1), vec3(0, 0, 1)}, swings[2] = {{0, 0, 1}, {0, 0, 1}};
    ls_vec3 arms[2] = {{0, 0, 0}, {0, 0, 0}}, flown[2] = {{0, 0, 1}, {0, 0, 1}};
    double spread = 0, spreading = 0, swung = 0;
    for (int i = 0; i < turns; i++) {
        moves[i] = scaled(sub(ends[i + 1].position, ends[0].position), 1 / BARREL_NUDGE);
        swings[i] = scaled(sub(launches[i + 1].heading, direction), 1 / BARREL_NUDGE);
        arms[i] = scaled(sub(launches[i + 1].state.position, pose->arm), 1 / BARREL_NUDGE);
        flown[i] = sub(moves[i], arms[i]);
        spread += dot(flown[i], flown[i]);
        spreading += dot(flown[i], sub(ends[i + 1].velocity, ends[0].velocity)) / BARREL_NUDGE;
        swung += dot(swings[i], swings[i]);
    }
    /* The front is that of the flights alone, without the swing of a turret's muzzle. While what
     * a spinning base adds is as great as they are, it is taken to face along the barrel. */
    double handedness = dot(cross(swings[0], swings[1]), direction);
    ls_vec3 outward = unit_or(scaled(cross(flown[0], flown[1]), handedness), direction);
    double flung = 4 * length(problem->spin) * problem->arm_size * sample->time;
    if (flung > 0) {
        outward = unit_or(add_scaled(scaled(outward, spread), direction, swung * square(flung)),
                          direction);
    }
    *read = (volley_reading){*pose, speed, ends[0], .by_change = {moves[0], moves[1], outward}};
    if (is_speed_fixed(curve)) {
        read->reach = spread > 0 && swung > 0 ? sqrt(spread / swung) : 0;
        read->reach_rate = read->reach > 0 ? read->reach * spreading / spread : 0;
        /* A motor that follows the velocity spreads steep launches without limit. The scan would
         * take that growth for a bend that might hide a hit. */
        double widest = WIDEST_FRONT * (speed * sample->coast + sample->boost);
        if (read->reach > widest && thrusts_along_velocity(projectile)) {
            read->reach = widest;
            read->reach_rate = WIDEST_FRONT * (speed * sample->coast_rate + sample->boost_rate);
        }
    } else {
        double slowing = slowing_of(projectile, sample->coast, speed);
        read->reach = reach_of_speed(projectile, sample->coast, speed) + sample->boost;
        read->reach_rate = speed * sample->coast_rate / slowing + sample->boost_rate;
        ls_vec3 by_reach = scaled(sub(ends[count - 1].position, ends[0].position),
                                  slowing / (slower * sample->coast));
        /* Where a clamp cuts the launch, speed moves nothing. A floor on its effect keeps the
         * system solvable, and makes the step ask for a speed that is far out of bounds. */
        read->by_change.z = fabs(dot(by_reach, outward)) > 1e-5 ? by_reach : scaled(outward, 1e-5);
    }
    read->to_aim = (lsi_matrix){add_scaled(arms[0], swings[0], read->reach),
                                add_scaled(arms[1], swings[1], read->reach), direction};
    return true;
}

/* The change of launch that moves the end by some amount: of the aim point, and as the size of the
 * barrel's turn (NaN if no turn helps) and the change of reach. */
typedef struct aim_step {
    ls_vec3 of_aim;
    double turn, reach;
} aim_step;

/* Newton's step. Where the front has shrunk to a point or a line the system is singular, and the
 * aim point is simply moved as the end should be. */
static aim_step step_for(const volley_reading *read, const lsi_matrix *inverse, ls_vec3 move) {
    ls_vec3 change = transformed(inverse, move);
    double turn = sqrt(square(change.x) + square(change.y));
    if (!(turn * read->reach + fabs(change.z) <= 1e7 * length(move)) || read->reach == 0) {
        return (aim_step){move, NAN, dot(move, read->pose.direction)};
    }
    return (aim_step){transformed(&read->to_aim, change), turn, change.z};
}

static double roughness_for(const lsi_curve *curve, double gap, double size) {
    const ls_projectile *projectile = curve->problem->projectile;
    double share = 0.01 * fabs(gap) / size;
    return is_stepped(projectile) || has_powered_form(projectile) || !(share > 1e-6)
               ? 0
               : smaller(share, ROUGHEST_VOLLEY);
}

/* The gap that a sample is expected to have, for how finely to fly it. */
static double expected_gap(const lsi_curve *curve, const lsi_sample *sample, const lsi_sample *near,
                           double size) {
    if (!near || isnan(near->gap) || near->time == 0) {
        return size;
    }
    double span = sample->time - near->time;
    return (curve->precise ? 0 : fabs(near->gap + near->slope * span)) +
           size * square(span / sample->time);
}

static void finish_sample(const lsi_curve *curve, lsi_sample *sample, const volley_reading *read) {
    const ls_projectile *projectile = curve->problem->projectile;
    if (is_speed_fixed(curve)) {
        sample->boost = read->reach - reach_of_speed(projectile, sample->coast, read->speed);
        sample->boost_rate =
            read->reach_rate -
            read->speed * sample->coast_rate / slowing_of(projectile, sample->coast, read->speed);
    }
    if (is_speed_fixed(curve) || sample->beyond) {
        measure_speed(curve, sample, read->speed, read->reach);
    } else {
        lsi_measure(curve, sample);
    }
}

void lsi_shoot_in_phases(lsi_curve *curve, lsi_sample *sample, const lsi_sample *near,
                         ls_vec3 target_velocity) {
    lsi_problem *problem = curve->problem;
    double rounding = sample->tolerance;
    double size = length(sample->target) + length(sample->aim);
    double roughness = roughness_for(curve, expected_gap(curve, sample, near, size), size);
    double least_miss = LSI_INFINITY;
    ls_vec3 last_aim = sample->aim;
    int retreats = 0;
    point_barrel(problem, curve->branch, sample->aim, &sample->pointing);
    for (int i = 0; i < MOST_VOLLEYS && spend(problem->budget, VOLLEY_TICKS); i++) {
        double fastest, speed = speed_to_fly(curve, sample, &fastest);
        volley_reading read;
        if (must_stop(problem) || !read_volley(curve, sample, speed, roughness, &read)) {
            break;
        }
        ls_vec3 miss = sub(sample->target, read.end.position);
        double error = 10 * roughness * (size + read.reach);
        if (length(miss) > 1.001 * least_miss + error + rounding && retreats++ < MOST_RETREATS) {
            sample->aim = add_scaled(last_aim, sub(sample->aim, last_aim), 0.4);
            point_barrel(problem, curve->branch, sample->aim, &sample->pointing);
            continue;
        }
        retreats = 0;
        least_miss = length(miss) + error;
        lsi_matrix inverse = inverted(&read.by_change);
        aim_step step = step_for(&read, &inverse, miss);
        last_aim = sample->aim;
        sample->aim = add(add_scaled(read.pose.arm, read.pose.direction, read.reach), step.of_aim);
        sample->aim_rate =
            add_scaled(step_for(&read, &inverse, sub(target_velocity, read.end.velocity)).of_aim,
                       read.pose.direction, read.reach_rate);
        point_barrel(problem, curve->branch, sample->aim, &sample->pointing);

        double scale = distance(sample->target, read.pose.arm) +
                       clamped(speed * sample->time, read.reach / 100, read.reach);
        sample->tolerance = rounding + PHASED_TOLERANCE * scale;
        double excess = sample->pointing.reach - read.reach;
        sample->beyond =
            !is_speed_fixed(curve) && speed == fastest && excess > 2 * sample->tolerance;
        bool is_extrapolated =
            is_speed_fixed(curve) || sample->beyond || (speed == 0 && excess < -sample->tolerance);
        double moved = distance(sample->aim, last_aim);
        double turn =
            isnan(step.turn) || sample->pointing.shortfall > 0 ? moved / scale : step.turn;
        turn += is_extrapolated ? 0 : fabs(step.reach) / scale;
        sample->converged = roughness == 0 && turn <= LAST_CORRECTION + rounding / scale;

        /* A speed that is out of bounds is of no use, and need not be known well. */
        bool is_useless = is_extrapolated && !is_speed_fixed(curve);
        double gap = is_extrapolated ? excess : lsi_gap(curve, sample);
        double sideways = is_extrapolated ? length(add_scaled(miss, read.by_change.z, -step.reach))
                                          : 2 * larger(length(miss), moved);
        bool is_good_enough = (!curve->precise || is_useless) &&
                              sideways + 3 * error <= ROUGH_SIDEWAYS * fabs(gap) * (1 + i / 6.0) &&
                              (turn < 1 || i > 2);
        if (sample->converged || is_good_enough) {
            finish_sample(curve, sample, &read);
            return;
        }
        roughness = smaller(
            roughness_for(curve, (curve->precise ? 0 : fabs(gap)) + size * square(turn), size),
            roughness / 2);
    }
    sample->converged = false;
    sample->gap = (double)NAN;
    add_doubt(problem, sample->time, sample->time);
}

bool lsi_curve_may_fold(const lsi_problem *problem) {
    const ls_projectile *projectile = problem->projectile;
    double carried = most_inherited(problem);
    return lsi_front_may_fold(projectile, carried, problem->speed,
                              problem->options->mode != LS_AIM_FIXED_SPEED);
}
