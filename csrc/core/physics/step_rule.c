#include "step_rule.h"

#include <string.h>

#include "../math/decay.h"

static const struct {
    char name[16];
    ls_engine engine;
} named_engines[] = {
    {"exact", {LS_EXACT, LS_DAMPING_EXP}},
    {"love", {LS_ACCELERATE_DAMP_MOVE, LS_DAMPING_RATIONAL}},
    {"box2d3", {LS_DAMP_ACCELERATE_MOVE, LS_DAMPING_RATIONAL}},
    {"godot", {LS_DAMP_ACCELERATE_MOVE, LS_DAMPING_LINEAR}},
    {"jolt", {LS_ACCELERATE_DAMP_MOVE, LS_DAMPING_LINEAR}},
    {"physx", {LS_ACCELERATE_DAMP_MOVE, LS_DAMPING_LINEAR}},
    {"bullet", {LS_DAMP_ACCELERATE_MOVE, LS_DAMPING_POWER}},
    {"velocity_first", {LS_DAMP_ACCELERATE_MOVE, LS_DAMPING_LINEAR}},
    {"position_first", {LS_MOVE_DAMP_ACCELERATE, LS_DAMPING_LINEAR}},
    {"chipmunk", {LS_MOVE_DAMP_ACCELERATE, LS_DAMPING_POWER}},
    {"ode", {LS_ACCELERATE_MOVE_DAMP, LS_DAMPING_LINEAR}},
};

const char *ls_engine_name(int index) {
    int count = (int)(sizeof named_engines / sizeof named_engines[0]);
    return index >= 0 && index < count ? named_engines[index].name : NULL;
}

bool ls_engine_named(const char *name, ls_engine *engine) {
    for (int i = 0; ls_engine_name(i); i++) {
        if (strcmp(name, named_engines[i].name) == 0) {
            *engine = named_engines[i].engine;
            return true;
        }
    }
    return false;
}

/* -log(k), found without forming k, whose rounding would swamp a tiny damping. */
static double decay_per_step(ls_damping_rule rule, double damping, double step) {
    switch (rule) {
    case LS_DAMPING_RATIONAL:
        return log1p(step * damping);
    case LS_DAMPING_LINEAR:
        return -log1p(-smaller(step * damping, 1));
    case LS_DAMPING_POWER:
        return -step * log1p(-smaller(damping, 1));
    case LS_DAMPING_EXP:
        break;
    }
    return step * damping;
}

lsi_step_rule lsi_step_rule_for(ls_engine engine, double damping, double step) {
    double decay = decay_per_step(engine.damping, damping, step);
    double keep = exp(-decay);
    ls_order order = engine.order;
    bool damps_after_push = order == LS_ACCELERATE_DAMP_MOVE || order == LS_ACCELERATE_MOVE_DAMP ||
                            order == LS_MOVE_ACCELERATE_DAMP;
    bool moves_last = order == LS_ACCELERATE_DAMP_MOVE || order == LS_DAMP_ACCELERATE_MOVE;
    lsi_step_rule rule = {
        .keep = keep,
        .push = damps_after_push ? keep : 1,
        .move_keep = moves_last || order == LS_DAMP_MOVE_ACCELERATE ? keep : 1,
        .move_push = order == LS_ACCELERATE_MOVE_DAMP ? 1 : 0,
        .decay = decay,
        .decay_ratio = decay > 0 ? decay / -expm1(-decay) : 1,
        .decay_curve = decay_at(decay).curve,
        .per_second = 1 / step,
    };
    if (moves_last) {
        rule.move_push = rule.push;
    }
    return rule;
}
