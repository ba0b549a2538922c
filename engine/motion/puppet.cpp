#include "engine/motion/puppet.h"

#include "engine/controls/two_bone.h"
#include "engine/io/nodes.h"

namespace weightroom::motion {

Quat turn_onto(const Bearing& from, const Bearing& to) {
    const Quat swing = turn_between(from.along, to.along);
    const Vec3 axis = normalized(to.along);
    return turn_about(axis, degrees_about(axis, rotate(swing, from.across), to.across)) * swing;
}

Bearing hand_bearing(const Skeleton& skeleton, const LimbJoints& arm) {
    const Joint& hand = skeleton[*arm.end];
    Vec3 along = arm.fingers.empty() ? mean_tip(hand) - hand.head : Vec3{};
    for (const JointChain& finger : arm.fingers) {
        along += skeleton[finger.front()].head - hand.head;
    }
    return {along, hand.motion(Axis::bend).axis};
}

float degrees_of(Quat turn) {
    return 2 * to_degrees(std::atan2(length({turn.x, turn.y, turn.z}), std::abs(turn.w)));
}

Puppet::Puppet(const Skeleton& skeleton) : skeleton_(&skeleton), turns_(skeleton.size()) {
    std::vector<JointChain> below(skeleton.size());
    heads_.reserve(skeleton.size());
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        heads_.push_back(skeleton[joint].head);
        for (std::optional<JointId> at = joint; at; at = skeleton[*at].parent) {
            below[*at].push_back(joint);
        }
    }
    below_ = std::make_shared<const std::vector<JointChain>>(std::move(below));
}

Vec3 Puppet::carried(JointId joint, Vec3 place) const {
    return heads_[joint] + rotate(turns_[joint], place - skeleton()[joint].head);
}

void Puppet::move(JointId joint, Vec3 by) {
    for (const JointId moved : (*below_)[joint]) {
        heads_[moved] += by;
    }
}

void Puppet::turn(JointId joint, Quat by) {
    const Vec3 pivot = heads_[joint];
    const Quat unit = unit_rotation(by);
    for (const JointId moved : (*below_)[joint]) {
        heads_[moved] = pivot + rotate(unit, heads_[moved] - pivot);
        turns_[moved] = unit * turns_[moved];
    }
}

std::vector<Affine> Puppet::matrices() const {
    std::vector<Affine> matrices(turns_.size());
    for (JointId joint = 0; joint < skeleton().size(); ++joint) {
        matrices[joint] = compose(carried(joint, {}), turns_[joint]);
    }
    return matrices;
}

void reach_for(Puppet& puppet, const LimbJoints& limb, Vec3 target) {
    // Of the limb. The hinge decides the bend's direction while the limb is nearly straight.
    constexpr float hinge_say = 0.2F;
    const Vec3 root = puppet.head_of(limb.upper);
    const auto end = [&] { return puppet.carried(limb.lower, limb.end_place); };
    puppet.turn(limb.upper, turn_between(end() - root, target - root));
    const Vec3 middle = puppet.head_of(limb.lower);
    const Vec3 bulge = cross(normalized(target - root), rotate(puppet.turn_of(limb.upper), limb.hinge));
    const TwoBones bent =
        reach_with({root, middle, end()}, target, middle + bulge * (hinge_say * limb.length));
    puppet.turn(limb.upper, turn_between(middle - root, bent.middle - root));
    puppet.turn(limb.lower, turn_between(end() - bent.middle, bent.end - bent.middle));
}

void share_twist(Puppet& puppet, const LimbJoints& arm) {
    if (!arm.end) {
        return;
    }
    const Vec3 elbow = puppet.skeleton()[arm.lower].head;
    const Vec3 axis = normalized(arm.end_place - elbow);
    const Quat forearm = puppet.turn_of(arm.lower);
    const Quat hand = puppet.turn_of(*arm.end);
    const Quat wrist = reversed(forearm) * hand;
    const float whole =
        2 * to_degrees(std::atan2(dot({wrist.x, wrist.y, wrist.z}, axis) * std::copysign(1.0F, wrist.w),
                                  std::abs(wrist.w)));
    // At half a turn the twist changes sign, so its share fades out before then.
    const float degrees = whole * smoothstep(180, 120, std::abs(whole));
    if (arm.twists.empty()) {
        puppet.orient(arm.lower, forearm * turn_about(axis, degrees / 2));
    }
    for (const JointId joint : arm.twists) {
        const float along = dot(puppet.skeleton()[joint].head - elbow, axis) / distance(elbow, arm.end_place);
        puppet.orient(joint, forearm * turn_about(axis, degrees * saturated(along)));
    }
    puppet.orient(*arm.end, hand);
}

} // namespace weightroom::motion
