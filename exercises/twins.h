#pragma once

// A joint's twin. One on the centre line is its own, and one that has none is treated likewise.

#include <vector>

#include "engine/body.h"

namespace weightroom {

inline JointId twin_or_self(const Body& body, JointId joint) {
    return body.symmetry.joint_twin[joint].value_or(joint);
}

/// Whether its twin is another joint.
inline bool is_paired(const Body& body, JointId joint) {
    return twin_or_self(body, joint) != joint;
}

/// The joint, and then its twin if that is another.
inline std::vector<JointId> with_twin(const Body& body, JointId joint) {
    return is_paired(body, joint) ? std::vector{joint, twin_or_self(body, joint)} : std::vector{joint};
}

} // namespace weightroom
