#pragma once

#include "engine/rig/flesh.h"

namespace weightroom {

/// What a joint is for. All but the first are helpers.
enum class JointUse : std::uint8_t {
    deforms,
    end_marker, ///< Only shows where its parent's bone ends.
    control,    ///< A root on the ground, an IK or pole target, a prop socket.
};

/// Whether the name alone says that the joint is a control.
bool named_as_control(std::string_view name);

/// One for each joint, from its name and its place in the body.
std::vector<JointUse> find_joint_uses(const Skeleton& skeleton, const Flesh& flesh);

} // namespace weightroom
