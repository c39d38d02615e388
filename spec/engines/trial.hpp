// What trial.cpp needs of a physics engine. Each other file here supplies it for one.
#pragma once

#include <functional>

#include "leadshot.h"

// leadshot's name for the engine, and whether it has a third axis.
extern const char *const engine_name;
extern const bool is_3d;

// One body of mass `mass` in an empty world. `damping` is the projectile's key, which each engine's
// file turns into its own setting as docs/engines.md says.
struct Launch {
    ls_vec3 position, velocity, gravity;
    double mass, damping, step;
    int steps;
};

// Is told the body's position and velocity before each step, and gives the force to apply in it.
using BeforeStep = std::function<ls_vec3(ls_vec3 position, ls_vec3 velocity)>;

void fly(const Launch &launch, const BeforeStep &before_step);
