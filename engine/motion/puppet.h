#pragma once

// One frame in the making. Only engine/motion includes this.

#include <memory>

#include "engine/motion/physique.h"
#include "engine/turns.h"

namespace weightroom::motion {

/// A bone's direction, and a second one that says how it is rolled.
struct Bearing {
    Vec3 along = upward;
    Vec3 across = leftward;
};

/// Takes `along` exactly to the other's, and `across` as near as that allows.
Quat turn_onto(const Bearing& from, const Bearing& to);

/// Toward the knuckles, and along the wrist's hinge. The arm has a hand.
Bearing hand_bearing(const Skeleton& skeleton, const LimbJoints& arm);

/// From 0 to 180.
float degrees_of(Quat turn);

/// A posed skeleton, which starts at rest. A joint carries all below it, and no bone changes its length. The
/// skeleton outlives it and its copies.
class Puppet {
public:
    explicit Puppet(const Skeleton& skeleton);

    const Skeleton& skeleton() const { return *skeleton_; }
    /// From rest, in the world.
    Quat turn_of(JointId joint) const { return turns_[joint]; }
    Vec3 head_of(JointId joint) const { return heads_[joint]; }
    /// Where the joint has taken a place of the rest pose.
    Vec3 carried(JointId joint, Vec3 place) const;

    void move(JointId joint, Vec3 by);
    /// Further, about its head and the world's axes.
    void turn(JointId joint, Quat by);
    /// So that `turn_of` gives this.
    void orient(JointId joint, Quat to) { turn(joint, to * reversed(turns_[joint])); }

    std::vector<Affine> matrices() const;

private:
    const Skeleton* skeleton_;
    std::shared_ptr<const std::vector<JointChain>> below_; ///< Each joint, and all that it carries.
    std::vector<Quat> turns_;
    std::vector<Vec3> heads_;
};

/// Where the frame has the place between the hips. The body has legs.
inline Vec3 between_hips(const Puppet& puppet, const Physique& body) {
    return lerp(puppet.head_of(body.legs[0]->upper), puppet.head_of(body.legs[1]->upper), 0.5F);
}

/// Two-bone IK, which keeps the knee or the elbow pointing the way that it did.
void reach_for(Puppet& puppet, const LimbJoints& limb, Vec3 target);

/// Hands a part of the hand's twist to the forearm, or to its twist joints. The hand stays as it is.
void share_twist(Puppet& puppet, const LimbJoints& arm);

} // namespace weightroom::motion
