#include <btBulletDynamicsCommon.h>

#include "trial.hpp"

const char *const engine_name = "bullet";
const bool is_3d = true;

static btVector3 theirs(ls_vec3 v) {
    return {btScalar(v.x), btScalar(v.y), btScalar(v.z)};
}

static ls_vec3 ours(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

void fly(const Launch &launch, const BeforeStep &before_step) {
    static btDefaultCollisionConfiguration configuration; // its pools are slow to make
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
    world.setGravity(theirs(launch.gravity));

    btSphereShape shape(0.1f);
    btRigidBody body(btScalar(launch.mass), nullptr, &shape, {1, 1, 1});
    body.translate(theirs(launch.position));
    body.setLinearVelocity(theirs(launch.velocity));
    body.setDamping(btScalar(launch.damping), 0);
    world.addRigidBody(&body);

    btScalar duration = btScalar(launch.step);
    for (int step = 0; step < launch.steps; step++) {
        ls_vec3 force =
            before_step(ours(body.getCenterOfMassPosition()), ours(body.getLinearVelocity()));
        body.applyCentralForce(theirs(force));
        world.stepSimulation(duration, 1, duration);
    }
    world.removeRigidBody(&body);
}
