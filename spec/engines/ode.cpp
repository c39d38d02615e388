#include <ode/ode.h>

#include "trial.hpp"

const char *const engine_name = "ode";
const bool is_3d = true;

static ls_vec3 ours(const dReal *v) {
    return {v[0], v[1], v[2]};
}

void fly(const Launch &launch, const BeforeStep &before_step) {
    dInitODE();
    dWorldID world = dWorldCreate();
    dWorldSetGravity(world, launch.gravity.x, launch.gravity.y, launch.gravity.z);
    dBodyID body = dBodyCreate(world);
    dMass mass;
    dMassSetSphereTotal(&mass, launch.mass, 0.1);
    dBodySetMass(body, &mass);
    dBodySetPosition(body, launch.position.x, launch.position.y, launch.position.z);
    dBodySetLinearVel(body, launch.velocity.x, launch.velocity.y, launch.velocity.z);
    dBodySetLinearDamping(body, launch.damping * launch.step);

    for (int step = 0; step < launch.steps; step++) {
        ls_vec3 force = before_step(ours(dBodyGetPosition(body)), ours(dBodyGetLinearVel(body)));
        dBodyAddForce(body, force.x, force.y, force.z);
        dWorldQuickStep(world, launch.step);
    }
    dWorldDestroy(world);
    dCloseODE();
}
