// Box2D 2.4, which LÖVE 12 ships.
#include <box2d/box2d.h>

#include "trial.hpp"

const char *const engine_name = "love";
const bool is_3d = false;

static b2Vec2 theirs(ls_vec3 v) {
    return {float(v.x), float(v.y)};
}

static ls_vec3 ours(b2Vec2 v) {
    return {v.x, v.y, 0};
}

void fly(const Launch &launch, const BeforeStep &before_step) {
    b2World world(theirs(launch.gravity));
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.position = theirs(launch.position);
    def.linearVelocity = theirs(launch.velocity);
    def.linearDamping = float(launch.damping);
    b2Body *body = world.CreateBody(&def);
    b2MassData mass = {float(launch.mass), {0, 0}, 0};
    body->SetMassData(&mass);

    for (int step = 0; step < launch.steps; step++) {
        ls_vec3 force = before_step(ours(body->GetPosition()), ours(body->GetLinearVelocity()));
        body->ApplyForceToCenter(theirs(force), true);
        world.Step(float(launch.step), 8, 3);
    }
}
