// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include "trial.hpp"

const char *const engine_name = "jolt";
const bool is_3d = true;

namespace {

JPH::Vec3 theirs(ls_vec3 v) {
    return {float(v.x), float(v.y), float(v.z)};
}

ls_vec3 ours(JPH::Vec3 v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

struct Library {
    Library() {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory();
        JPH::RegisterTypes();
    }
};

struct OneLayer : JPH::BroadPhaseLayerInterface {
    JPH::uint GetNumBroadPhaseLayers() const override {
        return 1;
    }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer) const override {
        return JPH::BroadPhaseLayer(0);
    }
};

} // namespace

void fly(const Launch &launch, const BeforeStep &before_step) {
    static Library library;
    static JPH::TempAllocatorImpl memory(1 << 20);
    static JPH::JobSystemSingleThreaded jobs(JPH::cMaxPhysicsJobs);
    OneLayer layers;
    JPH::ObjectVsBroadPhaseLayerFilter every_layer;
    JPH::ObjectLayerPairFilter every_pair;
    JPH::PhysicsSystem system;
    system.Init(16, 0, 16, 16, layers, every_layer, every_pair);
    system.SetGravity(theirs(launch.gravity));

    JPH::BodyCreationSettings settings(new JPH::SphereShape(0.1f), theirs(launch.position),
                                       JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic, 0);
    settings.mLinearVelocity = theirs(launch.velocity);
    settings.mLinearDamping = float(launch.damping);
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = float(launch.mass);
    JPH::BodyInterface &bodies = system.GetBodyInterface();
    JPH::BodyID body = bodies.CreateAndAddBody(settings, JPH::EActivation::Activate);

    for (int step = 0; step < launch.steps; step++) {
        ls_vec3 force =
            before_step(ours(bodies.GetPosition(body)), ours(bodies.GetLinearVelocity(body)));
        bodies.AddForce(body, theirs(force));
        system.Update(float(launch.step), 1, &memory, &jobs);
    }
}
