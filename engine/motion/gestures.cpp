#include "engine/motion/gestures.h"

#include <algorithm>

namespace weightroom::motion {

ArmPose blended(const ArmPose& from, const ArmPose& to, float share) {
    return {std::lerp(from.out, to.out, share),     std::lerp(from.forward, to.forward, share),
            std::lerp(from.twist, to.twist, share), std::lerp(from.elbow, to.elbow, share),
            std::lerp(from.palm, to.palm, share),   std::lerp(from.shrug, to.shrug, share)};
}

ArmPose hanging_arm(const Physique& body) {
    ArmPose pose{.out = 10, .elbow = 12};
    if (body.has_arms() && body.has_legs()) {
        // The hips are about twice as wide as their joints are apart, and a hand passes outside them.
        const float middle = body.between_hips().x;
        const float clear = 2.5F * (body.skeleton[body.legs[0]->upper].head.x - middle);
        const float shoulder = body.skeleton[body.arms[0]->upper].head.x - middle;
        pose.out = std::clamp(to_degrees(std::asin(saturated((clear - shoulder) / body.arms[0]->length))) + 4,
                              10.0F, 40.0F);
    }
    return pose;
}

void pose_arm(Puppet& puppet, const Physique& body, std::size_t side, const ArmPose& pose) {
    constexpr float relaxed_share = 0.2F;
    if (!body.arms[side]) {
        return;
    }
    const LimbJoints& arm = *body.arms[side];
    const Skeleton& skeleton = body.skeleton;
    const float sign = sign_of_side(side);
    const Quat chest = puppet.turn_of(arm.upper);
    if (arm.girdle) {
        puppet.orient(*arm.girdle, chest * turn_about(onward, sign * pose.shrug));
    }
    const Vec3 elbow = skeleton[arm.lower].head;
    const Bearing hanging{-upward, -leftward};
    const Quat upper = chest * turn_about(leftward, -pose.forward) * turn_about(onward, sign * pose.out) *
                       turn_about(upward, sign * pose.twist);
    const Quat lower = upper * turn_about(leftward, -pose.elbow);
    puppet.orient(arm.upper, upper * turn_onto({elbow - skeleton[arm.upper].head, arm.hinge}, hanging));
    puppet.orient(arm.lower, lower * turn_onto({arm.end_place - elbow, arm.hinge}, hanging));
    if (arm.end) {
        puppet.orient(*arm.end, lower * turn_about(upward, sign * pose.palm) *
                                    turn_onto(hand_bearing(skeleton, arm), {-upward, onward * -sign}));
        share_twist(puppet, arm);
    }
    for (const JointChain& finger : arm.fingers) {
        for (const JointId joint : finger) {
            curl(puppet, joint, relaxed_share);
        }
    }
}

void pose_trunk(Puppet& puppet, const Physique& body, Quat pelvis, Quat chest, Quat head) {
    const auto share_along = [&](const JointChain& chain, Quat from, Quat to) {
        for (std::size_t at = 0; at < chain.size(); ++at) {
            puppet.orient(chain[at],
                          slerp(from, to, static_cast<float>(at + 1) / static_cast<float>(chain.size())));
        }
    };
    puppet.orient(*body.pelvis, pelvis);
    share_along(body.spine, pelvis, chest);
    JointChain neck = body.neck;
    if (body.head) {
        neck.push_back(*body.head);
    }
    share_along(neck, chest, head);
}

void curl(Puppet& puppet, JointId joint, float share) {
    const Motion& bend = puppet.skeleton()[joint].motion(Axis::bend);
    puppet.orient(joint, puppet.turn_of(joint) * turn_about(bend.axis, share * bend.max_degrees));
}

} // namespace weightroom::motion
