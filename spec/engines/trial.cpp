// Aims with the core, flies each shot in a real physics engine, and measures the miss.
#include "trial.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

namespace {

// In metres. It is for the engines' 32-bit floats, over lobs of up to a thousand steps.
const double TOLERANCE = 0.002;
const double SPEED = 40, MASS = 2.5;

struct Air {
    const char *name;
    double damping, quadratic_drag;
};

ls_vec3 plus_scaled(ls_vec3 a, ls_vec3 b, double scale) {
    return {a.x + scale * b.x, a.y + scale * b.y, a.z + scale * b.z};
}

double length(ls_vec3 v) {
    return std::hypot(v.x, v.y, v.z);
}

// Where the engine has the body at the shot's time: on the line between two steps.
ls_vec3 arrival(const ls_shot &shot, ls_vec3 gravity, Air air, double step) {
    double whole = std::floor(shot.time / step);
    std::vector<ls_vec3> path;
    Launch launch = {shot.origin, shot.velocity, gravity, MASS, air.damping, step, int(whole) + 2};
    fly(launch, [&](ls_vec3 position, ls_vec3 velocity) {
        path.push_back(position);
        return plus_scaled({}, velocity, -MASS * air.quadratic_drag * length(velocity));
    });
    ls_vec3 before = path[path.size() - 2], last_step = plus_scaled(path.back(), before, -1);
    return plus_scaled(before, last_step, shot.time / step - whole);
}

// Of both arcs at three step sizes and three ranges, aimed by `rule`. A refusal is an endless miss.
double worst_miss(ls_engine rule, Air air) {
    double worst = 0;
    for (double step : {1.0 / 30, 1.0 / 60, 1.0 / 120}) {
        ls_projectile_def def = ls_projectile_defaults();
        def.speed = SPEED;
        def.gravity = {0, -9.81, 0};
        def.damping = air.damping;
        def.quadratic_drag = air.quadratic_drag;
        def.engine = rule;
        def.step = rule.order == LS_EXACT ? def.step : step;
        ls_projectile shell;
        if (ls_projectile_init(&shell, &def) != LS_OK) {
            return INFINITY;
        }
        for (double range : {10, 35, 60}) {
            for (ls_arc arc : {LS_ARC_LOW, LS_ARC_HIGH}) {
                ls_body cannon = {}, tank = {};
                tank.position = is_3d ? ls_vec3{0.8 * range, 2, 0.6 * range} : ls_vec3{range, 2, 0};
                ls_target target = ls_target_body(tank);
                ls_aim_options options = ls_aim_defaults();
                options.arc = arc;
                ls_shot shot;
                if (ls_aim(&shell, &cannon, &target, &options, &shot) != LS_OK) {
                    return INFINITY;
                }
                ls_vec3 reached = arrival(shot, def.gravity, air, step);
                double miss = length(plus_scaled(reached, tank.position, -1));
                worst = std::isnan(miss) ? INFINITY : std::max(worst, miss);
            }
        }
    }
    return worst;
}

// The least that any other order or damping rule misses by, which shows that the name is needed.
double best_other_miss(ls_engine own, Air air) {
    double best = INFINITY;
    for (int order = LS_ACCELERATE_DAMP_MOVE; order <= LS_MOVE_DAMP_ACCELERATE; order++) {
        for (auto rule :
             {LS_DAMPING_RATIONAL, LS_DAMPING_LINEAR, LS_DAMPING_POWER, LS_DAMPING_EXP}) {
            if (order != own.order || rule != own.damping) {
                best = std::min(best, worst_miss({ls_order(order), rule}, air));
            }
        }
    }
    return best;
}

} // namespace

int main() {
    const Air vacuum = {"no damping", 0, 0}, damped = {"damping", 0.2, 0};
    const Air dragged = {"damping, and drag as a force", 0.1, 0.002};
    ls_engine engine;
    if (!ls_engine_named(engine_name, &engine)) {
        return 1;
    }

    int passed = 0, failed = 0;
    auto report = [&](const char *what, double miss, bool holds) {
        std::printf("%s, %s: %.2f mm%s\n", engine_name, what, 1000 * miss, holds ? "" : " FAILED");
        (holds ? passed : failed)++;
    };
    for (Air air : {vacuum, damped, dragged}) {
        double miss = worst_miss(engine, air);
        report(air.name, miss, miss <= TOLERANCE);
    }
    double miss = best_other_miss(engine, damped);
    report("the best other rule", miss, miss > TOLERANCE && std::isfinite(miss));
    std::printf("%d passed, %d failed\n", passed, failed);
    return failed > 0;
}
