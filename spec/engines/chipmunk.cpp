#include <chipmunk/chipmunk.h>

#include "trial.hpp"

const char *const engine_name = "chipmunk";
const bool is_3d = false;

static cpVect theirs(ls_vec3 v) {
    return {v.x, v.y};
}

static ls_vec3 ours(cpVect v) {
    return {v.x, v.y, 0};
}

void fly(const Launch &launch, const BeforeStep &before_step) {
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, theirs(launch.gravity));
    cpSpaceSetDamping(space, 1 - launch.damping);
    cpBody *body = cpSpaceAddBody(space, cpBodyNew(launch.mass, 1));
    cpBodySetPosition(body, theirs(launch.position));
    cpBodySetVelocity(body, theirs(launch.velocity));

    for (int step = 0; step < launch.steps; step++) {
        ls_vec3 force = before_step(ours(cpBodyGetPosition(body)), ours(cpBodyGetVelocity(body)));
        cpBodySetForce(body, theirs(force));
        cpSpaceStep(space, launch.step);
    }
    cpSpaceFree(space);
    cpBodyFree(body);
}
