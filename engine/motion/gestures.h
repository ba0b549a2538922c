#pragma once

// Posing a humanoid in terms that mean the same on any rest pose. Only engine/motion includes this.

#include "engine/motion/puppet.h"

namespace weightroom::motion {

/// Degrees from hanging straight down with the palm to the thigh, as seen from the chest.
struct ArmPose {
    float out = 0;
    float forward = 0;
    float twist = 0; ///< Outward.
    float elbow = 0;
    float palm = 0; ///< Turned to the front.
    float shrug = 0;
};

ArmPose blended(const ArmPose& from, const ArmPose& to, float share);

/// At ease, and clear of the hips.
ArmPose hanging_arm(const Physique& body);

/// Does nothing where there is no such arm. The fingers are relaxed. Once for a puppet.
void pose_arm(Puppet& puppet, const Physique& body, std::size_t side, const ArmPose& pose);

/// Turns the pelvis, and shares the way from that to the chest's turn along the spine, and likewise for the
/// head.
void pose_trunk(Puppet& puppet, const Physique& body, Quat pelvis, Quat chest, Quat head);

/// Bends a joint through a share of its range, from the way that it is.
void curl(Puppet& puppet, JointId joint, float share);

} // namespace weightroom::motion
